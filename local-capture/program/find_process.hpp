// Finding the processes that -i and -Q name.
#pragma once

#include "formats/stream/records.hpp"
#include "local-capture/program/signals.hpp"

namespace apdkit::recorder {

// The processes of these numbers, which may be threads'. Throws Error for one that is not running.
std::vector<Pid> running_processes(std::span<const Pid> ids);

// Waits for processes whose name, first argument or executable is `command`, with or without its folder.
// Throws Error if a signal comes first.
std::vector<Pid> wait_for_process(const std::string& command, Signals& signals);

}  // namespace apdkit::recorder
