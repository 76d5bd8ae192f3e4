#pragma once

#include <algorithm>
#include <map>

#include "formats/stream/sink.hpp"

namespace apdkit::importer {

// Adds up what a reader skips or cannot decode, as one Loss for each cause.
class Tally {
 public:
  void add(LossKind kind, std::string_view cause, TimeNs time_ns, uint64_t count = 1) {
    auto found = losses_.find(cause);
    if (found == losses_.end()) found = losses_.emplace(cause, Loss{.begin_ns = time_ns, .kind = kind}).first;
    found->second.end_ns = std::max(found->second.end_ns, time_ns);
    found->second.count += count;
  }

  void deliver(RecordSink& sink) {
    for (auto& [cause, loss] : losses_) {
      loss.cause = cause;
      sink.add(loss);
    }
    losses_.clear();
  }

 private:
  std::map<std::string, Loss, std::less<>> losses_;
};

}  // namespace apdkit::importer
