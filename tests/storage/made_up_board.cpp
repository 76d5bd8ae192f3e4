#include "tests/storage/made_up_board.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::test {
namespace {

constexpr uint64_t mapping_bytes = 0x20000;
constexpr size_t stack_words = 600;
constexpr size_t copied_words = 300;

uint64_t stack_base(Arch arch, Pid tid) {
  return (arch == Arch::arm ? 0xbe0ff800 : 0xffff'd00f'f800) + tid % 16 * 0x100000;
}

}  // namespace

MadeUpBoard::MadeUpBoard(recorder::CaptureOutput& output, uint32_t seed, unsigned change_percent)
    : output_(output), random_(seed), change_percent_(change_percent) {
  truth.description = {.recorder = "gatord test",
                       .title = "<made up>\xff",
                       .machine = "aarch64",
                       .system_wide = true,
                       .call_stacks = true,
                       .sample_rate_hz = 1000,
                       .pointer_auth_mask = pointer_auth_mask,
                       .clusters = {{"Cortex-A53", "cortex-a53", 0x410fd034, 0, {0, 1}}},
                       .facts = {{"governor", "performance"}}};
  const std::vector<CounterInfo> counters{
      {.id = timer, .name = "timer", .kind = CounterKind::sampled},
      {.id = cycles, .name = "cycles", .scale = 0.5, .cluster = 0, .of_board = true}};
  for (const CounterInfo& counter : counters) truth.add(counter);
  output_.begin(truth.description, counters, {{"session.xml", "<session/>\n"}});
  send(CounterInfo{.id = refills, .name = "refills", .mode = CpuMode::user, .note = "defined late"});
  for (int each = 0; each < 2; ++each) exec(next_pid_++);
}

uint64_t MadeUpBoard::code_address(const Process& process) {
  return process.code[below(process.code.size())] + below(40) * 0x321 + 1;
}

void MadeUpBoard::start_thread(Task task) {
  threads_.push_back({task, std::vector<uint64_t>(stack_words), std::vector<bool>(stack_words), stack_words - 20});
}

void MadeUpBoard::exec(Pid pid) {
  std::erase_if(threads_, [&](const Thread& thread) { return thread.task.pid == pid; });
  start_thread({pid, pid});
  send(ThreadName{time_ns_, {pid, pid}, cat("program", next_file_), true});
  processes_[pid] = {below(2) == 0 ? Arch::arm : Arch::aarch64};
  for (size_t place = 0; place < 2; ++place) map(pid, place);
}

// All processes use the same few addresses, so a stale mapping would give a wrong name.
void MadeUpBoard::map(Pid pid, size_t place) {
  Process& process = processes_[pid];
  const uint64_t start = (process.arch == Arch::arm ? 0xb6000000 : 0xffff'8000'0000) + place * 0xf0000;
  if (std::ranges::count(process.code, start) == 0) process.code.push_back(start);
  ++next_file_;
  send(Mapping{time_ns_,
               pid,
               start,
               mapping_bytes,
               below(4) * 0x1000,
               {cat("/no/such/lib", next_file_, ".so"), cat("abc", next_file_ % 10, next_file_), 0x801, next_file_}});
}

void MadeUpBoard::change(size_t index) {
  const Task task = threads_[index].task;
  const bool crowded = threads_.size() > 6;
  switch (crowded ? 5 : below(6)) {
    case 0: return map(task.pid, below(4));
    case 1: return send(ThreadName{time_ns_, task, cat("worker", below(100))});
    case 2: return exec(task.pid);
    case 3:
    case 4: {
      const Task child{below(2) == 0 ? task.pid : next_pid_, next_pid_};
      ++next_pid_;
      processes_[child.pid] = Process(processes_[task.pid]);
      start_thread(child);
      return send(Fork{time_ns_, child, task});
    }
    default:
      if (threads_.size() <= 2) return;
      threads_.erase(threads_.begin() + index);
      send(Exit{time_ns_, task});
  }
}

void MadeUpBoard::sample(Thread& thread) {
  const Process& process = processes_[thread.task.pid];
  const size_t word = word_bytes(process.arch);
  const uint64_t base = stack_base(process.arch, thread.task.tid);
  const size_t step = below(20) == 0 ? 400 : 12;
  thread.sp_index = std::clamp<int64_t>(thread.sp_index + below(2 * step + 1) - step, 0, stack_words - 1);
  for (size_t index = thread.sp_index; index < std::min(thread.sp_index + 6, stack_words - 1); ++index) {
    const uint64_t signature = word == 8 ? random_() & pointer_auth_mask & below(2) << 50 : 0;
    const uint64_t choices[] = {code_address(process) | signature, base + (index + 1) * word, below(100) * 0x20,
                                load<uint64_t>(as_bytes(stack_secret).data())};
    const size_t choice = below(4);
    thread.memory[index] = choices[choice];
    thread.is_pointer[index] = choice < 2;
  }
  std::vector<uint8_t> whole;
  std::vector<uint8_t> pointers;
  for (size_t index = thread.sp_index; index < std::min(thread.sp_index + copied_words, stack_words); ++index) {
    const auto* const bytes = reinterpret_cast<const uint8_t*>(&thread.memory[index]);
    whole.insert(whole.end(), bytes, bytes + word);
    pointers.resize(whole.size());
    if (thread.is_pointer[index]) std::copy_n(bytes, word, pointers.end() - word);
  }

  UserState user{
      .arch = process.arch, .stack = pointers, .stack_truncated = thread.sp_index + copied_words < stack_words};
  user.registers[sp_register(user.arch)] = base + thread.sp_index * word;
  user.registers[pc_register(user.arch)] = code_address(process);
  if (below(2) == 0) user.registers[14] = code_address(process);
  if (below(2) == 0) user.registers[7] = user.sp() + below(5);
  const uint64_t kernel_chain[] = {0xffff800008001000 + below(9) * 4, 0xffff800008002000 + below(2),
                                   0xffff800008003000};
  const uint64_t user_chain[] = {user.pc(), code_address(process), process.code[0] + 8};
  const Count counts[] = {{cycles, static_cast<int64_t>(below(2'000'000))}, {refills, -3, 1000, 400}};
  Sample sample{.time_ns = time_ns_,
                .cpu = static_cast<Cpu>(below(2)),
                .task = thread.task,
                .event = timer,
                .period = 1'000'000 + below(3) / 2,
                .in_kernel = below(8) == 0,
                .ip = user.pc(),
                .user = below(10) == 0 ? nullptr : &user,
                .counts = std::span(counts).first(below(3)),
                .counted_ns = static_cast<TimeNs>(below(2) * 999)};
  if (sample.in_kernel) sample.ip = (sample.kernel_chain = std::span(kernel_chain).subspan(below(3)))[0];
  if (below(6) == 0) sample.user_chain = std::span(user_chain).first(below(4));
  truth.add(sample);
  user.stack = whole;
  user.registers[0] = load<uint32_t>(as_bytes(stack_secret).data());
  output_.add(sample);
}

void MadeUpBoard::other_record(Task task) {
  const Count count{cycles, static_cast<int64_t>(below(5000))};
  const uint8_t picture[] = {0x89, 'A', 'P', 'D', '\n'};
  switch (below(6)) {
    case 0: return send(Counts{time_ns_, 100, 1, task, {&count, 1}});
    case 1: return send(Counts{time_ns_ - 50, 0, no_cpu, {}, {&count, 1}});
    case 2: return send(StateChange{time_ns_, 0, task, static_cast<ThreadState>(below(5))});
    case 3: return send(CpuState{time_ns_, 1, below(2) == 0});
    case 4: return send(ClockPair{time_ns_, -5, INT64_MAX});
    default: send(Annotation{time_ns_ - 7, task, AnnotationKind::image, 1, 2, no_parent, 0xff00ff, "caption", picture});
  }
}

std::optional<std::string> MadeUpBoard::run_tick(unsigned steps) {
  constexpr TimeNs span_ns = 100 * millisecond_ns;
  for (unsigned step = 0; step < steps; ++step) {
    time_ns_ = now_ns_ + span_ns / steps * step + 1 + below(1000);
    const size_t thread = below(threads_.size());
    if (below(100) < change_percent_) {
      change(thread);
    } else if (below(5) == 0) {
      other_record(threads_[thread].task);
    } else {
      sample(threads_[thread]);
    }
  }
  return output_.tick(now_ns_ += span_ns);
}

void MadeUpBoard::finish() {
  truth.ending = {0, now_ns_, true, "the program exited", 3, std::nullopt};
  output_.finish(truth.ending);
}

}  // namespace apdkit::test
