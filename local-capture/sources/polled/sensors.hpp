// Counters that are one number in one file of /sys: temperatures, hwmon, powercap and CPU frequency.
#pragma once

#include <span>

#include "local-capture/sources/polled/poller.hpp"

namespace apdkit::recorder {

// The counters of a family ("temperature", "hwmon", "powercap"), one for each sensor; if the board has none, `family`
// itself as not collected. Nothing for another id.
std::vector<PolledCounter> open_sensors(std::string_view id, const CounterInfo& family, const std::string& system_root,
                                        CounterIds& ids);

PolledCounter open_cpu_frequency(CounterInfo info, const std::string& system_root, std::span<const Cpu> cpus);

}  // namespace apdkit::recorder
