// made_up_capture SAMPLES THREADS FUNCTIONS [POLLED]: writes to standard output a capture with all that the page can
// show. It is of four cores at 1 kHz, has names that would be markup, and is the same for the same arguments.
// POLLED is a number of further counters, each read on every core ten times a second.
#include <unistd.h>

#include <random>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/apd/data_encoder.hpp"

namespace {

using namespace apdkit;

constexpr Pid pid = 100;
constexpr Cpu cores = 4;
constexpr uint64_t code_start = 0x100000;
constexpr uint64_t function_bytes = 0x100;
enum Counters : CounterId { timer, cycles, instructions, refills, memory, missing, first_polled };

const std::vector<std::string> hostile{"</script><script>document.title='owned'</script>", "=1+1",
                                       "<img src=x onerror=\"document.title='owned'\">", "<!--&amp;\x1b[31m\xff"};

class Capture {
 public:
  Capture(int threads, uint32_t functions, uint32_t polled)
      : threads_(threads), functions_(functions), polled_(polled) {
    describe();
    data_.add(ThreadName{0, {pid, pid}, "server", true});
    for (int thread = 1; thread < threads; ++thread) {
      data_.add(ThreadName{0, {pid, pid + thread}, thread <= 2 ? hostile[thread + 1] : cat("worker-", thread % 300)});
    }
    data_.add(apd::NewMapping<FileKey>{0, {pid, code_start, functions * function_bytes, 0, 1, {"//anon"}}});
  }

  void run(int64_t samples) {
    const int64_t ticks = samples / cores;
    for (int64_t tick = 0; tick < ticks; ++tick) {
      const bool lost = tick >= ticks * 6 / 10 && tick < ticks * 62 / 100;
      for (Cpu cpu = 0; cpu < cores && !lost; ++cpu) run_core(tick, cpu, tick * 3 / ticks);
      annotate(tick);
      if (tick % 100 == 99) poll(tick);
      if (data_.full()) end_chunk((tick + 1) * millisecond_ns);
    }
    const TimeNs end_ns = ticks * millisecond_ns;
    data_.add(Loss{end_ns * 6 / 10, end_ns * 62 / 100, no_cpu, LossKind::samples, static_cast<uint64_t>(samples / 50),
                   hostile[0]});
    data_.add(Ending{0, end_ns, true, "the program exited"});
    end_chunk(end_ns);
  }

 private:
  void describe() {
    apd::RecordBuffer catalogue;
    catalogue.put(Description{.recorder = "made up",
                              .title = hostile[0],
                              .host_name = hostile[2],
                              .machine = "aarch64",
                              .command_line = "./server " + hostile[3],
                              .call_stacks = true,
                              .sample_rate_hz = 1000,
                              .clusters = {{"Cortex-A53", "cortex-a53", 0, 0, {0, 1, 2, 3}}}});
    catalogue.put(CounterInfo{.id = timer,
                              .name = "cpu_clock",
                              .title = "CPU time",
                              .unit = "s",
                              .scale = 1e-9,
                              .kind = CounterKind::sampled});
    catalogue.put(CounterInfo{.id = cycles, .name = "CPU_CYCLES", .title = "Cycles"});
    catalogue.put(CounterInfo{.id = instructions, .name = "INST_RETIRED", .title = "Instructions"});
    catalogue.put(CounterInfo{.id = refills, .name = "L1D_CACHE_REFILL", .title = "L1 data refills"});
    catalogue.put(CounterInfo{.id = memory,
                              .name = "memory",
                              .title = hostile[2],
                              .unit = "B",
                              .kind = CounterKind::absolute,
                              .of_board = true});
    catalogue.put(CounterInfo{.id = missing,
                              .name = "BR_MIS_PRED",
                              .title = "Mispredicted branches",
                              .status = "it does not count",
                              .remedy = hostile[0]});
    for (uint32_t counter = 0; counter < polled_; ++counter) {
      catalogue.put(CounterInfo{.id = first_polled + counter, .name = cat("polled_", counter)});
    }
    std::string names;
    for (uint32_t function = 0; function < functions_; ++function) {
      const std::string name = function == 0                ? "main"
                               : function <= hostile.size() ? hostile[function - 1]
                                                            : cat("module", function % 37, "::step_", function);
      names += cat(hex(code_start + function * function_bytes).substr(2), " 100 ", name, '\n');
    }
    catalogue.put(JitMap{pid, names});
    write({.lane = apd::Lane::catalogue}, catalogue.bytes());
  }

  // Each function calls a few others, some far more often, and may come to call itself.
  void walk_stack(uint64_t phase) {
    chain_.assign(1, code_start + 8);
    uint64_t function = phase;
    for (uint64_t depth = 2 + random_() % 12; depth > 0; --depth) {
      const uint64_t callee = std::countr_zero(random_() | 0x80);
      function = 1 + (function * 7919 + callee * 104729) % (functions_ - 1);
      chain_.insert(chain_.begin(), code_start + function * function_bytes + 8);
    }
  }

  void run_core(int64_t tick, Cpu cpu, uint64_t phase) {
    const TimeNs begin_ns = tick * millisecond_ns + cpu;
    const Task task{pid, pid + static_cast<Pid>((cpu + tick / 20 * cores) % threads_)};
    if (task != running_[cpu]) {
      if (running_[cpu].tid != no_pid) data_.add(StateChange{begin_ns, cpu, running_[cpu], ThreadState::asleep});
      data_.add(StateChange{begin_ns, cpu, running_[cpu] = task, ThreadState::running});
    }
    walk_stack(phase);
    const auto some = [&](uint64_t least, uint64_t spread) { return static_cast<int64_t>(least + random_() % spread); };
    const Count counts[] = {{cycles, some(1'100'000, 100'000)},
                            {instructions, some(400'000 + phase * 300'000, 200'000)},
                            {refills, some(0, 9000 - phase * 4000)}};
    data_.add(Sample{.time_ns = begin_ns,
                     .cpu = cpu,
                     .task = task,
                     .event = timer,
                     .period = millisecond_ns,
                     .ip = chain_.front(),
                     .user_chain = chain_,
                     .counts = counts,
                     .counted_ns = tick > 0 ? millisecond_ns : 0},
              nullptr);
  }

  void poll(int64_t tick) {
    for (Cpu cpu = 0; cpu < cores && polled_ > 0; ++cpu) {
      std::vector<Count> counts;
      while (counts.size() < polled_) {
        counts.push_back(
            {static_cast<CounterId>(first_polled + counts.size()), static_cast<int64_t>(random_() % 1000)});
      }
      data_.add(Counts{(tick + 1) * millisecond_ns, 100 * millisecond_ns, cpu, {}, counts});
    }
  }

  void annotate(int64_t tick) {
    const TimeNs time_ns = tick * millisecond_ns + cores;
    const auto note = [&](AnnotationKind kind, std::string_view text = {}, std::string_view file = {}) {
      data_.add(Annotation{.time_ns = time_ns, .task = {pid, pid}, .kind = kind, .text = text, .data = as_bytes(file)});
    };
    if (tick % 100 == 0) {
      const Count used{memory, 50'000'000 + tick % 1700 * 10'000};
      data_.add(Counts{.time_ns = time_ns, .counts = {&used, 1}});
      note(AnnotationKind::region_begin, "request");
    }
    if (tick % 100 == 70) note(AnnotationKind::region_end);
    if (tick == 500) note(AnnotationKind::marker, hostile[0]);
    if (tick == 250) note(AnnotationKind::image, "grey", "P5 2 1 255\n\x10\xf0");
    if (tick == 750)
      note(AnnotationKind::image, "active", "<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'/>");
  }

  void end_chunk(TimeNs end_ns) {
    write({.sequence = chunks_++, .begin_ns = std::exchange(chunk_begin_ns_, end_ns), .end_ns = end_ns},
          data_.payload());
    data_.start_next_chunk();
  }

  static void write(const apd::ChunkHeader& header, ByteSpan payload) {
    write_all(STDOUT_FILENO, apd::pack_chunk(header, payload));
  }

  int threads_;
  uint32_t functions_;
  uint32_t polled_;
  std::mt19937_64 random_;
  apd::DataEncoder data_;
  uint32_t chunks_ = 0;
  TimeNs chunk_begin_ns_ = 0;
  std::array<Task, cores> running_;
  std::vector<uint64_t> chain_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4 && argc != 5) return 2;
  Capture(std::atoi(argv[2]), std::atoi(argv[3]), argc > 4 ? std::atoi(argv[4]) : 0).run(std::atoll(argv[1]));
}
