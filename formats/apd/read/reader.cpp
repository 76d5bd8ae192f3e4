#include "formats/apd/read/reader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/apd/layout.hpp"
#include "formats/apd/read/data_reader.hpp"

namespace apdkit::apd {
namespace {

std::optional<uint64_t> declared_version(const FolderListing& folder) {
  const std::string* const path = folder.find(captured_xml_name);
  uint64_t bytes = 0;
  return path != nullptr && open_regular(*path, bytes) ? captured_xml_version(*path) : std::nullopt;
}

// captured.xml has no checksum of its own, so its version counts only where no chunk tells one.
void check_readable(const std::string& path, const ChunkIndex& chunks, const FolderListing* folder) {
  const uint64_t version = chunks.newest_version() != 0 || folder == nullptr ? chunks.newest_version()
                                                                             : declared_version(*folder).value_or(0);
  if (version > format_version) {
    throw Error(cat(path, ": this capture has format version ", version, ", and this apd reads up to version ",
                    format_version, "; use a newer apdkit"));
  }
  if (!chunks.empty()) return;
  if (!chunks.read_errors().empty()) throw Error(cat("cannot read ", *chunks.read_errors().begin()));
  throw Error(cat(path, ": the capture holds no intact data", folder != nullptr ? " in .seg files" : "",
                  "; copy all of it from the board again"));
}

// Reads the data lane in order, and accounts for the chunks that it lacks.
class Playback {
 public:
  Playback(ChunkIndex& chunks, Catalogue& catalogue, RecordSink& sink)
      : chunks_(chunks),
        sink_(sink),
        data_(catalogue, sink),
        first_kept_(catalogue.dropped_start().data_sequence),
        begin_ns_(catalogue.dropped_start().time_ns),
        intact_until_ns_(begin_ns_) {}

  void run(const std::function<void(double)>& progress) {
    const std::span<const ChunkPlace> lane = chunks_.lane(Lane::data);
    DecodedChunks decoded(chunks_);
    for (const ChunkPlace& chunk : lane) {
      if (progress) progress(static_cast<double>(&chunk - lane.data()) / static_cast<double>(lane.size()));
      ChunkDecoder& decoder = decoded.next();
      if (chunk.header.sequence >= next_) play(chunk, decoder);
    }
    if (gap_bytes_ != 0) report_gap(end_ns_);
  }

  Ending ending() const {
    Ending ending =
        data_.ending().value_or(Ending{.end_ns = std::max(end_ns_, data_.time_ns()),
                                       .reason = "the power failed, gatord was killed or the copy is cut short"});
    ending.begin_ns = std::min(std::max(ending.begin_ns, begin_ns_), ending.end_ns);
    return ending;
  }

  uint64_t unknown_records() const { return data_.unknown_records(); }
  uint64_t damaged_bytes() const { return damaged_bytes_; }

 private:
  void play(const ChunkPlace& chunk, ChunkDecoder& decoder) {
    const ChunkHeader& header = chunk.header;
    if (!started_ && header.sequence <= first_kept_) {
      // What a flight recorder dropped is not damage.
      if (header.sequence > 0) data_.skip(0, next_ = header.sequence);
      begin_ns_ = intact_until_ns_ = header.begin_ns;
    }
    started_ = true;
    end_ns_ = std::max(end_ns_, header.end_ns);
    if (decoder.intact()) {
      if (header.sequence > next_) {
        data_.skip(next_, header.sequence);
        report_gap(header.begin_ns);
      }
      next_ = header.sequence;
      if (data_.read(decoder, header.begin_ns)) {
        ++next_;
        // Records reach the recorder late: the next chunk's may lie in the end of this one's span.
        intact_until_ns_ = std::clamp(data_.time_ns(), header.begin_ns, header.end_ns);
        gap_bytes_ = 0;
        return;
      }
    }
    gap_bytes_ += chunk.bytes;
    damaged_bytes_ += chunk.bytes;
  }

  void report_gap(TimeNs until_ns) {
    sink_.add(Loss{.begin_ns = std::min(intact_until_ns_, until_ns),
                   .end_ns = until_ns,
                   .kind = LossKind::data,
                   .count = std::exchange(gap_bytes_, 0),
                   .cause = "part of the capture is damaged or missing"});
  }

  ChunkIndex& chunks_;
  RecordSink& sink_;
  DataReader data_;
  const uint32_t first_kept_;
  bool started_ = false;
  uint32_t next_ = 0;
  TimeNs begin_ns_;
  TimeNs intact_until_ns_;
  TimeNs end_ns_ = 0;
  uint64_t gap_bytes_ = 0;
  uint64_t damaged_bytes_ = 0;
};

void report_faults(const ChunkIndex& chunks, bool is_stream, uint64_t damaged_bytes, RecordSink& sink) {
  for (const std::string& error : chunks.read_errors()) {
    sink.add(Notice{true, cat("Part of the capture cannot be read: ", error, '.'),
                    "A power cut can leave a file so; all that can be read is in the reports."});
  }
  if (!is_stream) damaged_bytes += chunks.stray_bytes();
  if (damaged_bytes != 0) {
    sink.add(Notice{true, cat(size_text(damaged_bytes), " of the capture is damaged or cut off."),
                    "If this is a copy, copy it again; all that is intact is in the reports."});
  }
  if (is_stream && chunks.stray_bytes() != 0) {
    sink.add(Notice{false, cat(size_text(chunks.stray_bytes()), " of other output between the chunks was skipped.")});
  }
  if (chunks.other_captures() != 0) {
    sink.add(Notice{true,
                    cat("Data of ", chunks.other_captures() + 1, " captures is mixed here; the largest was read."),
                    "Keep each capture in a file or folder of its own."});
  }
}

}  // namespace

bool is_apd(const std::string& path) {
  if (!is_folder(path)) return ChunkIndex::has_chunk(path);
  const FolderListing folder(path);
  return std::ranges::any_of(folder.segments(), ChunkIndex::has_chunk) || declared_version(folder);
}

void read(const std::string& path, RecordSink& sink, const std::function<void(double)>& progress) {
  const auto folder = is_folder(path) ? std::make_unique<FolderListing>(path) : nullptr;
  const auto chunks = std::make_shared<ChunkIndex>(folder ? folder->segments() : std::vector{path});
  check_readable(path, *chunks, folder.get());

  Catalogue catalogue(chunks, folder.get(), sink);
  Playback playback(*chunks, catalogue, sink);
  playback.run(progress);

  const Ending ending = playback.ending();
  report_faults(*chunks, !folder, catalogue.damaged_bytes() + playback.damaged_bytes(), sink);
  if (const uint64_t unknown = catalogue.unknown_records() + playback.unknown_records(); unknown != 0) {
    sink.add(Loss{ending.begin_ns, ending.end_ns, no_cpu, LossKind::skipped, unknown, "records from a newer gatord"});
  }
  sink.add(ending);
}

}  // namespace apdkit::apd
