// The records that every source of data becomes: the recorder's, an .apd, Arm's .apc and perf.data.
// Views and spans in a record are valid only during the call that delivers it. Text is as the target gave it.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>

#include "base/bytes.hpp"
#include "formats/stream/description.hpp"

namespace apdkit {

using Pid = int32_t;
constexpr Pid no_pid = -1;

// A thread. The idle task is {0, 0}; {pid, no_pid} is a whole process; a pid may be unknown where the tid is known.
struct Task {
  Pid pid = no_pid;
  Pid tid = no_pid;

  bool operator==(const Task&) const = default;
};

struct ThreadName {
  TimeNs time_ns = 0;
  Task task;
  std::string_view name;
  bool exec = false;  // the process has a new program, and its mappings are gone
};

// A new thread. It has its parent's name and, if it is a new process, a copy of its mappings.
struct Fork {
  TimeNs time_ns = 0;
  Task task;
  Task parent;
};

struct Exit {
  TimeNs time_ns = 0;
  Task task;
};

// Tells one mapped file from another. Fields that the source does not know are empty or 0.
struct FileKey {
  std::string path;      // as the kernel gives it: also "[vdso]", "//anon", "/bin/x (deleted)"
  std::string build_id;  // lower-case hexadecimal
  uint64_t device = 0;   // as makedev() packs it
  uint64_t inode = 0;

  auto operator<=>(const FileKey&) const = default;
};

// Executable memory. It replaces whatever it overlaps; stating it again changes nothing.
struct Mapping {
  TimeNs time_ns = 0;
  Pid pid = no_pid;
  uint64_t start = 0;
  uint64_t length = 0;
  uint64_t file_offset = 0;
  FileKey file;
};

// Records that may have changed mappings are missing: those of `pid`, or of all, are unknown until stated again.
struct MappingsLost {
  TimeNs time_ns = 0;
  Pid pid = no_pid;
};

// Tells the builds of a file apart where there is no build id: the CRC-32 of some of its code, which stripping keeps.
struct CodeChecksum {
  uint64_t file_offset = 0;
  uint32_t bytes = 0;  // 0 if there is none
  uint32_t crc = 0;

  bool operator==(const CodeChecksum&) const = default;
};

// The capture's own copy of a mapped file. Readers deliver it before any Mapping with the same key.
struct StoredImage {
  FileKey file;
  // May be kept. Gives nothing if the copy is damaged, and is unset if there is none.
  std::function<std::optional<Blob>()> load;
  std::string why_missing;
  CodeChecksum checksum;
};

// Where the kernel or one of its modules lies, so that a vmlinux or .ko on the host can name it.
struct KernelImage {
  std::string_view name;  // empty for the kernel itself
  std::string_view build_id;
  uint64_t start = 0;
  uint64_t length = 0;
  std::string_view anchor_symbol;  // the symbol at `start`, such as "_text", where it is known
};

struct KernelSymbol {
  uint64_t address = 0;
  uint64_t size = 0;  // 0: it reaches to the next symbol
  std::string_view name;
  std::string_view module;  // empty for the kernel itself
};

// Whole lines of a JIT runtime's perf-PID.map. Later pieces add to earlier ones.
struct JitMap {
  Pid pid = no_pid;
  std::string_view text;
};

// Registers are in DWARF's order: Arm r0-r15; AArch64 x0-x30, sp, pc; x86-64 rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp,
// r8-r15, rip; x86 eax, ecx, edx, ebx, esp, ebp, esi, edi, eip.
constexpr size_t max_registers = 33;
constexpr size_t pc_register(Arch arch) {
  return arch == Arch::arm ? 15 : arch == Arch::aarch64 ? 32 : arch == Arch::x86_64 ? 16 : 8;
}
constexpr size_t sp_register(Arch arch) {
  return arch == Arch::arm ? 13 : arch == Arch::aarch64 ? 31 : arch == Arch::x86_64 ? 7 : 4;
}

// What an unwinder needs of a thread's user side.
struct UserState {
  Arch arch = Arch::unknown;                        // of the thread, which may be 32-bit on a 64-bit kernel
  std::array<uint64_t, max_registers> registers{};  // 0 where not recorded
  ByteSpan stack;                                   // memory from the stack pointer up
  bool pointers_only = false;                       // words that point into neither code nor the stack read as 0
  bool stack_truncated = false;                     // the stack may go on past the copy

  uint64_t pc() const { return registers[pc_register(arch)]; }
  uint64_t sp() const { return registers[sp_register(arch)]; }
};

// One counter's value. Every event is in exactly one Count of one Sample or Counts, so totals are plain sums.
struct Count {
  // A value of a Counts record: the counter could not be read, and has no data until its next value.
  static constexpr int64_t unreadable = INT64_MIN;

  CounterId counter = 0;
  int64_t value = 0;  // raw: neither scaled for multiplexing nor by CounterInfo::scale
  // For a multiplexed counter, how long in this span it was wanted and how long it counted; both 0 otherwise.
  TimeNs enabled_ns = 0;
  TimeNs running_ns = 0;

  bool operator==(const Count&) const = default;
};

struct Sample {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  Task task;
  CounterId event = 0;  // the counter that triggered it
  uint64_t period = 0;  // how many of that counter's events it stands for
  bool in_kernel = false;
  bool blocked = false;  // not a sample of running code, but the stack at which the thread left the CPU to wait
  uint64_t ip = 0;
  std::span<const uint64_t> kernel_chain;  // leaf first, from `ip`, with no context markers
  std::span<const uint64_t> user_chain;    // the kernel's walk of frame pointers: the user pc, then return addresses
  const UserState* user = nullptr;
  std::span<const Count> counts;  // what this thread did on this CPU in its last `counted_ns` of running
  TimeNs counted_ns = 0;
};

// Counter values that belong to no sample: polled, read at a context switch, or sent by a program.
// Deltas cover the `counted_ns` before `time_ns`; with 0 they happened at that moment.
struct Counts {
  TimeNs time_ns = 0;
  TimeNs counted_ns = 0;
  Cpu cpu = no_cpu;
  Task task;  // whose they are, if that is known
  std::span<const Count> counts;
};

enum class ThreadState : uint8_t {
  running = 0,
  runnable = 1,  // pre-empted or woken, and waiting for a CPU
  asleep = 2,
  io_wait = 3,  // in uninterruptible sleep
  off_cpu = 4,  // the source does not say why
};

// A thread enters a state. The idle task is `running` when its CPU has nothing to do.
struct StateChange {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  Task task;
  ThreadState state = ThreadState::running;
};

struct CpuState {
  TimeNs time_ns = 0;
  Cpu cpu = no_cpu;
  bool online = true;
};

// The board's clocks at one moment. Nothing depends on the date; it is kept to line a capture up with logs.
struct ClockPair {
  TimeNs time_ns = 0;
  int64_t realtime_ns = 0;
  int64_t boottime_ns = 0;
};

enum class AnnotationKind : uint8_t {
  text = 0,          // opens a span on the thread's channel `id` and ends the one before; empty text only ends it
  channel_name = 1,  // of the thread's channel `id`, in group `parent`
  group_name = 2,    // of the thread's group `id`
  marker = 3,
  image = 4,         // `data` is an image file and `text` its caption
  region_begin = 5,  // regions nest within a thread
  region_end = 6,    // ends the innermost
  view_name = 7,     // of the process's activity map `view`
  track = 8,         // track `id` of `view`, under track `parent`
  job_begin = 9,     // job `id` of `view`, on track `parent`
  job_end = 10,
  job_depends = 11,  // job `id` of `view` waits for the jobs in `data`, as 32-bit numbers
  activity = 12,     // the unit named by `text` as "UNIT\nACTIVITY" changes activity; an empty ACTIVITY is idle
};

constexpr uint32_t no_parent = 0xffffffff;

struct Annotation {
  TimeNs time_ns = 0;
  Task task;
  AnnotationKind kind = AnnotationKind::marker;
  uint32_t view = 0;
  uint32_t id = 0;
  uint32_t parent = no_parent;
  std::optional<uint32_t> rgb;  // 0xRRGGBB
  std::string_view text;
  ByteSpan data;
};

enum class LossKind : uint8_t {
  samples = 0,
  stacks = 1,   // the samples are there, with their leaf only
  records = 2,  // other records, such as scheduling
  annotations = 3,
  data = 4,     // everything in the span, as when part of a file is damaged; `count` is in bytes, if known
  skipped = 5,  // records of a kind that the reader does not use; not damage
};

struct Loss {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  Cpu cpu = no_cpu;
  LossKind kind = LossKind::samples;
  uint64_t count = 0;
  std::string_view cause;  // a few words, the same for every loss of that cause
};

// Something that a reader of the report must know.
struct Notice {
  bool shortfall = false;  // something that was asked for is missing or damaged, which --strict does not accept
  std::string text;
  std::string remedy;

  bool operator==(const Notice&) const = default;
};

// The part of the run that the capture covers, and how it ended.
struct Ending {
  TimeNs begin_ns = 0;  // after 0 when a flight recorder has dropped the start
  TimeNs end_ns = 0;
  bool complete = false;  // the recorder closed the capture
  std::string reason;     // "the program exited", "the card is full"
  std::optional<int> app_exit_code;
  std::optional<int> app_signal;

  bool operator==(const Ending&) const = default;
};

}  // namespace apdkit
