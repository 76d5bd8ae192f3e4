// The XML files of Arm's capture.
#pragma once

#include "formats/xml/events.hpp"
#include "importer/read/apc/frames.hpp"

namespace apdkit::importer::apc {

struct ChosenCounter {
  Key key = 0;
  std::string type;  // its name, such as ARMv7_Cortex_A7_cnt0
  std::optional<uint64_t> event;
  uint64_t sample_period = 0;
};

// captured.xml, which gatord writes only at a clean end.
struct Captured {
  std::string source;  // "Perf", or "Gator" for the kernel module and for polling
  uint64_t protocol = 0;
  uint64_t release = 0;  // 972 for 9.7.2
  std::string target;
  uint32_t cpus = 0;
  std::vector<ChosenCounter> counters;
};

Captured read_captured(const std::string& path);  // throws Error

// events.xml, which has megabytes, and is read only when a counter is not in our own database.
class Catalogue {
 public:
  explicit Catalogue(std::string path) : path_(std::move(path)) {}

  const xml::Event* find(const ChosenCounter& counter);

 private:
  void load();

  std::string path_;
  std::optional<std::vector<xml::Event>> events_;
};

// "ARMv7_Cortex_A7" for ARMv7_Cortex_A7_cnt0 and ARMv7_Cortex_A7_ccnt; empty for a counter that is no PMU's.
std::string_view pmu_of_slot(std::string_view type);

}  // namespace apdkit::importer::apc
