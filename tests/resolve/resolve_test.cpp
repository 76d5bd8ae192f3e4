#include <random>

#include "base/text.hpp"
#include "importer/resolve/load_profile.hpp"
#include "tests/support/catch.hpp"

using namespace apdkit;
using namespace apdkit::importer;

namespace {

constexpr TimeNs ms = millisecond_ns;

Profile profile_of(const std::function<void(RecordSink&)>& body) {
  return load_profile(
      [&](RecordSink& sink) {
        sink.add(Description{.machine = "armv7l"});
        sink.add(CounterInfo{.id = 9, .name = "cpu-clock", .kind = CounterKind::sampled});
        body(sink);
        sink.add(Ending{.end_ns = 1000 * ms, .complete = true});
      },
      {});
}

Sample sample_at(TimeNs time_ns, Task task, uint64_t ip = 0x1000) {
  return {time_ns, 0, task, 9, ms, false, false, ip};
}

std::string path_of(const Profile& profile, StackIndex stack) {
  const CallStacks& stacks = profile.stacks;
  const StackNode& node = stacks.nodes[stack];
  const std::string& name = stacks.functions[stacks.frames[node.frame].function].name;
  return node.parent == no_index ? name : cat(path_of(profile, node.parent), ';', name);
}

std::string sample_path(const Profile& profile, size_t row) { return path_of(profile, profile.samples.stack[row]); }

double total_of(const Counter& counter) {
  double total = 0;
  for (const uint32_t count : counter.at_sample) total += count;
  for (const Reading& reading : counter.readings) total += reading.value;
  return total;
}

std::vector<std::string> spans_of(const Profile& profile, Pid tid) {
  std::vector<std::string> spans;
  for (const StateSpan& span : profile.states) {
    if (profile.threads[span.thread].tid != tid) continue;
    spans.push_back(cat("RWSIO"[static_cast<int>(span.state)], span.begin_ns / ms, '-', span.end_ns / ms));
  }
  return spans;
}

}  // namespace

TEST_CASE("a number that is used again is another thread, and late records find the earlier one") {
  const Profile profile = profile_of([](RecordSink& sink) {
    sink.add(ThreadName{0, {1, 1}, "sh"});
    sink.add(Fork{1 * ms, {5, 5}, {1, 1}});
    sink.add(ThreadName{2 * ms, {5, 5}, "cc\x1b", true});
    sink.add(sample_at(3 * ms, {5, 5}));
    sink.add(Exit{4 * ms, {5, 5}});
    sink.add(Fork{5 * ms, {5, 5}, {1, 1}});
    sink.add(sample_at(6 * ms, {5, 5}));
    sink.add(Annotation{.time_ns = 3 * ms, .task = {5, 5}, .text = "late"});
  });
  const Thread& first = profile.threads[profile.samples.context_of(0).thread];
  const Thread& second = profile.threads[profile.samples.context_of(1).thread];
  CHECK(first.name == "cc\\x1b");
  CHECK(second.name == "sh");
  CHECK(first.process != second.process);
  CHECK(profile.notes.all[0].thread == profile.samples.context_of(0).thread);
}

TEST_CASE("records that come before their thread's fork record belong to that thread") {
  const bool number_used_before = GENERATE(false, true);
  const Profile profile = profile_of([&](RecordSink& sink) {
    const TimeNs start_ns = 10 * second_ns;
    if (number_used_before) sink.add(Exit{ms, {5, 5}});
    sink.add(
        Annotation{.time_ns = start_ns + ms, .task = {5, 5}, .kind = AnnotationKind::region_begin, .text = "frame"});
    sink.add(Annotation{.time_ns = start_ns + 3 * ms, .task = {5, 6}, .text = "worker"});
    sink.add(Fork{start_ns, {5, 5}, {1, 1}});
    sink.add(Fork{start_ns + 2 * ms, {5, 6}, {5, 5}});
    sink.add(Annotation{.time_ns = start_ns + 4 * ms, .task = {5, 5}, .kind = AnnotationKind::region_end});
    sink.add(sample_at(start_ns + 5 * ms, {5, 5}));
  });
  const Note& region = profile.notes.all[0];
  CHECK(!region.partial);
  CHECK(region.thread == profile.samples.context_of(0).thread);
  CHECK(profile.threads[region.thread].process == profile.threads[profile.notes.all[1].thread].process);
  CHECK(profile.threads.size() == (number_used_before ? 4 : 3));
}

TEST_CASE("code is named by the mappings of its moment, and never after a neighbour") {
  const Profile profile = profile_of([](RecordSink& sink) {
    sink.add(Mapping{0, 1, 0x1000, 0x1000, 0x200, {"/lib/gone.so (deleted)"}});
    sink.add(Mapping{0, 1, 0x5000, 0x1000, 0, {"//anon"}});
    for (const uint64_t ip : {0x1010, 0x5010, 0x5030}) sink.add(sample_at(1 * ms, {1, 1}, ip));
    sink.add(MappingsLost{2 * ms});
    sink.add(sample_at(3 * ms, {1, 1}, 0x1010));
    for (const uint64_t ip : {0xc0000010, 0xc0000030}) {
      Sample sample = sample_at(4 * ms, {1, 1}, ip);
      sample.in_kernel = true;
      sink.add(sample);
    }
    sink.add(JitMap{1, "5000 40 old\n0x5008 10 JS:hot loop\r\nrubbish\n"});
    sink.add(KernelSymbol{0xc0000000, 0x20, "schedule"});
  });
  const std::vector<std::string> expected = {"gone.so+0x210", "JS:hot loop", "[jit]",
                                             "[unknown]",     "schedule",    "[kernel]"};
  for (size_t row = 0; row < expected.size(); ++row) CHECK(sample_path(profile, row) == expected[row]);
}

TEST_CASE("the idle loop is shown as idle, and an interrupt that it serves is not") {
  const Profile profile = profile_of([](RecordSink& sink) {
    sink.add(KernelSymbol{0x100, 0x10, "do_idle"});
    sink.add(KernelSymbol{0x200, 0x10, "__irq_svc"});
    for (const std::vector<uint64_t>& chain : {std::vector<uint64_t>{0x104}, {0x204, 0x110}}) {
      Sample sample = sample_at(ms, {0, 0});
      sample.in_kernel = true;
      sample.kernel_chain = chain;
      sink.add(sample);
    }
  });
  CHECK(sample_path(profile, 0) == "[idle]");
  CHECK(sample_path(profile, 1) == "[idle];do_idle;__irq_svc");
}

TEST_CASE("totals are exact with huge values and late samples; multiplexed ones are scaled where they were counted") {
  const Profile profile = profile_of([](RecordSink& sink) {
    for (const CounterId id : {1, 2, 3}) sink.add(CounterInfo{.id = id, .name = cat("c", id)});
    const auto add = [&](TimeNs time_ns, const std::vector<Count>& counts) {
      Sample sample = sample_at(time_ns, {1, 1});
      sample.counts = counts;
      sink.add(sample);
    };
    add(200 * ms, {{1, 6'000'000'000}, {2, 10, 200 * ms, 100 * ms}, {3, 0, 200 * ms, 0}});
    add(400 * ms, {{1, 5}, {2, 10, 200 * ms, 50 * ms}});
    add(300 * ms, {{1, 7}});
  });
  CHECK(total_of(profile.counters[0]) == 3 * ms);
  CHECK(total_of(profile.counters[1]) == 6'000'000'012);
  CHECK(profile.samples.time_ns[1] == 300 * ms);
  CHECK(profile.counters[1].at_sample[1] == 7);
  CHECK(total_of(profile.counters[2]) == 60);
  CHECK(profile.counters[2].coverage == Approx(0.375));
  CHECK(profile.counters[2].info.estimated);
  CHECK(!profile.counters[3].info.collected());
}

TEST_CASE("a level holds until the next, but not across an offline core or lost data") {
  const Profile profile = profile_of([](RecordSink& sink) {
    sink.add(CounterInfo{.id = 1, .name = "cpu_freq", .kind = CounterKind::absolute});
    const Count level{1, 5};
    for (const TimeNs time_ns : {0 * ms, 100 * ms, 500 * ms}) sink.add(Counts{time_ns, 0, 1, {}, {&level, 1}});
    sink.add(CpuState{150 * ms, 1, false});
    sink.add(CpuState{450 * ms, 1, true});
    sink.add(Loss{700 * ms, 900 * ms, no_cpu, LossKind::data});
  });
  std::vector<TimeNs> ends_ms;
  for (const Reading& reading : profile.counters[1].readings) ends_ms.push_back(reading.end_ns / ms);
  CHECK(ends_ms == std::vector<TimeNs>{100, 150, 700});
}

TEST_CASE("a counter that cannot be read is a shortfall, unless a running total makes up for it") {
  const Profile profile = profile_of([](RecordSink& sink) {
    sink.add(CounterInfo{.id = 1, .name = "heat", .kind = CounterKind::absolute});
    sink.add(CounterInfo{.id = 2, .name = "energy"});
    const Count gone[] = {{1, Count::unreadable}, {2, Count::unreadable}};
    const Count back[] = {{1, 5}, {2, 70}};
    sink.add(Counts{100 * ms, 0, no_cpu, {}, gone});
    sink.add(Counts{3100 * ms, 3100 * ms, no_cpu, {}, back});
  });
  REQUIRE(profile.quality.notices.size() == 1);
  CHECK(profile.quality.notices[0].text == "heat could not be read for 3.00 s.");
  CHECK(profile.quality.notices[0].shortfall);
}

TEST_CASE("a wait is of the core that ends it, and ends when a core comes or goes, where it may have run unseen") {
  const Profile profile = profile_of([](RecordSink& sink) {
    for (const Pid tid : {7, 8}) sink.add(StateChange{10 * ms, no_cpu, {no_pid, tid}, ThreadState::runnable});
    sink.add(StateChange{15 * ms, 0, {no_pid, 7}, ThreadState::running});
    sink.add(CpuState{20 * ms, 1, false});
    sink.add(StateChange{50 * ms, no_cpu, {no_pid, 8}, ThreadState::runnable});
    sink.add(CpuState{55 * ms, 1, true});
  });
  CHECK(spans_of(profile, 8) == std::vector<std::string>{"W10-20", "W50-55"});
  CHECK((profile.states[0].end_ns == 15 * ms && profile.states[0].cpu == 0));
}

TEST_CASE("changes of state become spans") {
  const Profile profile = profile_of([](RecordSink& sink) {
    const auto change = [&](TimeNs at_ms, Cpu cpu, Pid tid, ThreadState state) {
      sink.add(StateChange{at_ms * ms, cpu, {no_pid, tid}, state});
    };
    change(0, 0, 7, ThreadState::running);
    change(0, 1, 0, ThreadState::running);
    change(5, no_cpu, 7, ThreadState::runnable);
    change(10, 0, 7, ThreadState::io_wait);
    change(10, 0, 0, ThreadState::running);
    change(30, no_cpu, 7, ThreadState::runnable);
    change(35, 1, 7, ThreadState::running);
    sink.add(Loss{50 * ms, 60 * ms, no_cpu, LossKind::data});
    change(70, 1, 7, ThreadState::asleep);
  });
  CHECK(spans_of(profile, 7) == std::vector<std::string>{"R0-10", "I10-30", "W30-35", "R35-50", "S70-1000"});
  CHECK(spans_of(profile, 0) == std::vector<std::string>{"R0-35", "R10-50"});
}

TEST_CASE("annotations are joined, and named by labels that come later") {
  const Profile profile = profile_of([](RecordSink& sink) {
    const auto add = [&](TimeNs at_ms, AnnotationKind kind, std::string_view text, uint32_t id = 0,
                         uint32_t parent = no_parent) {
      sink.add(Annotation{at_ms * ms, {1, 1}, kind, 0, id, parent, {}, text});
    };
    add(1, AnnotationKind::text, "load", 2);
    add(2, AnnotationKind::region_begin, "frame");
    add(3, AnnotationKind::region_begin, "draw");
    add(4, AnnotationKind::region_end, "");
    add(5, AnnotationKind::text, "", 2);
    add(9, AnnotationKind::job_end, "", 1);
    add(6, AnnotationKind::job_begin, "job", 1, 3);
    add(7, AnnotationKind::channel_name, "disk", 2, 8);
    add(7, AnnotationKind::group_name, "io", 8);
    add(7, AnnotationKind::track, "queue", 3);
    sink.add(Exit{20 * ms, {1, 1}});
  });
  std::vector<std::string> notes;
  for (const Note& note : profile.notes.all) {
    const auto& texts = profile.notes.texts;
    notes.push_back(cat(texts[note.lane], ':', texts[note.text], ' ', note.end_ns / ms, note.partial ? "?" : ""));
  }
  CHECK(notes == std::vector<std::string>{"io / disk:load 5", ":frame 20?", ":draw 4", "View 0 / queue:job 9"});
}

TEST_CASE("no region is joined across lost data") {
  const Profile profile = profile_of([](RecordSink& sink) {
    const auto add = [&](TimeNs at_ms, AnnotationKind kind) { sink.add(Annotation{at_ms * ms, {1, 1}, kind}); };
    add(10, AnnotationKind::region_begin);
    sink.add(Loss{12 * ms, 400 * ms, no_cpu, LossKind::data});
    add(405, AnnotationKind::region_end);
    add(410, AnnotationKind::region_begin);
    add(420, AnnotationKind::region_end);
  });
  const Column<Note>& notes = profile.notes.all;
  REQUIRE(notes.size() == 2);
  CHECK((notes[0].partial && notes[0].end_ns == 12 * ms));
  CHECK((!notes[1].partial && notes[1].end_ns == 420 * ms));
}

TEST_CASE("among very many samples each keeps its own stack and counts, and each wait its stack") {
  constexpr size_t samples = 60'000;
  std::vector<std::string> running;
  std::vector<std::string> blocked;
  std::vector<uint32_t> counts;
  const Profile profile = profile_of([&](RecordSink& sink) {
    std::mt19937 random(7);
    for (const uint64_t name : {0, 1, 2, 3}) sink.add(KernelSymbol{0x100 * name, 0x100, cat('k', name)});
    for (size_t index = 0; index < samples; ++index) {
      Sample sample = sample_at(static_cast<TimeNs>(index) * 1000, {1, static_cast<Pid>(1 + random() % 300)});
      std::vector<uint64_t> chain(1 + random() % 8);
      std::string path;
      for (uint64_t& address : chain) {
        address = 0x100 * (random() % 4) + 4;
        path = cat('k', address / 0x100, path.empty() ? "" : ";", path);
      }
      // Each run of rows has a range of its own, from one value to all 32 bits.
      const Count count{1, static_cast<uint32_t>(77 + (uint64_t{random()} >> index / 1000 % 33))};
      sample.kernel_chain = chain;
      sample.in_kernel = true;
      sample.blocked = random() % 5 == 0;
      (sample.blocked ? blocked : running).push_back(path);
      if (!sample.blocked) sample.counts = {&count, 1};
      if (!sample.blocked) counts.push_back(count.value);
      sink.add(sample);
      if (!sample.blocked) continue;
      sink.add(StateChange{sample.time_ns, 0, sample.task, ThreadState::asleep});
      sink.add(StateChange{sample.time_ns + 1, 0, sample.task, ThreadState::running});
    }
  });
  std::vector<std::string> paths;
  for (const StackIndex stack : profile.samples.stack) paths.push_back(path_of(profile, stack));
  CHECK((paths == running));
  paths.clear();
  for (const StateSpan& span : profile.states) {
    if (span.state == ThreadState::asleep) paths.push_back(path_of(profile, span.stack));
  }
  CHECK((paths == blocked));
  std::vector<uint32_t> kept;
  for (const uint32_t count : profile.counters[1].at_sample) kept.push_back(count);
  CHECK((kept == counts));
}
