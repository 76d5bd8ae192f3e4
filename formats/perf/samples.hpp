// From the kernel's samples to the stream's.
#pragma once

#include <vector>

#include "formats/perf/record.hpp"

namespace apdkit::perf {

// A time on the kernel's clock as one of the capture, which began at `start_time`. Earlier times become 0.
inline TimeNs capture_time_ns(uint64_t time, uint64_t start_time) {
  constexpr uint64_t latest_ns = uint64_t{1} << 61;  // leaves room to add times up
  return time <= start_time ? 0 : static_cast<TimeNs>(std::min(time - start_time, latest_ns));
}

// The sample_regs_user that an unwinder needs, by the architecture of the kernel, not of the recorder or the program.
uint64_t unwinding_registers(Arch kernel_arch);

class SampleConverter {
 public:
  SampleConverter(Arch kernel_arch, uint64_t start_time) : kernel_arch_(kernel_arch), start_time_(start_time) {}

  // Fills all but `event`, `blocked`, `counts` and `counted_ns`. Valid until the next call, and while the record is.
  Sample& convert(const Layout& layout, const RawSample& raw);

 private:
  void split_chain(ByteSpan chain);
  bool read_user_state(uint64_t mask, const RawSample& raw);

  Arch kernel_arch_;
  uint64_t start_time_;
  Sample sample_;
  UserState user_;
  std::vector<uint64_t> addresses_;
};

// Turns the successive readings of one open event into deltas.
class RunningTotal {
 public:
  // The times are kept only if `multiplexed`. A total that went back has started again from 0.
  Count advance(CounterId counter, uint64_t total, const ReadValues& times, bool multiplexed);

 private:
  uint64_t total_ = 0;
  uint64_t enabled_ns_ = 0;
  uint64_t running_ns_ = 0;
};

}  // namespace apdkit::perf
