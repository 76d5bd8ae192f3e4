#include "formats/perf/samples.hpp"

#include <algorithm>

namespace apdkit::perf {
namespace {

// DWARF's number for each of the kernel's, or -1 for a register that no unwinder needs.
using RegisterMap = std::array<int8_t, max_registers>;

constexpr RegisterMap register_map(std::initializer_list<int8_t> numbers) {
  RegisterMap map;
  map.fill(-1);
  std::ranges::copy(numbers, map.begin());
  return map;
}

constexpr RegisterMap same_numbers(int8_t count) {
  RegisterMap map = register_map({});
  for (int8_t number = 0; number < count; ++number) map[static_cast<size_t>(number)] = number;
  return map;
}

// A 64-bit kernel has a 32-bit thread's pc in its own place, the last, and only from Linux 5.6 in r15 too.
constexpr RegisterMap arm_registers = [] {
  RegisterMap map = same_numbers(16);
  map.back() = 15;
  return map;
}();
constexpr RegisterMap aarch64_registers = same_numbers(33);
// The kernel's order is ax, bx, cx, dx, si, di, bp, sp, ip, the flags, six segment registers, r8-r15.
constexpr RegisterMap x86_registers = register_map({0, 3, 1, 2, 6, 7, 5, 4, 8});
constexpr RegisterMap x86_64_registers =
    register_map({0, 3, 2, 1, 4, 5, 6, 7, 16, -1, -1, -1, -1, -1, -1, -1, 8, 9, 10, 11, 12, 13, 14, 15});

const RegisterMap& registers_of(Arch arch) {
  if (arch == Arch::arm) return arm_registers;
  if (arch == Arch::aarch64) return aarch64_registers;
  return arch == Arch::x86 ? x86_registers : x86_64_registers;
}

Arch thread_arch(Arch kernel_arch, uint64_t abi) {
  const bool narrow = abi == PERF_SAMPLE_REGS_ABI_32;
  if (kernel_arch == Arch::unknown || (!narrow && abi != PERF_SAMPLE_REGS_ABI_64)) return Arch::unknown;
  if (kernel_arch == Arch::arm || kernel_arch == Arch::aarch64) return narrow ? Arch::arm : Arch::aarch64;
  return narrow ? Arch::x86 : Arch::x86_64;
}

int64_t step_total(uint64_t& last, uint64_t total) {
  const uint64_t delta = total >= last ? total - last : total;
  last = total;
  return static_cast<int64_t>(delta);
}

}  // namespace

uint64_t unwinding_registers(Arch kernel_arch) {
  switch (kernel_arch) {
    case Arch::arm: return 0xffff;
    case Arch::aarch64: return 0x1'ffff'ffff;
    case Arch::x86: return 0x1ff;
    case Arch::x86_64: return 0xff01ff;
    case Arch::unknown: break;
  }
  return 0;
}

Sample& SampleConverter::convert(const Layout& layout, const RawSample& raw) {
  sample_ = {
      .time_ns = capture_time_ns(raw.origin.time, start_time_),
      .cpu = raw.origin.cpu,
      .task = raw.origin.task,
      .period = raw.period,
      .in_kernel = raw.cpu_mode != PERF_RECORD_MISC_USER && raw.cpu_mode != PERF_RECORD_MISC_GUEST_USER &&
                   raw.cpu_mode != PERF_RECORD_MISC_CPUMODE_UNKNOWN,
      .ip = raw.ip,
  };
  split_chain(raw.chain);
  if (!layout.has(PERF_SAMPLE_IP)) {
    const auto chain = sample_.in_kernel ? sample_.kernel_chain : sample_.user_chain;
    if (!chain.empty()) sample_.ip = chain.front();
  }
  if (read_user_state(layout.user_registers, raw)) sample_.user = &user_;
  return sample_;
}

void SampleConverter::split_chain(ByteSpan chain) {
  const size_t count = chain.size() / sizeof(uint64_t);
  if (count == 0) return;
  if (addresses_.size() < count) addresses_.resize(count);
  std::memcpy(addresses_.data(), chain.data(), count * sizeof(uint64_t));

  const auto is_marker = [](uint64_t entry) { return entry >= static_cast<uint64_t>(PERF_CONTEXT_MAX); };
  const uint64_t* const end = addresses_.data() + count;
  uint64_t context = sample_.in_kernel ? PERF_CONTEXT_KERNEL : PERF_CONTEXT_USER;
  for (const uint64_t* next = addresses_.data(); next != end;) {
    if (is_marker(*next)) context = *next++;
    const uint64_t* const run_end = std::find_if(next, end, is_marker);
    if (context == PERF_CONTEXT_KERNEL && sample_.kernel_chain.empty()) sample_.kernel_chain = {next, run_end};
    if (context == PERF_CONTEXT_USER && sample_.user_chain.empty()) sample_.user_chain = {next, run_end};
    next = run_end;
  }
}

bool SampleConverter::read_user_state(uint64_t mask, const RawSample& raw) {
  const Arch arch = thread_arch(kernel_arch_, raw.register_abi);
  if (arch == Arch::unknown) return false;
  user_ = {.arch = arch, .stack = raw.stack, .stack_truncated = raw.stack_full};

  const RegisterMap& map = registers_of(arch);
  const uint64_t value_mask = word_bytes(arch) == 4 ? 0xffffffff : ~uint64_t{0};
  ByteReader values(raw.registers);
  for (size_t bit = 0; bit < map.size() && mask != 0; ++bit, mask >>= 1) {
    if ((mask & 1) == 0) continue;
    const auto value = values.fixed<uint64_t>();
    if (map[bit] >= 0) user_.registers[static_cast<uint8_t>(map[bit])] = value & value_mask;
  }

  // With frame-pointer chains, perf asks for the link register alone.
  uint64_t& pc = user_.registers[pc_register(arch)];
  if (pc == 0 && !sample_.in_kernel) pc = sample_.ip;
  if (pc == 0 && !sample_.user_chain.empty()) pc = sample_.user_chain.front();
  return true;
}

Count RunningTotal::advance(CounterId counter, uint64_t total, const ReadValues& times, bool multiplexed) {
  const int64_t value = step_total(total_, total);
  const TimeNs enabled_ns = step_total(enabled_ns_, times.enabled_ns());
  const TimeNs running_ns = step_total(running_ns_, times.running_ns());
  return multiplexed ? Count{counter, value, enabled_ns, running_ns} : Count{counter, value};
}

}  // namespace apdkit::perf
