// The boards, wishes and runs that the tests of the perf source share.
#pragma once

#include "tests/recorder/fake_capture.hpp"

namespace apdkit::test {

using recorder::Scope;
using recorder::Wishes;
using Story = std::vector<std::string>;

constexpr TimeNs ms = millisecond_ns;
constexpr Wishes of_program{.scope = Scope::launched, .rate_hz = 1000};
constexpr Wishes of_system{.rate_hz = 1000};

inline const FakeCluster big{.part = cortex_a15, .cpus = {2, 3}, .pmu = "armv7_cortex_a15", .counters = 6};
inline const FakeCluster a9{.part = cortex_a9, .pmu = "armv7_cortex_a9", .counters = 6, .excludes_modes = false};

inline bool mentions(const std::string& text, std::string_view words) { return text.contains(words); }

inline void launch(FakeKernel& kernel) {
  kernel.switch_to(0, program);
  kernel.exec(0, "split");
  kernel.map(0, 0x10000, "/split");
}

// The program runs for 30.5 ms on the first CPU and 20 ms on `second`, and a stranger in between.
inline void run_program(FakeKernel& kernel, FakeCapture& capture, Cpu second = 1) {
  launch(kernel);
  capture.run(0, 30 * ms + ms / 2);
  kernel.switch_to(0, stranger, true);
  capture.run(0, 17 * ms);
  kernel.switch_to(second, program);
  capture.run(second, 20 * ms);
  capture.stop();
}
constexpr int64_t program_ns = 50 * ms + ms / 2;

}  // namespace apdkit::test
