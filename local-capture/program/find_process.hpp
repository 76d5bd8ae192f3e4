// Finding the processes that -i and -Q name.
#pragma once

#include "formats/stream/records.hpp"
#include "local-capture/program/signals.hpp"

namespace apdkit::recorder {

// The processes of these numbers, which may be threads'. Throws Error for one that is not running.
std::vector<Pid> running_processes(const std::string& root, std::span<const Pid> ids);

// Those whose name, first argument or executable is `command`, with or without its folder.
std::vector<Pid> processes_named(const std::string& root, const std::string& command);

// Waits until there is one. Throws Error if a signal comes first.
std::vector<Pid> wait_for_process(const std::string& command, Signals& signals);

}  // namespace apdkit::recorder
