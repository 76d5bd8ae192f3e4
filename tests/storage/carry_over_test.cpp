// What began before a flight recorder's window, and lasts into it.
#include <set>

#include "base/text.hpp"
#include "formats/apd/read/reader.hpp"
#include "importer/resolve/load_profile.hpp"
#include "local-capture/output/capture_output.hpp"
#include "tests/storage/transcript.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

namespace apdkit::test {
namespace {

using Facts = std::multiset<std::string>;

// Ten seconds. With `kept_s` of 2 the capture starts at second 8.
struct Flight {
  static constexpr CounterId level = 1;

  explicit Flight(std::optional<TimeNs> kept_s) {
    output = recorder::open_output({.name = folder / "run",
                                    .store_images = false,
                                    .keep_last_ns = kept_s ? std::optional(*kept_s * second_ns) : std::nullopt,
                                    .sync_interval_ns = 3600 * second_ns,
                                    .system_root = folder.path()});
    output->begin({}, {{.id = level, .name = "level", .kind = CounterKind::absolute}}, {});
  }

  void run_to(int second) {
    while (now_ns < second * second_ns) output->tick(now_ns += second_ns);
  }
  void set_level(Pid pid, int64_t value) {
    const Count count{level, value};
    output->add(Counts{now_ns, 0, no_cpu, {pid, no_pid}, {&count, 1}});
  }
  void annotate(Task task, AnnotationKind kind, std::string_view text = "", uint32_t id = 0) {
    output->add(Annotation{.time_ns = now_ns, .task = task, .kind = kind, .id = id, .text = text});
  }
  void enter(Task task, ThreadState state, Cpu cpu) { output->add(StateChange{now_ns, cpu, task, state}); }

  Transcript finish() {
    run_to(10);
    output->finish({.end_ns = now_ns, .complete = true});
    return read_capture(folder / "run.apd");
  }

  // Every span of the profile, in whole seconds.
  Facts facts() const {
    const importer::Profile profile =
        importer::load_profile([&](RecordSink& sink) { apd::read(folder / "run.apd", sink, {}); }, {});
    Facts found;
    const auto tell = [&](const auto& span, const std::string& what) {
      const importer::Thread& thread = profile.threads[span.thread];
      found.insert(cat(thread.name, ' ', what, ' ', span.begin_ns / second_ns, '-', span.end_ns / second_ns));
    };
    for (const auto& reading : profile.counters.at(0).readings) tell(reading, cat("level ", int(reading.value)));
    for (const auto& span : profile.states) tell(span, span.state == ThreadState::running ? "runs" : "waits");
    for (const auto& note : profile.notes.all) {
      const std::string& lane = profile.notes.texts[note.lane];
      tell(note, cat(lane, lane.empty() ? "" : ": ", profile.notes.texts[note.text], note.partial ? " partly" : ""));
    }
    return found;
  }

  TempFolder folder;
  std::unique_ptr<recorder::CaptureOutput> output;
  TimeNs now_ns = 0;
};

void begin_early_and_end_late(Flight& flight) {
  using enum AnnotationKind;
  constexpr Task busy{7, 7}, sleepy{7, 8}, gone{9, 9};
  for (const auto& [task, name] : {std::pair(busy, "busy"), {sleepy, "sleepy"}, {gone, "gone"}}) {
    flight.output->add(ThreadName{0, task, name});
    flight.enter(task, ThreadState::asleep, no_cpu);
  }
  flight.enter(busy, ThreadState::running, 0);
  flight.enter(busy, ThreadState::runnable, no_cpu);  // a wake-up that finds it running
  flight.set_level(7, 100);
  flight.set_level(9, 5);
  flight.annotate(busy, channel_name, "stage", 3);
  flight.annotate(busy, text, "loading", 3);
  for (const char* name : {"outer", "inner", "short"}) flight.annotate(busy, region_begin, name);
  flight.annotate(busy, activity, "unit\nstore");
  flight.annotate(busy, job_begin, "long job", 1);
  flight.annotate(gone, region_begin, "never ended");
  flight.run_to(1);
  flight.annotate(busy, region_end);
  flight.annotate(sleepy, job_end, "", 2);
  flight.annotate(busy, job_begin, "job whose end came first", 2);
  flight.output->add(Exit{flight.now_ns, gone});
  flight.annotate(gone, text, "heard after its exit");
  flight.set_level(9, 6);
  flight.run_to(9);
  flight.set_level(7, 1);
  flight.enter(sleepy, ThreadState::running, 1);
  flight.annotate(busy, region_end);
  flight.annotate(busy, text, "", 3);
  flight.annotate(sleepy, job_end, "", 1);
}

}  // namespace

TEST_CASE("a flight recorder keeps the levels, states and annotations that last into its window") {
  Flight flight(2);
  begin_early_and_end_late(flight);
  CHECK(flight.finish().in_order);
  CHECK(flight.facts() == Facts{"busy level 100 8-9", "busy level 1 9-10", "busy runs 8-10", "sleepy waits 8-9",
                                "sleepy runs 9-10", "busy stage: loading partly 8-9", "busy outer partly 8-10",
                                "busy inner partly 8-9", "busy unit: store partly 8-10",
                                "busy View 0: long job partly 8-9"});
}

TEST_CASE("what segments carry over changes nothing for a reader that has the start") {
  Flight flight(16), plain(std::nullopt);
  for (Flight* each : {&flight, &plain}) {
    begin_early_and_end_late(*each);
    each->finish();
  }
  CHECK(flight.facts() == plain.facts());
}

TEST_CASE("a flight recorder carries over no state that lost records may have changed") {
  Flight flight(2);
  flight.enter({7, 7}, ThreadState::asleep, 0);
  flight.output->add(Loss{.kind = LossKind::records, .count = 1});
  flight.finish();
  CHECK(flight.facts().empty());
}

TEST_CASE("a flight recorder carries over a bounded amount, and says when there was more") {
  Flight flight(2);
  for (uint32_t channel = 0; channel < 5000; ++channel) {
    flight.annotate({7, 7}, AnnotationKind::text, std::string(1000, 'x'), channel);
  }
  const Transcript read = flight.finish();
  CHECK((read.annotations.size() > 1000 && read.annotations.size() < 2500));
  CHECK_THAT(read.notices, ContainsSubstring("too many were open"));
}

}  // namespace apdkit::test
