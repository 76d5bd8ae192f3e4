#include <map>

#include "base/text.hpp"
#include "importer/export/perfetto_trace.hpp"
#include "importer/query/amounts/pieces.hpp"
#include "importer/query/amounts/series.hpp"
#include "importer/query/filter/gaps.hpp"
#include "importer/query/filter/notes.hpp"

namespace apdkit::importer::perfetto {
namespace {

constexpr size_t most_counter_bins = 10000;

class Tracks {
 public:
  Tracks(Analysis& analysis, Trace& out)
      : analysis_(analysis), selection_(analysis.selection), profile_(analysis.profile), out_(out) {}

  void add_quality() {
    const uint64_t quality = out_.add_track(std::string(first_track_name));
    for (const QualityLine& line : analysis_.quality())
      add_event(selection_.begin_ns, quality, event::instant, line.text);
    const TimeSpans lost = lost_spans(selection_, no_cpu);
    for (const TimeSpan& span : touching(lost, {selection_.begin_ns, selection_.end_ns})) {
      add_event(span.begin_ns, quality, event::slice_begin, "Samples or data lost");
      add_event(span.end_ns, quality, event::slice_end);
    }
  }

  void add_counters() {
    const Bins bins(selection_, round_interval_ns(selection_, most_counter_bins));
    for (const Measure& measure : selection_.measures) {
      if (!measure.is_counter() || !selection_.has_figures(measure)) continue;
      measure.is_level() ? add_levels(measure) : add_rates(measure, bins);
    }
  }

  void add_notes() {
    for (const Note& note : profile_.notes.all) {
      if (!selection_.has_note(note)) continue;
      const TimeSpan span = selection_.span_of(note);
      Layer& layer = layer_for(note, span);
      add_event(span.begin_ns, layer.track, takes_time(note) ? event::slice_begin : event::instant,
                profile_.notes.texts[note.text], kind_name(note));
      if (takes_time(note)) layer.open_until_ns.push_back(span.end_ns);
    }
    for (auto& [key, layers] : lanes_) {
      for (Layer& layer : layers) close_until(layer, selection_.end_ns);
    }
  }

 private:
  // Slices on one track must nest, so a lane has as many tracks as its overlaps need. The viewer merges them by name.
  struct Layer {
    uint64_t track = 0;
    std::vector<TimeNs> open_until_ns;
  };

  void add_event(TimeNs time_ns, uint64_t track, event::Type type, const std::string& name = {},
                 std::string_view category = {}) {
    out_.add(time_ns, packet::track_event, [&](Message& message) {
      message.add_enum(event::type, type);
      message.add_uint64(event::track_uuid, track);
      if (!category.empty()) message.add_string(event::categories, category.data(), category.size());
      if (!name.empty()) message.add_string(event::name, name);
    });
  }

  void add_value(TimeNs time_ns, uint64_t track, double value) {
    out_.add(time_ns, packet::track_event, [&](Message& message) {
      message.add_enum(event::type, event::counter);
      message.add_uint64(event::track_uuid, track);
      message.add_double(event::double_counter_value, value);
    });
  }

  uint64_t counter_track(const std::string& name, Cpu cpu, const std::string& unit, uint64_t parent) {
    return out_.add_track(cpu == no_cpu ? name : cat(name, " cpu", cpu), parent, [&](Message& message) {
      Message(message, track::counter).add_string(counter_track::unit_name, unit);
    });
  }

  void add_levels(const Measure& measure) {
    std::map<std::pair<Cpu, ThreadIndex>, uint64_t> tracks;
    for_each_piece(selection_, measure, selection_.mode, Pieces::all, [&](std::span<const Piece> pieces) {
      for (const Piece& piece : pieces) {
        uint64_t& track = tracks[{piece.cpu, piece.thread}];
        if (track == 0) {
          track = counter_track(measure.name, piece.cpu, measure.unit,
                                piece.thread == no_index ? 0 : process_track(piece.thread));
        }
        add_value(piece.begin_ns, track, piece.value);
      }
    });
  }

  void add_rates(const Measure& measure, const Bins& bins) {
    const auto add_series = [&](const std::vector<double>& values, Cpu cpu) {
      if (values.empty()) return;
      const uint64_t track = counter_track(measure.name, cpu, measure.unit + "/s", 0);
      for (size_t bin = 0; bin < bins.count; ++bin) {
        const TimeSpan span = bins.span(bin);
        const bool is_news = bin == 0 || values[bin] != 0 || values[bin - 1] != 0;
        if (!has_data(values[bin]) || !is_news || span.length_ns() == 0) continue;
        add_value(span.begin_ns, track, values[bin] * second_ns / static_cast<double>(span.length_ns()));
      }
    };
    const Series series = series_of(selection_, measure, analysis_.totals(measure), bins, selection_.cpus.size() > 1);
    add_series(series.values, no_cpu);
    for (size_t place = 0; place < series.by_cpu.size(); ++place)
      add_series(series.by_cpu[place], selection_.cpus[place]);
  }

  uint64_t process_track(ThreadIndex thread) {
    const Process& process = profile_.processes[profile_.threads[thread].process];
    uint64_t& known = process_tracks_[process.pid];
    if (known != 0 || process.pid <= 0) return known;
    return known = out_.add_track("", 0, [&](Message& message) {
      Message descriptor(message, track::process);
      descriptor.add_int32(process_track::pid, process.pid);
      descriptor.add_string(process_track::process_name, process.name);
    });
  }

  uint64_t thread_track(ThreadIndex index) {
    const Thread& thread = profile_.threads[index];
    const Pid pid = profile_.processes[thread.process].pid;
    uint64_t& known = thread_tracks_[thread.tid];
    if (known != 0 || thread.tid <= 0 || pid <= 0) return known;
    return known = out_.add_track("", 0, [&](Message& message) {
      Message descriptor(message, track::thread);
      descriptor.add_int32(thread_track::pid, pid);
      descriptor.add_int32(thread_track::tid, thread.tid);
      descriptor.add_string(thread_track::thread_name, thread.name);
    });
  }

  void close_until(Layer& layer, TimeNs time_ns) {
    for (auto& open = layer.open_until_ns; !open.empty() && open.back() <= time_ns; open.pop_back()) {
      add_event(open.back(), layer.track, event::slice_end);
    }
  }

  Layer& layer_for(const Note& note, TimeSpan span) {
    const bool of_process = note.kind == NoteKind::job || note.kind == NoteKind::activity;
    const uint64_t parent = of_process ? process_track(note.thread) : thread_track(note.thread);
    std::vector<Layer>& layers = lanes_[{parent, note.lane, note.kind}];
    for (Layer& layer : layers) {
      close_until(layer, span.begin_ns);
      if (layer.open_until_ns.empty() || span.end_ns <= layer.open_until_ns.back()) return layer;
    }
    const std::string& lane = profile_.notes.texts[note.lane];
    return layers.emplace_back(Layer{out_.add_track(lane.empty() ? std::string(kind_name(note)) : lane, parent)});
  }

  Analysis& analysis_;
  const Selection& selection_;
  const Profile& profile_;
  Trace& out_;
  std::map<Pid, uint64_t> process_tracks_;
  std::map<Pid, uint64_t> thread_tracks_;
  std::map<std::tuple<uint64_t, uint32_t, NoteKind>, std::vector<Layer>> lanes_;
};

}  // namespace

void add_tracks(Analysis& analysis, Trace& out) {
  Tracks tracks(analysis, out);
  tracks.add_quality();
  tracks.add_counters();
  tracks.add_notes();
}

}  // namespace apdkit::importer::perfetto
