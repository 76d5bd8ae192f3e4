// A seeded stream of every kind of record, from processes that fork, exec, remap and exit.
#pragma once

#include <random>

#include "local-capture/output/capture_output.hpp"
#include "tests/storage/transcript.hpp"

namespace apdkit::test {

constexpr std::string_view stack_secret = "hunter2!";

class MadeUpBoard {
 public:
  static constexpr CounterId timer = 0;
  static constexpr CounterId cycles = 1;
  static constexpr CounterId refills = 5000;
  static constexpr uint64_t pointer_auth_mask = 0x007f'0000'0000'0000;

  // `change_percent` of the steps start, end or change a process or a thread.
  MadeUpBoard(recorder::CaptureOutput& output, uint32_t seed, unsigned change_percent = 10);

  // One tenth of a second with this many steps, most of them samples. Gives the output's reason to stop.
  std::optional<std::string> run_tick(unsigned steps);
  void finish();

  TimeNs now_ns() const { return now_ns_; }

  // All that was recorded, with only the pointers of each stack.
  Transcript truth;

 private:
  struct Process {
    Arch arch = Arch::arm;
    std::vector<uint64_t> code;  // the start of each mapping
  };
  struct Thread {
    Task task;
    std::vector<uint64_t> memory;  // the words of its stack, from the lowest
    std::vector<bool> is_pointer;
    size_t sp_index = 0;
  };

  void send(const auto& record) {
    output_.add(record);
    truth.add(record);
  }
  uint64_t below(uint64_t limit) { return random_() % limit; }
  uint64_t code_address(const Process& process);

  void start_thread(Task task);
  void exec(Pid pid);
  void map(Pid pid, size_t place);
  void change(size_t thread);
  void sample(Thread& thread);
  void other_record(Task task);

  recorder::CaptureOutput& output_;
  std::mt19937_64 random_;
  unsigned change_percent_;
  TimeNs now_ns_ = 0;
  TimeNs time_ns_ = 0;
  Pid next_pid_ = 1 << 23;  // no real process has one so high
  unsigned next_file_ = 0;
  std::map<Pid, Process> processes_;
  std::vector<Thread> threads_;
};

}  // namespace apdkit::test
