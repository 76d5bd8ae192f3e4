#pragma once

#include <utility>
#include <vector>

#include "formats/stream/sink.hpp"

namespace apdkit {

// Adds up losses by kind and cause, so that a flood of them does not become a flood of Loss records.
class LossTally {
 public:
  // `cause` must outlive the tally.
  void add(std::string_view cause, TimeNs begin_ns, TimeNs end_ns, uint64_t count = 1,
           LossKind kind = LossKind::annotations);
  std::vector<Loss> take() { return std::exchange(losses_, {}); }
  void flush(RecordSink& sink);

 private:
  std::vector<Loss> losses_;
};

}  // namespace apdkit
