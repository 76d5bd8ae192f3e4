// Whether threads ran in user mode or in the kernel, as far as their samples tell.
#pragma once

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

class SampledModes {
 public:
  SampledModes(const Selection& selection, CpuMode mode);

  // The share of a thread's samples that fell in the mode; that of all samples for no_index, or if it has none.
  double share(ThreadIndex thread) const;

  // When the thread was in the mode, if it has samples. Each sample speaks for the time since the one before.
  const TimeSpans* spans(ThreadIndex thread) const { return of_[thread].all > 0 ? &of_[thread].spans : nullptr; }

 private:
  struct OfThread {
    double all = 0;
    double in_mode = 0;
    TimeNs last_ns = 0;
    TimeSpans spans;
  };

  std::vector<OfThread> of_;
  double overall_ = no_data;
};

}  // namespace apdkit::importer
