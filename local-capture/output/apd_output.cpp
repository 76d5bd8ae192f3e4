#include "local-capture/output/apd_output.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/apd/layout.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/output/naming/collector.hpp"
#include "local-capture/output/records/carry_over.hpp"
#include "local-capture/output/records/preamble.hpp"
#include "local-capture/output/records/process_table.hpp"
#include "local-capture/output/records/shedding.hpp"
#include "local-capture/output/records/stack_filter.hpp"
#include "local-capture/output/records/standing_records.hpp"
#include "local-capture/output/storage/journal.hpp"

namespace apdkit::recorder {
namespace {

// Records come up to a quarter of a second late, and a sync takes its time: with this, under a second is at risk.
constexpr TimeNs chunk_interval_ns = 400 * millisecond_ns;
constexpr TimeNs tick_slack_ns = 50 * millisecond_ns;
constexpr const char* slow_card = "the card was too slow";

template <class Value>
std::span<const Value> at_most(std::span<const Value> values, size_t count) {
  return values.first(std::min(values.size(), count));
}

class ApdOutput final : public CaptureOutput {
 public:
  ApdOutput(OutputOptions options, std::unique_ptr<Medium> medium, uint32_t capture_id, uint64_t pool_bytes,
            std::vector<Notice> notices)
      : options_(std::move(options)),
        pool_bytes_(pool_bytes),
        medium_(std::move(medium)),
        writer_(*medium_),
        journal_(options_, capture_id, medium_->is_stream(), writer_),
        collector_(options_, *medium_, writer_, findings_) {
    for (Notice& notice : notices) findings_.tell(std::move(notice));
    if (options_.keeps_last()) carry_over_.emplace(processes_, standing_, encoder_);
  }

  const std::string& path() const override { return medium_->path(); }

  std::vector<Notice> take_notices() override {
    gather_notices();
    return std::exchange(unheard_, {});
  }

  void begin(const Description& description, const std::vector<CounterInfo>& counters,
             const std::vector<Document>& documents) override {
    filter_.set_pointer_auth_mask(description.pointer_auth_mask);
    preamble_.add(description);
    for (const CounterInfo& counter : counters) {
      preamble_.add(counter);
      shed_.define(counter);
      carry(counter);
    }
    preamble_.add(store({std::string(apd::captured_xml_name), apd::captured_xml(description, counters)}));
    for (const Document& document : documents) preamble_.add(store(document));
    journal_.write_catalogue(preamble_.payload());
    if (!options_.memory_buffer_bytes) {
      writer_.sync();
      writer_.start();
      writer_.drain();
    }
    collector_.start();
    collector_.request({});
    review();
  }

  std::optional<std::string> tick(TimeNs now_ns) override {
    date_of_start_ns_ = read_clock_ns(CLOCK_REALTIME) - now_ns;
    end_ns_ = std::max(end_ns_, now_ns);
    hand_over_needs();
    const TimeNs sync_interval_ns = options_.sync_interval_ns.value_or(chunk_interval_ns);
    const bool sync_due = now_ns - synced_ns_ >= sync_interval_ns - tick_slack_ns;
    // Chunks are written as often with a long interval: the kernel then has them if only gatord dies.
    if (sync_due || now_ns - flushed_ns_ >= chunk_interval_ns - tick_slack_ns) {
      flushed_ns_ = now_ns;
      if (!stopped_by_ && !options_.memory_buffer_bytes) flush();
    }
    if (sync_due && !options_.memory_buffer_bytes) {
      synced_ns_ = now_ns;
      writer_.sync();
    }
    review();
    if (!failure_.empty()) return failure_;
    return stopped_by_ ? std::optional<std::string>(stopped_by_) : std::nullopt;
  }

  OutputProgress progress() const override { return {samples_, lost_samples_, writer_.status().capture_bytes}; }

  bool stuck() const override { return medium_->stuck(); }
  void attach(Document document) override { attached_.push_back(std::move(document)); }

  void finish(const Ending& ending) override {
    end_ns_ = std::max(end_ns_, ending.end_ns);
    finishing_ = true;
    flush();
    writer_.sync();
    writer_.start();
    writer_.drain();
    TimeNs synced_ns = read_clock_ns();
    collector_.finish([&] {
      write_findings();
      if (read_clock_ns() - synced_ns < chunk_interval_ns) return;
      synced_ns = read_clock_ns();
      writer_.sync();  // large binaries take a while, and the power may fail now too
    });
    store_attached();
    write_findings();
    journal_.repeat_catalogue(true);
    encoder_.add(ending);
    journal_.write_data(encoder_.payload(), end_ns_);
    writer_.close();
    writer_.drain();
  }

  void add(const CounterInfo& counter) override {
    preamble_.add(counter);
    shed_.define(counter);
    carry(counter);
    findings_.put(counter);
  }
  void add(const Notice& notice) override {
    keep(notice);
    if (end_ns_ > 0) unheard_.push_back(notice);  // those from before the start have been said
  }

  void add(const ThreadName& name) override { change(name); }
  void add(const Fork& fork) override { change(fork); }
  void add(const Exit& exit) override {
    standing_.note(exit);
    change(exit);
  }
  void add(const Mapping& mapping) override { change(mapping); }
  void add(const MappingsLost& lost) override { change(lost); }
  void add(const CpuState& state) override { stand(state); }
  void add(const ClockPair& pair) override { stand(pair); }

  void add(const Loss& loss) override {
    if (loss.kind == LossKind::samples) lost_samples_ += loss.count;
    write(loss);
  }

  void add(const Sample& given) override {
    make_room(given.time_ns);
    if (pressure_ >= Pressure::samples) {
      lost_samples_ += !given.blocked;
      shed_.lose(given.blocked ? LossKind::records : LossKind::samples, given.time_ns, shed_cause());
      return fold(given);
    }
    write_folded_counts();
    Sample sample = given;
    sample.counts = at_most(given.counts, apd::max_record_counts);
    sample.kernel_chain = at_most(given.kernel_chain, apd::max_chain_frames);
    sample.user_chain = at_most(given.user_chain, apd::max_chain_frames);
    if (pressure_ == Pressure::stacks) shed_stack(sample);
    write_sample(sample);
    samples_ += !sample.blocked;
    if (sample.counts.size() == given.counts.size()) return;
    write_counts({given.time_ns, given.counted_ns, given.cpu, given.task, given.counts.subspan(sample.counts.size())});
  }

  void add(const Counts& counts) override {
    make_room(0);
    // Readings of the board come at a steady, low rate; a thread's come as often as it is switched.
    if (pressure_ == Pressure::readings || (pressure_ == Pressure::samples && counts.task.tid != no_pid)) {
      return fold(counts);
    }
    if (pressure_ < Pressure::samples || folded_readings_) write_folded_counts();
    write_counts(counts);
  }

  void add(const StateChange& state) override {
    make_room(state.time_ns);
    if (pressure_ >= Pressure::samples) return shed_.lose(LossKind::records, state.time_ns, shed_cause());
    processes_.introduce(state.task);
    put(state);
  }

  void add(const Annotation& annotation) override {
    make_room(0);
    const uint64_t bytes = annotation.text.size() + annotation.data.size();
    if (bytes > 16 * kib) end_chunk();  // which also brings the room up to date
    const bool too_large = bytes > 16 * kib && (bytes > std::min(room_bytes_, pool_bytes_ / 2) ||
                                                bytes > apd::max_payload_bytes - 256 * kib);
    if (too_large || stopped_by_ != nullptr) {
      return shed_.lose(LossKind::annotations, annotation.time_ns, too_large ? "too large to store" : shed_cause());
    }
    processes_.introduce(annotation.task);
    const bool is_new_name = standing_.note(annotation);
    const Kept kept = annotations_.judge(annotation, pressure_ >= Pressure::samples && !is_new_name);
    if (kept == Kept::whole) return put(annotation);
    shed_.lose(LossKind::annotations, annotation.time_ns, slow_card);
    if (kept == Kept::end_of_text) {
      put(Annotation{annotation.time_ns, annotation.task, AnnotationKind::text, 0, annotation.id});
    }
  }

 private:
  apd::StoredFile store(const Document& document) {
    const ByteSpan bytes = as_bytes(document.text);
    apd::StoredFile entry{++last_document_, document.name, bytes.size(), apd::crc32_of(bytes)};
    const std::unique_ptr<MediumFile> file = medium_->create_file(document.name);
    file->append(bytes);
    file->finish(entry);
    writer_.count_file(bytes.size());
    return entry;
  }

  // The capture matters more than these, so a card with no room for them is no failure.
  void store_attached() {
    try {
      for (const Document& document : attached_) findings_.put(store(document));
    } catch (const Error& error) {
      findings_.tell({true, error.what()});
    }
  }

  // No sample follows once recording has stopped, so nothing needs these then.
  void change(const auto& record) {
    make_room(record.time_ns);
    if (stopped_by_) return;
    processes_.add(record);
    carry(record);
  }

  void carry(const auto& record) {
    if (carry_over_) carry_over_->note(record);
  }

  void put(const auto& record) {
    encoder_.add(record);
    carry(record);
  }

  void write(const auto& record) {
    make_room(0);
    put(record);
  }

  void stand(const auto& record) {
    write(record);
    standing_.note(record);
  }

  void write_counts(Counts counts) {
    for (std::span<const Count> rest = counts.counts; !rest.empty(); rest = rest.subspan(counts.counts.size())) {
      if (encoder_.full()) end_chunk();
      counts.counts = at_most(rest, apd::max_record_counts);
      processes_.introduce(counts.task);
      put(counts);
    }
  }

  void write_sample(Sample& sample) {
    const AddressSpace& space = processes_.introduce_with_mappings(sample.task);
    for (const uint64_t address : sample.kernel_chain) {
      // A caller is named by its call, which may be the last instruction of its function.
      files_.use_kernel(&address == sample.kernel_chain.data() ? address : address - 1);
    }
    if (sample.in_kernel) {
      files_.use_kernel(sample.ip);
    } else if (sample.user == nullptr || sample.ip != sample.user->pc()) {
      filter_.filter({&sample.ip, 1}, sample.task.pid, space);
    }
    sample.user_chain = filter_.filter(sample.user_chain, sample.task.pid, space);
    encoder_.add(sample, sample.user != nullptr ? &filter_.filter(*sample.user, sample.task, space) : nullptr);
  }

  void shed_stack(Sample& sample) {
    if (sample.user == nullptr && sample.kernel_chain.size() + sample.user_chain.size() <= 1) return;
    shed_.lose(LossKind::stacks, sample.time_ns, slow_card);
    sample.user = nullptr;
    sample.kernel_chain = sample.user_chain = {};
  }

  const char* shed_cause() const { return stopped_by_ != nullptr ? stopped_by_ : slow_card; }

  void fold(const auto& record) {
    shed_.fold(record);
    folded_readings_ |= record.task.tid == no_pid;
    if (shed_.crowded()) write_folded_counts();
  }

  void write_folded_counts() {
    if (!shed_.has_counts()) return;
    folded_readings_ = false;
    shed_.take_counts([this](const Counts& counts) { write_counts(counts); });
    if (encoder_.full()) end_chunk();
  }

  void make_room(TimeNs time_ns) {
    if (encoder_.full() || (encoder_.payload().size() >= room_bytes_ && !stopped_by_)) end_chunk();
    end_ns_ = std::max(end_ns_, time_ns);
  }

  // Writes all that is known, even if that is only that time has passed.
  void flush() {
    // While the card is behind, sums cover longer spans, and so take less of it.
    constexpr TimeNs folding_ns = 2 * second_ns;
    if (finishing_ || pressure_ < Pressure::samples || end_ns_ - folded_ns_ >= folding_ns) {
      folded_ns_ = end_ns_;
      write_folded_counts();
    }
    end_chunk();
  }

  void end_chunk() {
    for (const Loss& loss : shed_.take_losses()) put(loss);
    hand_over_needs();
    write_findings();
    journal_.write_data(encoder_.payload(), end_ns_);
    encoder_.start_next_chunk();
    // What is carried over may fill a chunk, and must not start one segment after another.
    const bool starts_segment =
        !std::exchange(carried_a_chunk_, false) && journal_.segment_is_full() && !finishing_ && !stopped_by_;
    if (starts_segment) start_segment();
    const bool kept_less = journal_.kept_less_than_asked();
    journal_.prune();
    if (journal_.kept_less_than_asked() && !kept_less) {
      findings_.tell({true, "There is no room for all that --keep-last asks for; the latest data is kept."});
    }
    processes_.start_chunk(journal_.segment(), journal_.next_data_sequence());
    if (starts_segment && carry_over_) write_carry_over();
    review();
  }

  void write_carry_over() {
    carry_over_->start_segment();
    carried_a_chunk_ = encoder_.full();
    if (!carry_over_->overflowed() || std::exchange(told_of_overflow_, true)) return;
    findings_.tell(
        {true, "Some levels, waits or annotations from before the kept part are missing: too many were open."});
  }

  void start_segment() {
    journal_.start_next_segment();
    journal_.write_catalogue(preamble_.payload());
    standing_.start_segment();
    files_.start_segment(journal_.segment());
    filter_.forget_stacks();
    collector_.request({.segment = journal_.segment(), .first_kept_segment = journal_.first_kept_segment()});
  }

  void hand_over_needs() {
    Needs needs = files_.take_needs();
    if (needs.empty()) return;
    needs.first_kept_segment = journal_.first_kept_segment();
    // Before the first tick, the latest record's time stands in for now.
    needs.date_of_start_ns = date_of_start_ns_.value_or(read_clock_ns(CLOCK_REALTIME) - end_ns_);
    collector_.request(std::move(needs));
  }

  void keep(const Notice& notice) {
    preamble_.add(notice);
    findings_.put(notice);
  }

  void gather_notices() {
    for (Notice& notice : findings_.take_notices()) {
      keep(notice);
      unheard_.push_back(std::move(notice));
    }
  }

  void write_findings() {
    gather_notices();
    journal_.write_catalogue(findings_.take_records().bytes());
  }

  // Decides, from how the card is doing, what is written until the next look.
  void review() {
    constexpr int64_t least_useful_bytes = 4 * kib;
    const WriterStatus status = writer_.status();
    const Room room = room_left(options_, status);
    failure_ = status.failure;
    room_bytes_ = std::max<int64_t>(room.bytes, 0);
    if (!stopped_by_) {
      if (room.bytes < least_useful_bytes) stopped_by_ = room.limit;
      if (!failure_.empty()) stopped_by_ = "the card failed";
      if (status.backlog_bytes > pool_bytes_ && !options_.memory_buffer_bytes) {
        stopped_by_ = "the card is too slow even for the mappings and counters";
      }
    }
    const Pressure wanted = options_.memory_buffer_bytes ? Pressure::none : pressure_of(status, pool_bytes_);
    if (pressure_ == Pressure::none) pressed_ns_ = end_ns_;
    // However late a slow card is found out, stacks go first for as long as the pool allows.
    const bool stacks_first = end_ns_ - pressed_ns_ < second_ns && status.backlog_bytes < pool_bytes_ / 2;
    pressure_ = stopped_by_ ? Pressure::readings : stacks_first ? std::min(wanted, Pressure::stacks) : wanted;
  }

  const OutputOptions options_;
  const uint64_t pool_bytes_;
  const std::unique_ptr<Medium> medium_;
  ChunkWriter writer_;
  Journal journal_;
  Findings findings_;
  Collector collector_;
  Preamble preamble_;
  apd::DataEncoder encoder_;
  FileTable files_;
  ProcessTable processes_{files_, encoder_};
  StackFilter filter_{files_};
  StandingRecords standing_{encoder_};
  std::optional<CarryOver> carry_over_;  // only a flight recorder needs it
  ShedAccount shed_;
  AnnotationShedder annotations_;
  std::vector<Document> attached_;
  apd::FileNumber last_document_ = apd::no_file;
  std::vector<Notice> unheard_;

  Pressure pressure_ = Pressure::none;
  uint64_t room_bytes_ = UINT64_MAX;
  const char* stopped_by_ = nullptr;
  std::string failure_;
  bool folded_readings_ = false;
  bool carried_a_chunk_ = false;
  bool told_of_overflow_ = false;
  bool finishing_ = false;
  TimeNs end_ns_ = 0;  // the latest time seen
  TimeNs flushed_ns_ = 0;
  TimeNs synced_ns_ = 0;
  TimeNs folded_ns_ = 0;
  TimeNs pressed_ns_ = 0;  // when the pressure began
  std::optional<int64_t> date_of_start_ns_;
  uint64_t samples_ = 0;
  uint64_t lost_samples_ = 0;
};

}  // namespace

std::unique_ptr<CaptureOutput> make_output(const OutputOptions& options, std::unique_ptr<Medium> medium,
                                           uint32_t capture_id, uint64_t pool_bytes, std::vector<Notice> notices) {
  return std::make_unique<ApdOutput>(options, std::move(medium), capture_id, pool_bytes, std::move(notices));
}

}  // namespace apdkit::recorder
