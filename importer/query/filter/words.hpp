// Numbers and lists as they stand in sentences.
#pragma once

#include <string>
#include <vector>

#include "formats/stream/description.hpp"

namespace apdkit::importer {

std::string grouped(double whole_number);                                // "1,234,567"
std::string counted(double count, std::string_view noun);                // "1 sample", "1,200 samples"
std::string share_text(double part, double whole);                       // "12.5 %"; never 0 or 100 unless it is
std::string moment_text(TimeNs time_ns);                                 // "1.250 s"
std::string cpu_ranges(const std::vector<Cpu>& cpus);                    // "0-3,6"
std::string cores_text(const Description& description);                  // "4 x Cortex-A53, 2 x Cortex-A72"
std::string listed(const std::vector<std::string>& names, size_t most);  // "a, b and 3 more"; "none"
std::string sentence(std::string_view text);                             // with a full stop, unless it is empty

}  // namespace apdkit::importer
