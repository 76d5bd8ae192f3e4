#include "formats/apd/read/catalogue.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/apd/layout.hpp"

namespace apdkit::apd {
namespace {

constexpr const char* copy_again = "Copy the capture from the card again.";

}  // namespace

Catalogue::Catalogue(const std::shared_ptr<ChunkIndex>& chunks, const FolderListing* folder, RecordSink& sink) {
  find_description(*chunks, sink);
  read_chunks(*chunks, sink);
  deliver_files(chunks, folder, sink);
  seen_.clear();
}

void Catalogue::find_description(ChunkIndex& chunks, RecordSink& sink) {
  std::optional<Description> found;
  uint64_t unknown = 0;
  for (const ChunkPlace& chunk : chunks.lane(Lane::catalogue)) {
    parse_records(chunks.read(chunk).value_or(ByteSpan{}), unknown, [&](Kind kind, ByteReader& body) {
      if (kind != Kind::description) return Parsed::used;
      return parse_record<Description>(body, [&](Description& description) { found = std::move(description); });
    });
    if (!found) continue;
    for (Cluster& cluster : found->clusters) {
      std::erase_if(cluster.cpus, [](Cpu cpu) { return cpu < 0 || cpu >= max_cpus; });
    }
    return sink.add(*found);
  }
  sink.add(Description{.call_stacks = true});
  sink.add(Notice{true, "The description of the target and its counters is lost.", copy_again});
}

void Catalogue::read_chunks(ChunkIndex& chunks, RecordSink& sink) {
  std::vector<uint32_t> intact;
  for (const ChunkPlace& chunk : chunks.lane(Lane::catalogue)) {
    const std::optional<ByteSpan> payload = chunks.read(chunk);
    if (payload && !intact.empty() && intact.back() == chunk.header.sequence) continue;
    const auto parse_one = [&](Kind kind, ByteReader& body) { return parse(kind, body, sink); };
    if (payload && parse_records(*payload, unknown_records_, parse_one)) {
      intact.push_back(chunk.header.sequence);
    } else {
      damaged_bytes_ += chunk.bytes;
    }
  }
  std::erase_if(intact, [&](uint32_t sequence) { return sequence < dropped_start_.catalogue_sequence; });
  if (!intact.empty() && intact.back() - dropped_start_.catalogue_sequence >= intact.size()) {
    sink.add(
        Notice{true, "Part of the list of binaries and symbols is lost, so some code may have no name.", copy_again});
  }
}

Parsed Catalogue::parse(Kind kind, ByteReader& body, RecordSink& sink) {
  const auto once = [&, whole = as_text(body.rest())](const auto& record) {
    if (seen_.insert(cat(static_cast<char>(kind), whole)).second) sink.add(record);
  };
  switch (kind) {
    case Kind::description: return Parsed::used;
    case Kind::notice: return parse_record<Notice>(body, once);
    case Kind::kernel_image: return parse_record<KernelImage>(body, once);
    case Kind::kernel_symbol: return parse_record<KernelSymbol>(body, once);
    case Kind::jit_map: return parse_record<JitMap>(body, [&](const JitMap& map) { sink.add(map); });
    case Kind::counter: return parse_record<CounterInfo>(body, [&](const CounterInfo& counter) { add(counter, sink); });
    case Kind::file_identity: return parse_record<FileIdentity>(body, [&](FileIdentity& identity) { add(identity); });
    case Kind::file_code:
      return parse_record<FileCode>(body, [&](const FileCode& code) { checksums_[code.id] = code.checksum; });
    case Kind::stored_file:
      return parse_record<StoredFile>(body, [&](StoredFile& file) { stored_[file.number] = file; });
    case Kind::dropped_start:
      return parse_record<DroppedStart>(body, [&](DroppedStart start) { dropped_start_ = start; });
    default: return Parsed::unknown;
  }
}

void Catalogue::add(const CounterInfo& counter, RecordSink& sink) {
  const auto [known, is_new] = counters_.try_emplace(counter.id, counter);
  if (!is_new && std::exchange(known->second, counter) == counter) return;
  if (counter.id < usual_counters) usual_defined_[counter.id] = true;
  sink.add(counter);
}

void Catalogue::define_unusual(CounterId id, RecordSink& sink) {
  if (counters_.contains(id)) return;
  add({.id = id, .name = cat("counter_", id), .note = "Its definition is lost.", .estimated = true}, sink);
}

void Catalogue::add(FileIdentity& identity) {
  const Image image{identity.copy, std::move(identity.why_missing), checksums_[identity.id]};
  auto found = images_.find(identity.file);
  // A file with no build id that was rebuilt in place has its old key. The stream needs a key for each content.
  if (found != images_.end() && identity.file.build_id.empty() &&
      (found->second.copy != image.copy || found->second.checksum != image.checksum)) {
    identity.file.device ^= (uint64_t{image.copy} + 1 + image.checksum.crc) << 44;
  }
  found = images_.try_emplace(std::move(identity.file), image).first;
  found->second.copy = std::max(found->second.copy, identity.copy);
  files_[identity.id] = &found->first;
}

const FileKey* Catalogue::file(FileId id) const {
  const auto found = files_.find(id);
  return found != files_.end() ? found->second : nullptr;
}

void Catalogue::deliver_files(const std::shared_ptr<ChunkIndex>& chunks, const FolderListing* folder,
                              RecordSink& sink) {
  std::map<FileNumber, LoadFile> intact;
  std::set<std::pair<std::string, uint32_t>> places;  // so that a list of files cannot have one read over and over
  for (auto& [number, file] : stored_) {
    if (!file.why_missing.empty()) continue;
    const bool is_new = places.emplace(file.chunks == 0 ? lower(file.name) : "", file.first_chunk).second;
    auto [fault, load] = is_new ? verify_file(file, folder, chunks) : Verified{"damaged"};
    if (fault.empty()) {
      intact[number] = std::move(load);
      continue;
    }
    file.why_missing = cat("its copy in the capture is ", fault);
    const bool image = file.name.starts_with(images_folder);
    sink.add(Notice{true, cat(file.name, " is ", fault, image ? "." : "; the reports do not depend on it."),
                    image ? "Copy the capture from the card again, or give the binary with --symbols." : copy_again});
  }
  for (const auto& [key, image] : images_) {
    StoredImage delivered{.file = key, .why_missing = image.why_missing, .checksum = image.checksum};
    if (const auto copy = intact.find(image.copy); copy != intact.end()) {
      delivered.load = copy->second;
      delivered.why_missing.clear();
    } else if (image.copy != no_file) {
      const auto file = stored_.find(image.copy);
      delivered.why_missing =
          file != stored_.end() ? file->second.why_missing : "the capture ends before its copy does";
    }
    sink.add(delivered);
  }
}

}  // namespace apdkit::apd
