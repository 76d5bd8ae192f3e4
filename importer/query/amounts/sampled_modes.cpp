#include "importer/query/amounts/sampled_modes.hpp"

#include "importer/query/amounts/spread.hpp"

namespace apdkit::importer {

SampledModes::SampledModes(const Selection& selection, CpuMode mode) : of_(selection.profile.threads.size()) {
  const Samples& samples = selection.profile.samples;
  const std::vector<uint8_t> tells = contexts_of(selection.profile, selection.samples().triggers);
  for (size_t row = 0; row < samples.size(); ++row) {
    if (!tells[samples.context[row]]) continue;
    const SampleContext& context = samples.context_of(row);
    OfThread& thread = of_[context.thread];
    const TimeNs since_ns = std::exchange(thread.last_ns, samples.time_ns[row]);
    ++thread.all;
    if (context.in_kernel != (mode == CpuMode::kernel)) continue;
    ++thread.in_mode;
    if (thread.spans.empty() || thread.spans.back().end_ns != since_ns) thread.spans.push_back({since_ns});
    thread.spans.back().end_ns = thread.last_ns;
  }
  double all = 0;
  double in_mode = 0;
  for (OfThread& thread : of_) {
    all += thread.all;
    in_mode += thread.in_mode;
    const bool ends_in_mode = !thread.spans.empty() && thread.spans.back().end_ns == thread.last_ns;
    if (ends_in_mode) thread.spans.back().end_ns = selection.profile.ending.end_ns;
  }
  if (all > 0) overall_ = in_mode / all;
}

double SampledModes::share(ThreadIndex thread) const {
  return thread == no_index || of_[thread].all == 0 ? overall_ : of_[thread].in_mode / of_[thread].all;
}

}  // namespace apdkit::importer
