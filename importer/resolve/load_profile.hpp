// From records to a Profile: threads, stacks, names.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/stream/sink.hpp"
#include "importer/profile/profile.hpp"

namespace apdkit::importer {

struct ResolveOptions {
  std::vector<std::string> symbol_folders;  // --symbols: sysroots, build trees, debug folders, single files
};

// `deliver` sends a capture's records to the sink that it is given.
Profile load_profile(const std::function<void(RecordSink&)>& deliver, const ResolveOptions& options);

}  // namespace apdkit::importer
