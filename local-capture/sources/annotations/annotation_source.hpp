// gatord's side of annotations: it serves programs that are linked with our library or with Arm's.
#pragma once

#include <memory>

#include "local-capture/sources/source.hpp"

namespace apdkit::recorder {

// Listens from now on, so make it before the program is started. It takes ids for the programs' counters while it
// records, so `ids` must outlive it. If it cannot listen, it records nothing and has a notice.
std::unique_ptr<Source> make_annotation_source(CounterIds& ids);

// `gatord --mark TEXT`. Throws Error when nothing records.
void send_marker(std::string_view text);

}  // namespace apdkit::recorder
