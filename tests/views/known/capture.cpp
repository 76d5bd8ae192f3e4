// known_capture SCENE: writes to standard output one second of a made-up board, in which every figure can be worked
// out by hand. The scenes are plain, slower, damaged, deep, preempted, polled and odd.
//
// Core 0, a Cortex-A53, runs the thread "app" throughout. Of every ten samples, six are in main > work > heavy
// (slower: eight), three in main > fib > fib > fib, and one in the kernel below main > work.
// In the slower scene, the function with the long name also takes another parameter.
// In the polled one, the kernel's function is called heavy too.
// In the odd one, only user mode is sampled, with no stacks; two functions share a name; and two texts overlap.
// Core 1, a Cortex-A72, runs a thread with hostile names for 400 ms, and then idles. Core 2 is offline from 500 ms.
#include <unistd.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/apd/data_encoder.hpp"

namespace {

using namespace apdkit;

constexpr Task app{100, 100};
constexpr Task other{100, 101};
constexpr uint64_t code_start = 0x100000;
constexpr uint64_t kernel_start = 0xffff800000000000;
constexpr int ticks = 1000;

enum Function { entry, work, heavy, fib, wait_for_frame, first_hostile };
const std::vector<std::string> function_names{
    "main",
    "work",
    "heavy",
    "fib",
    "wait_for_frame",
    "</script>",
    "=1+1",
    "a,\"b\";@c\x1b[31m\xff",
    ("void std::vector<std::pair<std::basic_string<char, std::char_traits<char>, std::allocator<char> >, int> >::"
     "operator<< <char>(std::basic_string<char, std::char_traits<char>, std::allocator<char> > const&)")};

enum : CounterId {
  timer,
  cycles,
  instructions = 3,
  user_instructions = 5,
  faults = 7,
  received,
  power,
  missing,
  zero,
  shared,
  user_time
};

uint64_t address_of(int function) { return code_start + function * 0x100 + 8; }

class KnownCapture {
 public:
  explicit KnownCapture(std::string scene) : scene_(std::move(scene)) {}

  void run() {
    describe();
    data_.add(ThreadName{0, app, "app", true});
    data_.add(ThreadName{0, other, "-\x1b[2J\xff;x"});
    data_.add(apd::NewMapping<FileKey>{0, {app.pid, code_start, 0x1000, 0, 1, {"//anon"}}});
    data_.add(StateChange{0, 0, app, ThreadState::running});
    data_.add(StateChange{0, 1, other, ThreadState::running});
    for (int tick = 0; tick <= ticks; ++tick) {
      now_ns_ = tick * millisecond_ns;
      const bool lost = scene_ == "damaged" && tick >= 600 && tick <= 700;
      if (tick > 0 && !lost) run_app(tick);
      const bool waits = scene_ == "preempted" && tick > 10 && tick <= 20;
      if (tick > 0 && tick <= 400 && !waits) sample(1, other, {first_hostile + tick % 4, entry}, 3000, 3000, false);
      schedule(tick);
      poll(tick);
      if (scene_ == "polled") poll_more(tick);
      annotate(tick);
      if (data_.full()) end_chunk();
    }
    if (scene_ == "damaged") {
      data_.add(Loss{600 * millisecond_ns, 700 * millisecond_ns, 0, LossKind::samples, 101, "the card was slow"});
    } else {
      data_.add(Ending{0, now_ns_, true, "the time was up"});
    }
    end_chunk();
  }

 private:
  void describe() {
    apd::RecordBuffer catalogue;
    catalogue.put(
        Description{.recorder = "made up",
                    .machine = "aarch64",
                    .system_wide = true,
                    .call_stacks = scene_ != "odd",
                    .clusters = {{"Cortex-A53", "cortex-a53", 0, 0, {0}}, {"Cortex-A72", "cortex-a72", 0, 0, {1, 2}}}});
    catalogue.put(CounterInfo{.id = timer,
                              .name = "cpu-clock",
                              .unit = "s",
                              .scale = 1e-9,
                              .kind = CounterKind::sampled,
                              .mode = scene_ == "odd" ? CpuMode::user : CpuMode::all});
    for (const int32_t cluster : {0, 1}) {
      catalogue.put(CounterInfo{.id = cycles + cluster, .name = "cpu_cycles", .cluster = cluster});
      catalogue.put(CounterInfo{.id = instructions + cluster, .name = "inst_retired", .cluster = cluster});
      catalogue.put(CounterInfo{
          .id = user_instructions + cluster, .name = "inst_retired", .mode = CpuMode::user, .cluster = cluster});
    }
    catalogue.put(CounterInfo{.id = faults, .name = "faults"});
    catalogue.put(CounterInfo{.id = received, .name = "received", .unit = "B", .of_board = true});
    catalogue.put(CounterInfo{
        .id = power, .name = "power", .unit = "W", .scale = 1e-3, .kind = CounterKind::absolute, .of_board = true});
    catalogue.put(
        CounterInfo{.id = missing, .name = "br_mis_pred", .status = "it does not count", .remedy = "enable it"});
    catalogue.put(CounterInfo{.id = zero, .name = "l1d_cache_refill", .cluster = 0, .unverified = true});
    catalogue.put(CounterInfo{.id = shared, .name = "bus_access", .cluster = 0});
    if (scene_ == "polled") catalogue.put(CounterInfo{.id = user_time, .name = "cpu_user", .unit = "s", .scale = 0.01});
    std::string names;
    for (size_t function = 0; function < function_names.size(); ++function) {
      std::string name = function_names[function];
      if (scene_ == "slower" && name.ends_with("&)")) name.insert(name.size() - 1, ", int");
      if (scene_ == "odd" && (function == heavy || function == fib)) name = function == fib ? "f(int)" : "f(double)";
      names += cat(hex(address_of(function) - 8).substr(2), " 100 ", name, '\n');
    }
    catalogue.put(JitMap{app.pid, names});
    catalogue.put(KernelSymbol{kernel_start, 0x100, scene_ == "polled" ? "heavy" : "sys_write"});
    write({.lane = apd::Lane::catalogue}, catalogue.bytes());
  }

  void run_app(int tick) {
    const int turn = tick % 10;
    if (scene_ == "deep") {
      std::vector<int> path{entry};
      for (int level = 0; level < tick; ++level) path.push_back(level % 2 == 0 ? fib : work);
      sample(0, app, {path.rbegin(), path.rend()}, 1000, 500, false);
    } else if (turn < (scene_ == "slower" ? 8 : 6)) {
      sample(0, app, {heavy, work, entry}, 1000, 2000, false);
    } else if (turn < 9) {
      sample(0, app, {fib, fib, fib, entry}, 1000, 500, false);
    } else {
      sample(0, app, {work, entry}, 1000, 500, true);
    }
  }

  void sample(Cpu cpu, Task task, const std::vector<int>& path, int64_t cycle_count, int64_t retired, bool in_kernel) {
    std::vector<uint64_t> chain;
    chain.reserve(path.size());
    for (const int function : path) chain.push_back(address_of(function));
    const uint64_t kernel_chain[] = {kernel_start + 8};
    std::vector<Count> counts{
        {cycles + cpu, cycle_count}, {instructions + cpu, retired}, {user_instructions + cpu, in_kernel ? 0 : retired}};
    if (cpu == 0) counts.push_back({shared, 5, millisecond_ns, millisecond_ns / 2});
    data_.add(Sample{.time_ns = now_ns_,
                     .cpu = cpu,
                     .task = task,
                     .event = timer,
                     .period = millisecond_ns,
                     .in_kernel = in_kernel,
                     .ip = in_kernel ? kernel_chain[0] : chain[0],
                     .kernel_chain = std::span(kernel_chain).first(in_kernel ? 1 : 0),
                     .user_chain = chain,
                     .counts = counts,
                     .counted_ns = millisecond_ns},
              nullptr);
  }

  // The second thread sleeps for 500 ms and then waits for 100. Its last 7000 cycles belong to no sample.
  void schedule(int tick) {
    if (scene_ == "preempted" && (tick == 10 || tick == 20)) {  // halfway between two samples
      data_.add(StateChange{now_ns_ + millisecond_ns / 2, 1, other,
                            tick == 10 ? ThreadState::runnable : ThreadState::running});
    }
    if (tick == 400) {
      const uint64_t chain[] = {address_of(wait_for_frame), address_of(entry)};
      data_.add(
          Sample{.time_ns = now_ns_, .cpu = 1, .task = other, .blocked = true, .ip = chain[0], .user_chain = chain},
          nullptr);
      count(1, other, 0, {cycles + 1, 7000});
      data_.add(StateChange{now_ns_, 1, other, ThreadState::asleep});
      data_.add(StateChange{now_ns_, 1, {0, 0}, ThreadState::running});
    }
    if (tick == 500) data_.add(CpuState{now_ns_, 2, false});
    if (tick == 900) data_.add(StateChange{now_ns_, no_cpu, other, ThreadState::runnable});
  }

  void poll(int tick) {
    if (tick > 0 && tick % 100 == 0) count(0, {}, 100, {faults, 1000});
    if (tick > 0 && tick % 300 == 0) count(no_cpu, {}, 300, {received, 1000});
    if (tick == 0 || tick == 500) count(no_cpu, {}, 0, {power, tick == 0 ? 2000 : 4000});
  }

  // Time in ticks; a level that cannot be read from 200 ms until its next value; an amount likewise from 900 ms on.
  void poll_more(int tick) {
    if (tick > 0 && tick % 100 == 0) count(0, {}, 100, {user_time, 5});
    if (tick == 200 || tick == 900) count(no_cpu, {}, 0, {tick == 200 ? power : received, Count::unreadable});
  }

  void count(Cpu cpu, Task task, int milliseconds, Count value) {
    data_.add(Counts{now_ns_, milliseconds * millisecond_ns, cpu, task, {&value, 1}});
  }

  // Ten frames, 100 ms apart, of 50 ms each but for the last, of 90. Each starts with 10 ms of "=decode".
  void annotate(int tick) {
    const auto note = [&](AnnotationKind kind, std::string_view text = {}) {
      data_.add(Annotation{.time_ns = now_ns_, .task = app, .kind = kind, .text = text});
    };
    if (tick % 100 == 0 && tick < ticks) {
      note(AnnotationKind::region_begin, "frame");
      note(AnnotationKind::region_begin, "=decode");
    }
    if (tick % 100 == 10 || tick % 100 == (tick < 900 ? 50 : 90)) note(AnnotationKind::region_end);
    if (scene_ == "odd" && tick >= 100 && tick <= 400 && tick % 100 == 0) {
      const uint32_t channel = tick / 100 % 2;
      data_.add(Annotation{.time_ns = now_ns_,
                           .task = app,
                           .kind = AnnotationKind::text,
                           .id = channel,
                           .text = tick <= 200 ? "load" : ""});
    }
    if (tick == 275) note(AnnotationKind::marker, "</script>");
  }

  void end_chunk() {
    write({.sequence = chunks_++, .begin_ns = std::exchange(written_ns_, now_ns_), .end_ns = now_ns_}, data_.payload());
    data_.start_next_chunk();
  }

  static void write(const apd::ChunkHeader& header, ByteSpan payload) {
    write_all(STDOUT_FILENO, apd::pack_chunk(header, payload));
  }

  std::string scene_;
  TimeNs now_ns_ = 0;
  TimeNs written_ns_ = 0;
  uint32_t chunks_ = 0;
  apd::DataEncoder data_;
};

}  // namespace

int main(int argc, char** argv) { KnownCapture(argc > 1 ? argv[1] : "plain").run(); }
