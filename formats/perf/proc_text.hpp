// The text files of /proc that say what lay where before recording began.
#pragma once

#include <optional>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::perf {

struct MapsLine {
  Mapping mapping;  // with no time or pid; memory with no name is "//anon", as in the kernel's records
  bool executable = false;
};

std::optional<MapsLine> parse_maps_line(std::string_view line);

// The executable mappings in the text of /proc/PID/maps.
std::vector<Mapping> parse_maps(std::string_view text, Pid pid, TimeNs time_ns);

struct KallsymsLine {
  uint64_t address = 0;  // 0 where the kernel hides it
  char type = 0;         // as nm prints it
  std::string_view name;
  std::string_view module;  // without its brackets; empty for the kernel itself

  // Not Arm's markers of code and data, such as $x.
  bool is_function() const {
    return (type == 't' || type == 'T' || type == 'w' || type == 'W') && !name.starts_with('$');
  }
};

// Allocates nothing. The line may end in a line break.
std::optional<KallsymsLine> parse_kallsyms_line(std::string_view line);

// Removes the first line from `text` and gives it, without its line break.
std::string_view take_line(std::string_view& text);

}  // namespace apdkit::perf
