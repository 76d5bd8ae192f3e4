// gatord's own clocks, descriptors and threads.
#pragma once

#include <ctime>

#include "base/units.hpp"

namespace apdkit::recorder {

TimeNs read_clock_ns(clockid_t clock = CLOCK_MONOTONIC);

// Whether a descriptor may stay open, with enough left for the capture's files and for /proc.
bool descriptor_is_spare(int fd);

// The rest act on the calling thread. Without privilege, no priority is raised.

void name_this_thread(const char* name);  // a system-wide capture shows it

// gatord loses nothing only if it gets a CPU ahead of what it records. Threads that start later inherit this.
void take_highest_nice();

// A thousand busy threads outweigh any nice value. Other real-time work still comes first.
void set_real_time(bool real_time);

void take_ordinary_priority();

}  // namespace apdkit::recorder
