#include <unistd.h>

#include <algorithm>
#include <climits>

#include "base/text.hpp"
#include "local-capture/commands/commands.hpp"
#include "local-capture/commands/loop.hpp"
#include "local-capture/commands/stuck_guard.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/probe/counter_choice.hpp"
#include "local-capture/sources/annotations/annotation_source.hpp"
#include "local-capture/sources/perf/perf_source.hpp"
#include "local-capture/sources/polled/polled_source.hpp"

namespace apdkit::recorder {
namespace {

using cpudb::ResolvedCounter;

std::string own_path() {
  std::string path(PATH_MAX, '\0');
  path.resize(std::max<ssize_t>(::readlink("/proc/self/exe", path.data(), path.size()), 0));
  return path;
}

Wishes wishes_of(const Settings& settings) {
  const xml::Session& session = settings.session;
  const bool system_wide = session.system_wide.value_or(!settings.has_program());
  return {.scope = system_wide                ? Scope::system
                   : settings.program.empty() ? Scope::attached
                                              : Scope::launched,
          .follow_children = settings.follow_children || system_wide,
          .rate_hz = session.sample_rate_hz,
          .call_stacks = session.call_stacks,
          .blocked_stacks = session.off_cpu,
          .exclude_kernel = session.exclude_kernel || settings.kernel_asked_for ? std::optional(session.exclude_kernel)
                                                                                : std::nullopt,
          .stack_bytes = settings.stack_bytes,
          .ring_pages = settings.ring_pages};
}

OutputOptions output_options_of(const Settings& settings, const Board& board) {
  const xml::Session& session = settings.session;
  return {.name = settings.output,
          .store_images = session.store_images,
          .image_budget_bytes = session.image_budget_bytes,
          .extra_images = session.images,
          .max_size_bytes = session.max_size_bytes,
          .keep_last_ns = session.keep_last_ns,
          .keep_last_bytes = session.keep_last_bytes,
          .memory_buffer_bytes = xml::one_shot_bytes(session.buffer_mode),
          .sync_interval_ns = session.sync_interval_ns,
          .board_memory_bytes = board.identity.memory_bytes};
}

// One capture, from the files that ask for it to the last sync.
class Capture {
 public:
  Capture(const Settings& settings, cpudb::Database& database)
      : settings_(settings),
        database_(database),
        configuration_(choose_configuration(settings, own_path())),
        wishes_(wishes_of(settings)),
        console_(settings.to_standard_output()),
        target_(settings, signals_),
        kernel_(linux_kernel()),
        notices_(settings.notices) {
    take_highest_nice();
    database.add_events(configuration_.definitions);
  }

  ExitStatus run(const std::string& command_line) {
    CounterChoice choice = choose_counters(*kernel_, database_, configuration_.counters, settings_.pmu_counters);
    board_ = std::move(choice.board);
    resolved_ = std::move(choice.resolved);
    notices_.insert(notices_.end(), choice.notices.begin(), choice.notices.end());
    output_ = open_output(output_options_of(settings_, board_));
    if (!settings_.awaited_process.empty()) target_.await(settings_.awaited_process, signals_, console_);
    open_sources(std::move(choice.of_perf));
    if (report_shortfalls() && settings_.strict) {
      throw Error("not all that was asked for can be recorded, so under --strict nothing is", ExitStatus::strict);
    }
    std::optional<StuckGuard> guard;
    if (settings_.to_standard_output()) guard.emplace(*output_, signals_, console_, target_);
    begin_output(command_line);
    Source* const sources[] = {perf_.get(), polled_.get(), annotations_.get()};
    finish(run_sources({*kernel_, sources, *output_, target_, signals_, console_}, settings_.session, [this] {
      console_.say(cat("recording to ", place(), " until ", end_conditions()));
      console_.hold();
      set_real_time(true);
      target_.release();
    }));
    return ExitStatus::done;
  }

 private:
  void open_sources(std::vector<PerfCounter> perf_counters) {
    annotations_ = make_annotation_source(ids_);
    perf_ = open_perf_source(*kernel_, board_, wishes_, std::move(perf_counters), target_.pids(), ids_);
    PolledOptions options{.cpus = board_.cpus, .name_processes = !perf_->works()};
    if (wishes_.scope != Scope::system) options.profiled_pids = target_.pids();
    if (!perf_->works()) add_process_times();
    polled_ = open_polled_source(resolved_, options, ids_);
    for (const Source* source : std::initializer_list<Source*>{perf_.get(), polled_.get(), annotations_.get()}) {
      std::ranges::move(source->counters(), std::back_inserter(counters_));
      std::ranges::move(source->notices(), std::back_inserter(notices_));
    }
  }

  void add_process_times() {
    const xml::CounterRequest request{.counter = "process_cpu"};
    ResolvedCounter times = cpudb::resolve(database_, {&request, 1}, board_.clusters).counters.front();
    const auto is_same = [&](const ResolvedCounter& counter) { return counter.info.name == times.info.name; };
    if (std::ranges::none_of(resolved_, is_same)) resolved_.push_back(std::move(times));
  }

  bool report_shortfalls() {
    if (settings_.debug) {
      for (const std::string& line : perf_->explain()) console_.say("debug: " + line);
    }
    for (const Notice& notice : notices_) console_.say(notice);
    const bool missing = console_.say_missing(counters_);
    return std::ranges::any_of(notices_, &Notice::shortfall) || missing;
  }

  Description describe(const std::string& command_line) const {
    const KernelIdentity& identity = board_.identity;
    return {.recorder = "gatord " APDKIT_VERSION,
            .title = settings_.session.title,
            .host_name = identity.host_name,
            .board_model = board_.model,
            .kernel_release = identity.release,
            .machine = identity.machine,
            .command_line = command_line,
            .system_wide = wishes_.scope == Scope::system,
            .call_stacks = wishes_.call_stacks,
            .sample_rate_hz = perf_->rate_hz(),
            .pointer_auth_mask = identity.pointer_auth_mask,
            .clusters = {board_.clusters.begin(), board_.clusters.end()},
            .facts = {{"memory", size_text(identity.memory_bytes)}}};
  }

  void begin_output(const std::string& command_line) {
    output_->begin(describe(command_line), counters_,
                   {{"session.xml", xml::session_text(settings_.session)},
                    {"configuration.xml", xml::configuration_text(configuration_)}});
    for (const Notice& notice : output_->take_notices()) console_.say(notice);
    for (const Notice& notice : notices_) output_->add(notice);
    perf_->prepare(*output_);
  }

  std::string place() const { return settings_.to_standard_output() ? "standard output" : output_->path(); }

  std::string end_conditions() const {
    std::vector<std::string> conditions;
    const xml::Session& session = settings_.session;
    if (settings_.has_program() && session.stop_with_command.value_or(true))
      conditions.emplace_back("the program exits");
    if (session.duration_ns != 0) conditions.push_back(duration_text(session.duration_ns) + " have passed");
    return conditions.empty() ? "Ctrl-C or SIGTERM" : join(conditions, " or ");
  }

  void finish(const Ending& ending) {
    set_real_time(false);  // copying the last binaries must not starve the board
    if (settings_.keep_log) output_->attach({"gator-log.txt", cat(console_.log(), ending.reason, "\n")});
    output_->finish(ending);
    console_.release();
    for (const Notice& notice : output_->take_notices()) console_.say(notice);
    target_.conclude(console_);
    console_.say(cat(ending.reason, ": ", progress_text(ending.end_ns, output_->progress())));
    console_.say(settings_.to_standard_output() ? "the capture has been sent"
                                                : cat(place(), " is complete; the card is safe to remove"));
  }

  const Settings& settings_;
  cpudb::Database& database_;
  xml::Configuration configuration_;
  Wishes wishes_;
  Console console_;
  Signals signals_;
  Target target_;  // before the kernel and the priority, so that the program inherits nothing of them
  std::unique_ptr<Kernel> kernel_;
  Board board_;
  std::vector<ResolvedCounter> resolved_;
  CounterIds ids_;
  std::vector<CounterInfo> counters_;
  std::vector<Notice> notices_;
  std::unique_ptr<CaptureOutput> output_;
  std::unique_ptr<Source> annotations_;
  std::unique_ptr<PerfSource> perf_;
  std::unique_ptr<Source> polled_;
};

}  // namespace

ExitStatus record(const Settings& settings, cpudb::Database& database, const std::string& command_line) {
  return Capture(settings, database).run(command_line);
}

}  // namespace apdkit::recorder
