// Records that are said once and hold from then on. A later segment says them again, since a flight recorder deletes
// the earlier ones and a stream's receiver may have missed them.
#pragma once

#include <map>
#include <tuple>

#include "formats/apd/data_encoder.hpp"

namespace apdkit::recorder {

class StandingRecords {
 public:
  explicit StandingRecords(apd::DataEncoder& encoder) : encoder_(encoder) {}

  void note(const ClockPair& pair) { clocks_ = pair; }
  void note(const CpuState& state);
  void note(const Exit& exit);

  // Before an annotation is written: restates the names of its channel or track. True if it is itself a new name.
  bool note(const Annotation& annotation);

  void start_segment();

 private:
  // A thread, or a process with no tid; then the annotation's kind, view and id.
  using Key = std::tuple<Pid, Pid, AnnotationKind, uint32_t, uint32_t>;
  struct Name {
    std::string text;
    uint32_t parent = no_parent;
    bool stated = true;  // in this segment
  };
  using Names = std::map<Key, Name>;

  std::pair<Names::iterator, Names::iterator> names_of(Task owner);
  void restate_names(Task owner, const Annotation& user);
  bool keep_name(Task owner, const Annotation& name);

  apd::DataEncoder& encoder_;
  std::optional<ClockPair> clocks_;
  std::map<Cpu, CpuState> offline_;
  Names names_;
};

}  // namespace apdkit::recorder
