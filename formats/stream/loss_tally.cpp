#include "formats/stream/loss_tally.hpp"

#include <algorithm>

namespace apdkit {

void LossTally::add(std::string_view cause, TimeNs begin_ns, TimeNs end_ns, uint64_t count, LossKind kind) {
  end_ns = std::max<TimeNs>(end_ns, 0);
  begin_ns = std::clamp<TimeNs>(begin_ns, 0, end_ns);
  const auto known =
      std::ranges::find_if(losses_, [&](const Loss& loss) { return loss.kind == kind && loss.cause == cause; });
  if (known == losses_.end()) {
    losses_.push_back({.begin_ns = begin_ns, .end_ns = end_ns, .kind = kind, .count = count, .cause = cause});
    return;
  }
  known->begin_ns = std::min(known->begin_ns, begin_ns);
  known->end_ns = std::max(known->end_ns, end_ns);
  known->count += count;
}

void LossTally::flush(RecordSink& sink) {
  for (const Loss& loss : take()) sink.add(loss);
}

}  // namespace apdkit
