#include "importer/query/amounts/pieces.hpp"

#include <algorithm>
#include <array>

#include "importer/query/amounts/running_times.hpp"
#include "importer/query/amounts/sampled_modes.hpp"
#include "importer/query/amounts/spread.hpp"

namespace apdkit::importer {
namespace {

bool state_counts_as(MeasureSource source, ThreadState state, bool idle) {
  if (idle) return source == MeasureSource::idle && state == ThreadState::running;
  switch (source) {
    case MeasureSource::running: return state == ThreadState::running;
    case MeasureSource::waiting: return state == ThreadState::runnable;
    case MeasureSource::blocked: return state == ThreadState::asleep || state == ThreadState::io_wait;
    case MeasureSource::off_cpu: return state != ThreadState::running;
    default: return false;
  }
}

class PieceFinder {
 public:
  PieceFinder(const Selection& selection, const Measure& measure, CpuMode mode, Pieces which, TimeNs bin_ns,
              const PieceVisitor& visit)
      : selection_(selection),
        profile_(selection.profile),
        samples_(selection.profile.samples),
        measure_(measure),
        which_(which),
        bin_ns_(selection.by_region() ? 0 : bin_ns),
        visit_(visit),
        mode_(mode),
        mode_by_samples_(mode != CpuMode::all && measure.terms_of(mode).empty()),
        takes_other_mode_(which == Pieces::without_samples && mode != CpuMode::all && !mode_by_samples_),
        takes_samples_(which != Pieces::without_samples || takes_other_mode_),
        follows_code_(measure.follows_code()) {
    for (const SampleContext& context : samples_.contexts) {
      const bool in_mode = context.in_kernel == (mode == CpuMode::kernel);
      const bool wanted = takes_other_mode_ ? !in_mode : in_mode || !mode_by_samples_;
      context_chosen_.push_back(wanted && selection.has_thread(context.thread) && selection.has_cpu(context.cpu));
    }
    const bool needs_times = bin_ns_ != one_bin_ns || !selection.text.empty();
    if (needs_times && measure.is_counter() && follows_code_ && !profile_.states.empty()) running_.emplace(profile_);
    merged_.resize(context_chosen_.size());
    process_chosen_.assign(profile_.processes.size(), 1);
    for (ThreadIndex thread = 0; thread < profile_.threads.size(); ++thread) {
      if (!selection.has_thread(thread)) process_chosen_[profile_.threads[thread].process] = 0;
    }
  }

  void run() {
    if (measure_.source == MeasureSource::samples) {
      add_samples();
    } else if (measure_.is_time()) {
      add_states();
    }
    for (const Term& term : measure_.terms_of(mode_by_samples_ ? CpuMode::all : mode_)) {
      const Counter& counter = profile_.counters[term.counter];
      add_counts_at_samples(counter, term.factor);
      add_readings(counter, term.factor);
    }
    flush();
  }

 private:
  void add_samples() {
    if (!takes_samples_) return;
    const std::vector<uint8_t> counts_one = contexts_of(profile_, measure_.triggers);
    for (size_t row = selection_.first_row; row < selection_.end_row; ++row) {
      if (counts_one[samples_.context[row]]) add_at_sample(row, 0, 1, no_cluster);
    }
    add_merged(no_cluster);
  }

  void add_counts_at_samples(const Counter& counter, double factor) {
    if (!takes_samples_) return;
    if (running_) running_->rewind();
    const bool has_spans = counter.info.kind == CounterKind::delta && !samples_.counted_ns.empty();
    // A later sample's counts may reach back into the selected time.
    const TimeNs last_ns = selection_.end_ns + (has_spans ? std::numeric_limits<uint32_t>::max() : 0);
    for (size_t row = selection_.first_row; row < counter.at_sample.size() && samples_.time_ns[row] <= last_ns; ++row) {
      if (counter.at_sample[row] == 0) continue;
      add_at_sample(row, has_spans ? samples_.counted_ns[row] : 0, counter.at_sample[row] * factor,
                    counter.info.cluster);
    }
    add_merged(counter.info.cluster);
  }

  [[gnu::always_inline]] void add_at_sample(size_t row, TimeNs span_ns, double value, int32_t cluster) {
    const uint32_t context = samples_.context[row];
    if (!context_chosen_[context]) return;
    const TimeNs time_ns = samples_.time_ns[row];
    if (running_ && span_ns > 0) {
      const SampleContext& own = samples_.contexts[context];
      if (add_while_running({time_ns - span_ns, time_ns, value, own.cpu, cluster, own.thread})) return;
    }
    if (time_ns - span_ns < bin_.begin_ns || time_ns >= bin_.end_ns) return add_apart(row, span_ns, value, cluster);
    if (merged_[context] == 0) merged_contexts_.push_back(context);
    merged_[context] += value;
  }

  // For a sample that does not lie wholly in the bin at hand. If it lies past that, its own bin is the next.
  [[gnu::noinline]] void add_apart(size_t row, TimeNs span_ns, double value, int32_t cluster) {
    const SampleContext& context = samples_.context_of(row);
    const TimeNs time_ns = samples_.time_ns[row];
    if (bin_ns_ > 0 && time_ns >= bin_.end_ns && time_ns >= selection_.begin_ns && time_ns < selection_.end_ns) {
      add_merged(cluster);
      bin_.begin_ns = time_ns - (time_ns - selection_.begin_ns) % bin_ns_;
      bin_.end_ns = std::min(bin_.begin_ns + bin_ns_, selection_.end_ns);
    }
    add({time_ns - span_ns, time_ns, value, context.cpu, cluster, context.thread});
  }

  // False, with nothing added, if its thread ran throughout or no one knows.
  bool add_while_running(const Piece& piece) {
    const auto stretches = running_->stretches_of(piece.thread, {piece.begin_ns, piece.end_ns});
    double ran_ns = 0;
    for (const TimeSpan& stretch : stretches) ran_ns += static_cast<double>(stretch.length_ns());
    for (const auto& [begin_ns, end_ns] : stretches) {
      add({begin_ns, end_ns, piece.value * static_cast<double>(end_ns - begin_ns) / ran_ns, piece.cpu, piece.cluster,
           piece.thread});
    }
    return !stretches.empty();
  }

  void add_merged(int32_t cluster) {
    for (const uint32_t index : merged_contexts_) {
      const SampleContext& context = samples_.contexts[index];
      add({bin_.begin_ns, bin_.end_ns, std::exchange(merged_[index], 0), context.cpu, cluster, context.thread});
    }
    merged_contexts_.clear();
    bin_ = {};
  }

  bool needs_spreading(const Counter& counter, const Reading& reading) const {
    if (which_ == Pieces::without_samples || mode_by_samples_) {
      if (belongs_to_samples(counter, reading)) return true;
    }
    const bool needs_thread = which_ == Pieces::with_threads || selection_.by_region() ||
                              (selection_.by_thread() && !has_whole_process(reading));
    return (needs_thread && !has_one_thread(reading)) || (selection_.by_cpu() && reading.cpu == no_cpu);
  }

  bool has_whole_process(const Reading& reading) const {
    return reading.whole_process && process_chosen_[profile_.threads[reading.thread].process];
  }

  void add_readings(const Counter& counter, double factor) {
    const auto wanted = [&](const Reading& reading) { return needs_spreading(counter, reading); };
    const bool may_spread = follows_code_ && (which_ != Pieces::all || !selection_.text.empty() || mode_by_samples_);
    const auto spread = may_spread ? Spread::make(profile_, measure_, counter, wanted) : nullptr;
    if (spread && takes_samples_) {
      for (size_t row = selection_.first_row; row < selection_.end_row; ++row) {
        const double share = spread->at(row);
        if (share != 0) add_at_sample(row, 0, share * factor, counter.info.cluster);
      }
      add_merged(counter.info.cluster);
    }
    if (running_) running_->rewind();
    for (size_t index = 0; index < counter.readings.size(); ++index) {
      const Reading& reading = counter.readings[index];
      if ((spread && spread->took(index)) || !selection_.has_cpu(reading.cpu)) continue;
      const ThreadIndex thread = follows_code_ && reading.whole_process ? no_index : reading.thread;
      if (!selection_.has_thread(thread) && !has_whole_process(reading)) continue;
      const Piece piece{reading.begin_ns, reading.end_ns,       reading.value * factor * mode_share(thread),
                        reading.cpu,      counter.info.cluster, thread};
      if (!running_ || thread == no_index || !add_while_running(piece)) add(piece);
    }
  }

  void add_states() {
    for (const StateSpan& span : profile_.states) {
      if (!state_counts_as(measure_.source, span.state, profile_.threads[span.thread].idle())) continue;
      if (!selection_.has_thread(span.thread) || !selection_.has_cpu(span.cpu)) continue;
      const TimeSpans* const in_mode = mode_by_samples_ ? modes().spans(span.thread) : nullptr;
      if (in_mode == nullptr) {
        add_state(span, {span.begin_ns, span.end_ns}, mode_share(span.thread));
        continue;
      }
      for (const TimeSpan& part : touching(*in_mode, {span.begin_ns, span.end_ns})) {
        add_state(span, {std::max(part.begin_ns, span.begin_ns), std::min(part.end_ns, span.end_ns)}, 1);
      }
    }
  }

  void add_state(const StateSpan& state, TimeSpan part, double share) {
    const double seconds = static_cast<double>(part.length_ns()) / second_ns;
    add({part.begin_ns, part.end_ns, seconds * share, state.cpu, no_cluster, state.thread, state.stack});
  }

  const SampledModes& modes() { return modes_ ? *modes_ : modes_.emplace(selection_, mode_); }
  double mode_share(ThreadIndex thread) { return mode_by_samples_ ? modes().share(thread) : 1; }

  void add(Piece piece) {
    piece.begin_ns = std::min(std::max(piece.begin_ns, profile_.ending.begin_ns), piece.end_ns);
    if (piece.cluster == no_cluster) piece.cluster = selection_.cluster_of(piece.cpu);
    if (!selection_.by_region()) {
      const bool inside = piece.begin_ns == piece.end_ns
                              ? selection_.has_time(piece.end_ns)
                              : piece.begin_ns < selection_.end_ns && piece.end_ns > selection_.begin_ns;
      if (inside) add_part(piece, {selection_.begin_ns, selection_.end_ns});
    } else if (!follows_code_ || piece.thread != no_index) {
      const TimeSpans& regions = follows_code_ ? selection_.regions_by_thread[piece.thread] : selection_.regions;
      for (const TimeSpan& region : touching(regions, {piece.begin_ns, piece.end_ns})) add_part(piece, region);
    }
  }

  void add_part(const Piece& piece, TimeSpan within) {
    Piece& part = batch_[batch_size_++] = piece;
    if (piece.begin_ns < within.begin_ns || piece.end_ns > within.end_ns) {
      if (!measure_.is_level()) part.value = piece.part_in(within);
      part.begin_ns = std::max(piece.begin_ns, within.begin_ns);
      part.end_ns = std::min(piece.end_ns, within.end_ns);
    }
    if (batch_size_ == batch_.size()) flush();
  }

  void flush() { visit_(std::span(batch_).first(std::exchange(batch_size_, 0))); }

  const Selection& selection_;
  const Profile& profile_;
  const Samples& samples_;
  const Measure& measure_;
  const Pieces which_;
  const TimeNs bin_ns_;  // 0 keeps every sample apart
  const PieceVisitor& visit_;
  const CpuMode mode_;
  const bool mode_by_samples_;   // the mode was not counted apart, so the samples' own modes stand in
  const bool takes_other_mode_;  // what the mode's own counter read at a sample of the other is no sample's weight
  const bool takes_samples_;
  const bool follows_code_;
  std::vector<uint8_t> context_chosen_;
  std::vector<uint8_t> process_chosen_;
  std::optional<SampledModes> modes_;
  std::optional<RunningTimes> running_;
  TimeSpan bin_;                // in which samples are being merged
  std::vector<double> merged_;  // by context
  std::vector<uint32_t> merged_contexts_;
  std::array<Piece, 256> batch_;
  size_t batch_size_ = 0;
};

}  // namespace

void for_each_piece(const Selection& selection, const Measure& measure, CpuMode mode, Pieces which,
                    const PieceVisitor& visit) {
  for_each_binned_piece(selection, measure, mode, which, 0, visit);
}

void for_each_binned_piece(const Selection& selection, const Measure& measure, CpuMode mode, Pieces which,
                           TimeNs bin_ns, const PieceVisitor& visit) {
  if (selection.has_figures(measure)) PieceFinder(selection, measure, mode, which, bin_ns, visit).run();
}

}  // namespace apdkit::importer
