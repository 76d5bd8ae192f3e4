#include "importer/read/apc/reader.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cpu-db/database/built_in_database.hpp"
#include "formats/annotate/decoder.hpp"
#include "formats/stream/mapped_path.hpp"
#include "importer/read/apc/counters.hpp"
#include "importer/read/apc/describe.hpp"
#include "importer/read/apc/rings.hpp"
#include "importer/read/kernel/event_names.hpp"

namespace apdkit::importer::apc {
namespace {

constexpr uint64_t first_perf_protocol = 200;  // gator 5 counted from 16 to 23, then from 231

bool is_data_file(std::string_view name) {
  return name.size() == first_data_file.size() && name.find_first_not_of("0123456789") == std::string_view::npos;
}

class ApcReader final : public Translator::Owner {
 public:
  ApcReader(const std::string& folder, RecordSink& sink) : folder_(folder), names_(list_folder(folder)), sink_(sink) {}

  void run(const std::function<void(double)>& progress) {
    load();
    refuse_unreadable();
    Description description = describe(frames_, captured_, database_);
    Counters counters(frames_, captured_, folder_, database_, description, ids_);
    sink_.add(description);
    counters.define(sink_);
    deliver_start();

    Translator translator(frames_.events, description, *this, sink_);
    deliver_perf_records(translator, progress);
    const TimeNs end_ns = std::max(translator.now_ns(), counters.deliver_polled(sink_));
    deliver_annotations();
    deliver_kernel_symbols(translator.kernel_addresses());
    counters.finish(translator, sink_);
    finish(end_ns);
  }

  // gatord copies each <image> of its session.xml into the capture, under its base name.
  void complete(Mapping& mapping, uint64_t) override {
    const std::string name(base_name(without_deleted_mark(mapping.file.path)));
    if (!std::ranges::binary_search(names_, name) || !stored_.insert(mapping.file).second) return;
    sink_.add(StoredImage{mapping.file, [path = cat(folder_, '/', name)] { return map_file(path); }});
  }

 private:
  void load() {
    for (const std::string& name : names_) {
      if (!is_data_file(name)) continue;
      const std::string path = cat(folder_, '/', name);
      const auto mapping = map_file(path);
      if (!mapping) throw errno_error(path);
      scan_frames(files_.emplace_back(*mapping), frames_);
    }
    if (!std::ranges::binary_search(names_, "captured.xml")) return;
    try {
      captured_ = read_captured(folder_ + "/captured.xml");
    } catch (const Error& error) {
      captured_problem_ = error.what();
    }
  }

  void refuse_unreadable() const {
    const bool old = captured_ && captured_->protocol != 0 && captured_->protocol < first_perf_protocol;
    const bool of_perf = captured_ ? captured_->source == "Perf" : !frames_.perf_blocks.empty();
    if (!of_perf && (old || frames_.has_module_frames)) {
      throw Error(cat(folder_, " was recorded through Arm's kernel module, gator.ko, whose captures apdkit does not ",
                      "read; record again with apdkit's gatord, which needs no module"));
    }
    if (old) {
      throw Error(cat(folder_, " was recorded by gator 5 (protocol ", captured_->protocol, "), and apdkit reads the ",
                      "captures of gatord 6 to 9; record again with apdkit's gatord"));
    }
    if (frames_.text_mode_damage) {
      throw Error(cat(folder_, '/', first_data_file, " has had its line ends changed, as by FTP in text mode or by ",
                      "version control; copy it again as a binary file"));
    }
    if (!frames_.summary && frames_.perf_blocks.empty() && frames_.counters.empty()) {
      throw Error(cat(folder_, '/', first_data_file, " holds no frames of Arm's gatord, which was killed before it ",
                      "wrote any, or the file is damaged; copy it again, or record again"));
    }
  }

  void deliver_start() {
    if (frames_.summary) sink_.add(ClockPair{0, frames_.summary->realtime_ns, frames_.summary->boottime_ns});
    for (const ThreadName& thread : frames_.threads) sink_.add(thread);
    for (const auto& [pid, text] : frames_.maps) {
      for (Mapping& mapping : perf::parse_maps(text, pid, 0)) {
        complete(mapping, 0);
        sink_.add(mapping);
      }
    }
    for (const CpuState& state : frames_.cpu_states) {
      if (state.cpu != no_cpu) sink_.add(state);
    }
  }

  void deliver_perf_records(Translator& translator, const std::function<void(double)>& progress) {
    const bool one_clock = frames_.summary && frames_.summary->attributes.contains("nosync");
    std::optional<uint64_t> start = one_clock ? frames_.summary->start_clock_ns : start_on_perf_clock(frames_);
    if (!start && !frames_.perf_blocks.empty()) {
      sink_.add(Notice{false,
                       "The capture does not tie perf's clock to that of its polled counters and annotations, "
                       "so they may be out of step with the samples."});
    }
    TimeOrder order(frames_.events, [&](perf::Record record, uint64_t time, Cpu cpu) {
      if (!start && time != 0) start = time;
      translator.translate(record, perf::capture_time_ns(time, start.value_or(0)), cpu);
    });
    merge_rings(frames_, order, progress);
    translator.finish();
  }

  void deliver_annotations() {
    if (!frames_.summary)
      return frames_.tally.add("the summary, which dates annotations, is missing", 0, 0, 0, LossKind::data);
    annotate::Decoder decoder(ids_, frames_.summary->start_clock_ns);
    std::map<int64_t, annotate::Stream> streams;
    for (const Piece& piece : frames_.externals) {
      ByteReader reader(piece.bytes);
      if (const int64_t id = reader.sleb(); id != -1) {
        streams.try_emplace(id, decoder).first->second.feed(reader.rest(), sink_);
      } else if (const auto closed = streams.extract(reader.sleb())) {
        closed.mapped().finish();
      }
      piece.file->was_read_again(piece.bytes);
    }
    for (auto& [id, stream] : streams) stream.finish();
    decoder.finish(sink_);
  }

  void deliver_kernel_symbols(const KernelAddresses& addresses) {
    if (addresses.empty()) return;
    KernelSymbols& symbols = frames_.kernel_symbols;
    symbols.finish();
    const auto start = symbols.address_of("_stext");
    const auto end = start ? symbols.address_of("_etext") : std::nullopt;
    if (end > start) sink_.add(KernelImage{"", frames_.kernel_build_id, *start, *end - *start, "_stext"});
    symbols.deliver(addresses, 0, {}, sink_);
  }

  void finish(TimeNs end_ns) {
    if (!captured_problem_.empty()) {
      sink_.add(Notice{true, cat("Some counters have no names: ", captured_problem_), "Copy the capture again."});
    }
    if (frames_.events.all().empty()) {
      sink_.add(Notice{true, "Arm's gatord could not use perf, and only polled /proc: there are no samples.",
                       "Record again as root, or lower kernel.perf_event_paranoid."});
    }
    if (frames_.cut_bytes != 0) {
      frames_.tally.add("the last frame is cut short", end_ns, end_ns, frames_.cut_bytes, LossKind::data);
    }
    frames_.tally.flush(sink_);
    if (frames_.met_read_error) sink_.add(read_error_notice(folder_));
    const bool closed = captured_ || !captured_problem_.empty();
    const char* reason = !closed                  ? "gatord was killed before it wrote captured.xml"
                         : frames_.cut_bytes != 0 ? "the data file is cut short"
                                                  : "gatord ended";
    sink_.add(Ending{.end_ns = end_ns, .complete = closed && frames_.cut_bytes == 0, .reason = reason});
  }

  std::string folder_;
  std::vector<std::string> names_;  // of the files in it, sorted
  RecordSink& sink_;
  const cpudb::Database& database_ = cpudb::built_in_database();
  std::deque<MappedFile> files_;
  Frames frames_;
  std::optional<Captured> captured_;
  std::string captured_problem_;
  CounterIds ids_;
  std::set<FileKey> stored_;
};

}  // namespace

void read(const std::string& folder, RecordSink& sink, const std::function<void(double)>& progress) {
  ApcReader(folder, sink).run(progress);
}

}  // namespace apdkit::importer::apc
