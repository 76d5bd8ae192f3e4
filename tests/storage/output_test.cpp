// Names, bounds, and cards that are slow, full or failing.
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/output/apd_output.hpp"
#include "local-capture/output/records/shedding.hpp"
#include "tests/storage/made_up_board.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

namespace apdkit::test {
namespace {

using recorder::OutputOptions;

// A real folder, on a card that the test can stall, shrink or break.
class TroubledCard final : public recorder::Medium {
 public:
  explicit TroubledCard(const std::string& name) : folder_(recorder::claim_folder(name, notices_)) {}

  std::atomic<bool> stalled = false;
  std::atomic<uint64_t> capacity_bytes = gib;
  std::atomic<uint64_t> used_bytes = 0;

  const std::string& path() const override { return folder_->path(); }
  bool is_stream() const override { return false; }
  std::optional<uint64_t> free_bytes() const override {
    return capacity_bytes - std::min(capacity_bytes.load(), used_bytes.load());
  }
  void open_segment(uint32_t segment) override { folder_->open_segment(segment); }
  void append(ByteSpan chunk) override {
    stalled.wait(true);
    used_bytes += chunk.size();
    if (used_bytes > capacity_bytes) throw Error("No space left on device");
    folder_->append(chunk);
  }
  void sync() override {}
  void close() override { folder_->close(); }
  void remove_segment(uint32_t segment) override { folder_->remove_segment(segment); }
  uint64_t reserved_bytes() const override { return 0; }
  std::unique_ptr<recorder::MediumFile> create_file(const std::string& name) override {
    return folder_->create_file(name);
  }
  void remove_file(const std::string& name) override { folder_->remove_file(name); }

  void resume() {
    stalled = false;
    stalled.notify_all();
  }

 private:
  std::vector<Notice> notices_;
  std::unique_ptr<Medium> folder_;
};

struct TroubledRun {
  explicit TroubledRun(uint64_t pool_bytes, uint64_t capacity_bytes = gib) {
    auto medium = std::make_unique<TroubledCard>(folder / "run");
    card = medium.get();
    card->capacity_bytes = capacity_bytes;
    output = make_output({.store_images = false, .system_root = folder.path()}, std::move(medium), 1, pool_bytes, {});
  }
  ~TroubledRun() { card->resume(); }

  TempFolder folder;
  TroubledCard* card;
  std::unique_ptr<recorder::CaptureOutput> output;
};

std::unique_ptr<recorder::CaptureOutput> open_in(const TempFolder& folder, OutputOptions options) {
  options.name = folder / "run";
  options.store_images = false;
  options.system_root = folder.path();
  options.sync_interval_ns = 3600 * second_ns;
  return open_output(options);
}

uint64_t folder_bytes(const std::string& path) {
  uint64_t bytes = 0;
  for (const std::string& name : list_folder(path)) bytes += read_file(cat(path, '/', name)).size();
  return bytes;
}

std::string run_until_stopped(MadeUpBoard& board, unsigned steps) {
  for (int tick = 0; tick < 100'000; ++tick) {
    if (const std::optional<std::string> reason = board.run_tick(steps)) return *reason;
  }
  return "nothing";
}

void check_accounts(const Transcript& read, const Transcript& truth) {
  CHECK(read.samples.size() + read.lost(LossKind::samples) == truth.samples.size());
  CHECK(read.totals == truth.totals);
  CHECK(read.ending == truth.ending);
  CHECK(read.in_order);
  CHECK_FALSE(read.shortfall);
  CHECK(std::ranges::all_of(truth.samples, [&](const auto& each) {
    const auto kept = read.samples.find(each.first);
    const auto covers = [&](const Loss& loss) { return loss.begin_ns <= each.first && each.first <= loss.end_ns; };
    return kept != read.samples.end() ? kept->second.place == each.second.place
                                      : std::ranges::any_of(read.losses, covers);
  }));
}

}  // namespace

TEST_CASE("a taken name gets the next number, and nothing that exists is touched") {
  const TempFolder folder;
  const auto claim = [&](const std::string& name) { return recorder::open_output({.name = folder / name}); };
  folder.write("CAPTURE_007.APD/notes", "mine");
  folder.write("run.apd", "a file");
  const auto first = claim("capture_@N.apd");
  const auto second = claim("capture_@N.apd");
  CHECK(first->path() == folder / "capture_008.apd");
  CHECK(second->path() == folder / "capture_009.apd");
  CHECK(claim("./")->path() == folder / "./capture_010.apd");
  CHECK(claim("@N")->path() == folder / "001.apd");
  CHECK(claim("new/place.APD/")->path() == folder / "new/place.APD");

  const auto taken = claim("run");
  CHECK(taken->path() == folder / "run_001.apd");
  CHECK_THAT(taken->take_notices().back().text, ContainsSubstring("run.apd exists"));
  CHECK(read_file(folder / "run.apd") == "a file");
  CHECK_FALSE(path_exists(folder / "001.apd"));  // it never began
  CHECK_THROWS_WITH(recorder::open_output({.name = "-", .keep_last_ns = second_ns}), ContainsSubstring("--keep-last"));
}

TEST_CASE("a capture is private to its owner") {
  const TempFolder folder;
  const auto output = open_in(folder, {});
  MadeUpBoard(*output, 1).finish();
  for (const char* name : {"", "captured.xml", "session.xml", "00000001.seg"}) {
    struct stat status{};
    REQUIRE(::stat((folder / "run.apd/" + name).c_str(), &status) == 0);
    CHECK((status.st_mode & 077) == 0);
  }
}

TEST_CASE("a stalled card never holds up sampling: stacks go, then samples, and every total stays exact") {
  constexpr uint64_t pool_bytes = mib;
  TroubledRun run(pool_bytes);
  MadeUpBoard board(*run.output, 2, 1);
  run.card->stalled = true;
  while (run.output->progress().lost_samples < 3000) REQUIRE_FALSE(board.run_tick(300));
  CHECK(run.output->progress().bytes < pool_bytes);
  run.card->resume();
  for (uint64_t kept = run.output->progress().samples; run.output->progress().samples == kept;) board.run_tick(10);
  board.finish();

  const Transcript read = read_capture(run.folder / "run.apd");
  check_accounts(read, board.truth);
  CHECK(read.losses.front().kind == LossKind::stacks);
  CHECK(read.lost(LossKind::samples) == run.output->progress().lost_samples);
  CHECK(read.mapped_files == board.truth.mapped_files);
}

TEST_CASE("shedding leaves regions and text their true lengths, and keeps new names") {
  using enum AnnotationKind;
  TroubledRun run(mib);
  MadeUpBoard board(*run.output, 2, 1);
  const auto annotate = [&](AnnotationKind kind, const char* words = "") {
    run.output->add(Annotation{.time_ns = board.now_ns(), .task = {7, 7}, .kind = kind, .text = words});
  };
  annotate(region_begin, "before");
  annotate(text, "before");
  run.card->stalled = true;
  while (run.output->progress().lost_samples == 0) REQUIRE_FALSE(board.run_tick(300));
  for (int round = 0; round < 2; ++round) annotate(channel_name, "name"), annotate(text, "shed");
  annotate(region_end);
  annotate(region_begin, "shed");
  run.card->resume();
  for (uint64_t kept = run.output->progress().samples; run.output->progress().samples == kept;) board.run_tick(10);
  annotate(region_begin, "after");
  annotate(region_end);
  annotate(region_end);
  board.finish();

  Transcript read = read_capture(run.folder / "run.apd");
  std::erase(read.annotations, "4 caption");
  CHECK(read.annotations == std::vector<std::string>{"5 before", "0 before", "1 name", "0 ", "6 ", "5 after", "6 "});
}

TEST_CASE("a card that stalls for good stops the recording when the pool is full") {
  TroubledRun run(256 * kib);
  MadeUpBoard board(*run.output, 3, 60);
  run.card->stalled = true;
  CHECK_THAT(run_until_stopped(board, 200), ContainsSubstring("too slow"));
  run.card->resume();
  board.finish();
  check_accounts(read_capture(run.folder / "run.apd"), board.truth);
}

TEST_CASE("a passing stall sheds nothing, and a slow card sheds early") {
  using recorder::Pressure;
  const auto pressure = [](uint64_t backlog_bytes, TimeNs age_ns, uint64_t bytes_per_second) {
    return recorder::pressure_of({backlog_bytes, age_ns, bytes_per_second}, 16 * mib);
  };
  CHECK(pressure(2 * mib, 5 * second_ns, 2 * mib) == Pressure::none);
  CHECK(pressure(300 * kib, 2 * second_ns, 10 * kib) == Pressure::stacks);
  CHECK(pressure(300 * kib, 3 * second_ns, 10 * kib) == Pressure::samples);
}

TEST_CASE("a card that fills gets a closed capture") {
  TroubledRun run(64 * mib, 300 * kib);
  MadeUpBoard board(*run.output, 4);
  CHECK(run_until_stopped(board, 1500) == "the card is full");
  board.finish();
  check_accounts(read_capture(run.folder / "run.apd"), board.truth);
  CHECK(run.card->used_bytes > 180 * kib);
}

TEST_CASE("a card that fails ends the recording with an error, and what it took can be read") {
  TroubledRun run(64 * mib);
  MadeUpBoard board(*run.output, 5);
  for (const uint64_t before = run.card->used_bytes; run.card->used_bytes < before + 20 * kib;) board.run_tick(20);
  run.card->stalled = true;
  for (int tick = 0; tick < 5; ++tick) board.run_tick(20);
  run.card->capacity_bytes = 0;
  run.card->resume();
  CHECK(run_until_stopped(board, 1) != "nothing");
  CHECK_THROWS_WITH(board.finish(), ContainsSubstring("No space left"));
  const Transcript read = read_capture(run.folder / "run.apd");
  CHECK_FALSE(read.ending.complete);
  CHECK(read.samples.size() > 100);
}

TEST_CASE("--max-size is kept, and nearly reached") {
  const uint64_t limit_bytes = GENERATE(64 * kib, 300 * kib);
  const TempFolder folder;
  const auto output = open_in(folder, {.max_size_bytes = limit_bytes});
  MadeUpBoard board(*output, 6, 2);
  CHECK_THAT(run_until_stopped(board, 1000), ContainsSubstring("--max-size"));
  board.finish();
  check_accounts(read_capture(folder / "run.apd"), board.truth);
  CHECK(folder_bytes(folder / "run.apd") <= limit_bytes);
  CHECK(folder_bytes(folder / "run.apd") > limit_bytes * 2 / 3);
}

TEST_CASE("a buffer mode writes no data before the end, and stops when it is full") {
  const TempFolder folder;
  const auto output = open_in(folder, {.memory_buffer_bytes = 200 * kib});
  CHECK_THAT(output->take_notices().front().text, ContainsSubstring("a power cut loses it"));
  MadeUpBoard board(*output, 7);
  CHECK_THAT(run_until_stopped(board, 500), ContainsSubstring("buffer is full"));
  CHECK(list_folder(folder / "run.apd") == std::vector<std::string>{"captured.xml", "session.xml"});
  board.finish();
  check_accounts(read_capture(folder / "run.apd"), board.truth);
}

TEST_CASE("a flight recorder keeps the end of the run, with its names") {
  const OutputOptions options =
      GENERATE(OutputOptions{.keep_last_ns = 3 * second_ns}, OutputOptions{.keep_last_bytes = 128 * kib},
               OutputOptions{.max_size_bytes = 128 * kib, .keep_last_ns = 3600 * second_ns});
  const TempFolder folder;
  const auto output = open_in(folder, options);
  MadeUpBoard board(*output, 8, 3);
  for (int tick = 0; tick < 150; ++tick) REQUIRE_FALSE(board.run_tick(50));
  board.finish();

  const Transcript read = read_capture(folder / "run.apd");
  const TimeNs kept_ns = read.ending.end_ns - read.ending.begin_ns;
  if (options.keep_last_ns == 3 * second_ns) CHECK((kept_ns >= 3 * second_ns && kept_ns < 5 * second_ns));
  CHECK(folder_bytes(folder / "run.apd") <= 130 * kib);
  CHECK(read.ending.begin_ns > 5 * second_ns);
  CHECK(kept_ns > 2 * second_ns);
  CHECK(read.losses.empty());
  CHECK(read.shortfall == options.max_size_bytes.has_value());
  const auto& all = board.truth.samples;
  CHECK(std::equal(read.samples.begin(), read.samples.end(), all.upper_bound(read.ending.begin_ns), all.end(),
                   [](const auto& a, const auto& b) {
                     return a.second.text == b.second.text && a.second.place == b.second.place &&
                            a.second.thread == b.second.thread;
                   }));
}

TEST_CASE("a flight recorder keeps the date, offline CPUs and annotations' names from before its start") {
  using enum AnnotationKind;
  const TempFolder folder;
  const auto output = open_in(folder, {.keep_last_ns = second_ns});
  output->begin({}, {}, {});
  output->add(ClockPair{1, 2, 3});
  for (const CpuState state : {CpuState{0, 1, false}, {0, 2, false}, {5, 2, true}}) output->add(state);
  for (const Task task : {Task{7, 7}, Task{7, 8}, Task{9, 9}}) {
    output->add(Annotation{.task = task, .kind = channel_name, .text = cat("channel of ", task.tid)});
    output->add(Annotation{.task = task, .kind = track, .text = cat("track of ", task.pid)});
  }
  output->add(Exit{6, {9, 9}});
  for (int second = 1; second <= 10; ++second) output->tick(second * second_ns);
  for (const Task task : {Task{7, 8}, Task{9, 9}}) {
    for (const AnnotationKind kind : {text, text, job_begin}) output->add(Annotation{10 * second_ns, task, kind});
  }
  output->finish({.end_ns = 10 * second_ns, .complete = true});

  const Transcript read = read_capture(folder / "run.apd");
  REQUIRE(read.ending.begin_ns > 5 * second_ns);
  CHECK(std::ranges::count(read.lines, "clocks 1 2 3") > 0);
  REQUIRE_FALSE(read.cpu_states.empty());
  for (const CpuState& state : read.cpu_states) CHECK((state.cpu == 1 && !state.online));
  CHECK(read.annotations ==
        std::vector<std::string>{"1 channel of 8", "0 ", "0 ", "8 track of 7", "9 ", "0 ", "0 ", "9 "});
}

}  // namespace apdkit::test
