// The recorder's one loop.
#pragma once

#include "local-capture/commands/target.hpp"
#include "local-capture/kernel/kernel.hpp"
#include "local-capture/sources/source.hpp"

namespace apdkit::recorder {

struct LoopParts {
  Kernel& kernel;
  std::span<Source* const> sources;
  CaptureOutput& output;
  Target& target;
  Signals& signals;
  Console& console;
};

// Starts the sources, calls `on_started`, and reads them until something ends the capture. Then it stops them.
Ending run_sources(const LoopParts& parts, const xml::Session& session, const std::function<void()>& on_started);

}  // namespace apdkit::recorder
