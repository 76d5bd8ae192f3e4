#include "importer/read/perf_data/reader.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/read/kernel/time_order.hpp"
#include "importer/read/perf_data/describe.hpp"
#include "importer/read/perf_data/host_files.hpp"
#include "importer/read/perf_data/input.hpp"

namespace apdkit::importer::perf_data {
namespace {

constexpr size_t max_waiting_runs = 1 << 18;

std::string_view unused_kind(uint32_t type) {
  if (type >= record_auxtrace_info && type <= record_auxtrace_error) return "hardware trace";
  if (type >= record_stat_config && type <= record_stat_round) return "counts of perf stat";
  return "perf records of other kinds";
}

class Reader final : public RecordTaker {
 public:
  Reader(const Request& request, RecordSink& sink)
      : request_(request),
        sink_(sink),
        host_files_(header_, request, sink),
        order_(header_.events, [this](perf::Record record, uint64_t time, Cpu) { deliver(record, time); }) {}

  void add_pipe(int fd) { streams_.emplace_back(fd, *this); }

  void add_files(const std::vector<Blob>& files) {
    for (const Blob& blob : files) {
      const auto file = std::make_shared<MappedFile>(blob);
      const ByteSpan records = streams_.empty() ? find_records(blob.bytes) : blob.bytes;
      streams_.emplace_back(file, records, files.size(), *this);
      total_bytes_ += records.size();
    }
  }

  // Of several files, the one that is furthest behind in time is read next.
  void run() {
    several_streams_ = streams_.size() > 1;
    uint64_t bytes_read = 0;
    while (!streams_.empty()) {
      const auto stream = std::ranges::min_element(streams_, {}, &Stream::time);
      current_ = &*stream;
      const uint64_t before = stream->input.bytes_read();
      const bool more = stream->input.read_some();
      bytes_read += stream->input.bytes_read() - before;
      if (!more) {
        met_read_error_ = met_read_error_ || stream->input.met_read_error();
        cut_ = cut_ || stream->input.cut();
        missing_bytes_ += stream->input.cut_bytes();
        streams_.erase(stream);
      }
      if (order_.runs() > max_waiting_runs) relieve();
      if (request_.progress && total_bytes_ != 0) request_.progress(double(bytes_read) / double(total_bytes_));
    }
    order_.deliver_all();
    finish();
  }

  void take(perf::Record record, const std::shared_ptr<RecordStorage>& storage) override {
    if (record.type() < record_attr) {
      if (!translator_ && !record.is_sample()) look_for_machine(record);
      current_->time = std::max(current_->time, order_.push(record, storage));
    } else if (record.type() == record_finished_round) {
      finish_round();
    } else if (!header_.take_record(record)) {
      tally_.add(unused_kind(record.type()), now_ns(), now_ns(), 1, LossKind::skipped);
    }
  }

  void take_tracing_data(ByteSpan data) override { header_.take_tracing_data(data); }

  void take_damage(uint64_t bytes) override {
    if (damage_.empty() || damage_.back().time != current_->time) damage_.push_back({current_->time});
    damage_.back().bytes += bytes;
  }

  void relieve() override { order_.deliver_earlier_half(); }

 private:
  struct Stream {
    explicit Stream(auto&&... arguments) : input(arguments...) {}
    Input input;
    uint64_t time = 0;  // the latest that it has given
  };

  struct Damage {
    uint64_t time = 0;  // the latest before it
    uint64_t bytes = 0;
  };

  ByteSpan find_records(ByteSpan file) {
    if (is_pipe_header(file)) return file.subspan(pipe_header_bytes);
    const DataSection data = read_header(file, request_.name, header_);
    cut_ = !data.closed;
    missing_bytes_ = data.missing_bytes;
    return data.records;
  }

  void look_for_machine(perf::Record record) {
    const KernelEvent* event = header_.events.of(record).event;
    if (!header_.machine.empty() || event == nullptr) return;
    const perf::SideRecord decoded = perf::decode_side_record(event->layout, record, 0);
    if (const auto* user = std::get_if<Mapping>(&decoded)) header_.machine = machine_by_mapping(*user, false);
    if (const auto* kernel = std::get_if<perf::KernelMapping>(&decoded)) {
      header_.machine = machine_by_mapping(kernel->mapping, true);
    }
  }

  // In each round perf empties every ring, so all that is older than the round before has come.
  void finish_round() {
    if (several_streams_) return;
    const uint64_t settled_time = std::exchange(round_time_, order_.latest_time());
    if (settled_time != 0) order_.deliver_until(settled_time);
  }

  // Put off until the first record is due, since in pipe mode the header comes in records.
  Translator& begin() {
    if (header_.events.all().empty()) {
      throw Error(cat(request_.name, ": this perf.data ends before it describes any event; record again"));
    }
    const Described described = describe(header_);
    sink_.add(described.description);
    for (const CounterInfo& counter : described.counters) sink_.add(counter);
    for (const Notice& notice : described.notices) sink_.add(notice);
    return translator_.emplace(header_.events, described.description, host_files_, sink_);
  }

  TimeNs capture_time(uint64_t time) const { return perf::capture_time_ns(time, start_time_); }
  TimeNs now_ns() const { return translator_ ? translator_->now_ns() : 0; }

  void deliver(perf::Record record, uint64_t time) {
    Translator& translator = translator_ ? *translator_ : begin();
    if (start_time_ == 0) start_time_ = time;
    if (!damage_.empty()) deliver_damage(time);
    translator.translate(record, capture_time(time));
    if (!in_kernel_yet_ && !translator.kernel_addresses().empty()) {
      in_kernel_yet_ = true;
      host_files_.start_loading_kernel_symbols();
    }
  }

  void deliver_damage(uint64_t until) {
    for (; !damage_.empty() && damage_.front().time < until; damage_.pop_front()) {
      const TimeNs end_ns = until == UINT64_MAX ? now_ns() : capture_time(until);
      sink_.add(Loss{now_ns(), end_ns, no_cpu, LossKind::data, damage_.front().bytes, "the file is damaged"});
    }
  }

  void finish() {
    Translator& translator = translator_ ? *translator_ : begin();
    deliver_damage(UINT64_MAX);
    translator.finish();
    if (missing_bytes_ != 0)
      tally_.add("the end of the file is missing", now_ns(), now_ns(), missing_bytes_, LossKind::data);
    tally_.flush(sink_);
    if (met_read_error_) sink_.add(read_error_notice(request_.name));
    host_files_.deliver_kernel_symbols(translator.kernel_addresses());
    sink_.add(Ending{.end_ns = now_ns(),
                     .complete = !cut_,
                     .reason = cut_ ? "perf was killed, or the file was cut short" : "perf ended"});
  }

  const Request& request_;
  RecordSink& sink_;
  Header header_;
  HostFiles host_files_;
  TimeOrder order_;
  std::optional<Translator> translator_;
  LossTally tally_;

  std::list<Stream> streams_;
  Stream* current_ = nullptr;
  bool several_streams_ = false;
  std::deque<Damage> damage_;
  uint64_t total_bytes_ = 0;
  uint64_t missing_bytes_ = 0;
  bool cut_ = false;
  bool met_read_error_ = false;

  uint64_t start_time_ = 0;
  uint64_t round_time_ = 0;
  bool in_kernel_yet_ = false;
};

}  // namespace

void read_files(const std::vector<Blob>& files, const Request& request, RecordSink& sink) {
  Reader reader(request, sink);
  reader.add_files(files);
  reader.run();
}

void read_pipe(int fd, const Request& request, RecordSink& sink) {
  Reader reader(request, sink);
  reader.add_pipe(fd);
  reader.run();
}

}  // namespace apdkit::importer::perf_data
