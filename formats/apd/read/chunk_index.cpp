#include "formats/apd/read/chunk_index.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>

#include "base/error.hpp"

namespace apdkit::apd {
namespace {

constexpr size_t most_header_bytes = 2 * header_bytes;  // escaped

// Walks through one file from header to header.
class Scanner {
 public:
  explicit Scanner(const std::string& path) : file_(open_regular(path, size_)), error_(file_ ? 0 : errno) {}

  uint64_t size() const { return size_; }
  int error() const { return error_; }

  std::optional<ChunkPlace> next() {
    // If no header follows a chunk, bytes may be missing from it, and the next chunk starts inside it.
    std::optional<ChunkPlace> chunk = expected_ < size_ ? header_at(expected_) : std::nullopt;
    if (!chunk) chunk = search_from(searched_);
    if (!chunk) return {};
    searched_ = chunk->stored_offset;
    const uint64_t stored_bytes = chunk->form == Form::plain ? chunk->header.stored_bytes : escaped_bytes(*chunk);
    expected_ = searched_ + stored_bytes;
    chunk->bytes += std::min(stored_bytes, size_ - std::min(size_, searched_));
    return chunk;
  }

 private:
  static constexpr size_t block_bytes = 64 * kib;

  // At least `wanted` bytes from `offset`, unless the file ends or fails first.
  ByteSpan view(uint64_t offset, size_t wanted) {
    if (offset < block_offset_ || offset + wanted > block_offset_ + block_.size()) {
      block_.resize(std::max<size_t>(wanted, 512));
      const size_t got = read_at(file_.get(), block_offset_ = offset, block_);
      if (got < block_.size() && errno != 0 && error_ == 0) error_ = errno;
      block_.resize(got);
    }
    return ByteSpan(block_).subspan(offset - block_offset_);
  }

  std::optional<ChunkPlace> header_at(uint64_t offset) { return header_in(view(offset, most_header_bytes), offset); }

  static std::optional<ChunkPlace> header_in(ByteSpan bytes, uint64_t offset) {
    if (bytes.size() < header_bytes || !as_text(bytes).starts_with(mark_prefix)) return {};
    const auto form = static_cast<Form>(bytes[mark_prefix.size()]);
    std::array<uint8_t, header_bytes> plain{};
    std::optional<size_t> length = header_bytes;
    if (form == Form::escaped) {
      length = unescape(bytes, plain);
      bytes = plain;
    } else if (form != Form::plain) {
      return {};
    }
    const std::optional<ChunkHeader> header = parse_header(bytes);
    if (!length || !header) return {};
    return ChunkPlace{.header = *header, .form = form, .stored_offset = offset + *length, .bytes = *length};
  }

  std::optional<ChunkPlace> search_from(uint64_t offset) {
    for (uint64_t error_step = 512; offset < size_;) {
      const ByteSpan block = view(offset, most_header_bytes + (error_step == 512 ? block_step(offset) : 0));
      const std::string_view text = as_text(block);
      for (size_t at = text.find(mark_prefix); at != std::string_view::npos; at = text.find(mark_prefix, at + 1)) {
        if (auto chunk = header_in(block.subspan(at), offset + at)) return chunk;
      }
      if (block.size() > most_header_bytes) {
        offset += block.size() - most_header_bytes;
        error_step = 512;
      } else {  // the end, or a bad stretch, in which each try may be slow
        offset = (offset + block.size()) / error_step * error_step + error_step;
        error_step = std::min<uint64_t>(2 * error_step, block_bytes);
      }
    }
    return {};
  }

  // Uses up what has been read before it reads on, so that many small chunks amid noise cost one read.
  size_t block_step(uint64_t offset) const {
    const bool in_block = offset >= block_offset_ && offset + most_header_bytes < block_offset_ + block_.size();
    return in_block ? 1 : block_bytes;
  }

  // An escaped payload is longer than its header says. It cannot hold a mark, so one ends a payload that was cut short.
  uint64_t escaped_bytes(const ChunkPlace& chunk) {
    uint64_t offset = chunk.stored_offset;
    for (uint64_t left = chunk.header.stored_bytes; left > 0;) {
      const ByteSpan block = view(offset, std::min<uint64_t>(left, block_bytes));
      if (block.empty()) break;
      for (const uint8_t byte : block.first(std::min<uint64_t>(left, block.size()))) {
        if (byte == static_cast<uint8_t>(mark_prefix[0])) return offset - chunk.stored_offset;
        left -= byte != escape_byte;
        ++offset;
      }
    }
    return offset - chunk.stored_offset;
  }

  uint64_t size_ = 0;
  UniqueFd file_;
  int error_;
  Bytes block_;
  uint64_t block_offset_ = 0;
  uint64_t expected_ = 0;
  uint64_t searched_ = 0;
};

auto order_of(const ChunkPlace& chunk) { return std::pair(chunk.header.lane, chunk.header.sequence); }

}  // namespace

bool ChunkIndex::has_chunk(const std::string& path) { return Scanner(path).next().has_value(); }

ChunkIndex::ChunkIndex(std::vector<std::string> paths) : paths_(std::move(paths)) {
  for (uint32_t file = 0; file < paths_.size(); ++file) index_file(file);
  keep_largest_capture();
  std::ranges::stable_sort(chunks_, {}, order_of);
}

void ChunkIndex::index_file(uint32_t file) {
  Scanner scanner(paths_[file]);
  uint64_t chunk_bytes = 0;
  while (std::optional<ChunkPlace> chunk = scanner.next()) {
    newest_version_ = std::max(newest_version_, chunk->header.version);
    if (newest_version_ > format_version) return;
    chunk->file = file;
    chunk_bytes += chunk->bytes;
    chunks_.push_back(*chunk);
  }
  stray_bytes_ += scanner.size() - std::min(scanner.size(), chunk_bytes);
  note_read_error(file, scanner.error());
}

void ChunkIndex::keep_largest_capture() {
  std::map<uint32_t, uint64_t> bytes_of_capture;
  for (const ChunkPlace& chunk : chunks_) bytes_of_capture[chunk.header.capture_id] += chunk.bytes;
  if (bytes_of_capture.size() < 2) return;
  other_captures_ = bytes_of_capture.size() - 1;
  const uint32_t largest =
      std::ranges::max_element(bytes_of_capture, {}, [](auto& each) { return each.second; })->first;
  std::erase_if(chunks_, [&](const ChunkPlace& chunk) { return chunk.header.capture_id != largest; });
}

std::span<const ChunkPlace> ChunkIndex::lane(Lane lane) const {
  const auto lane_of = [](const ChunkPlace& chunk) { return chunk.header.lane; };
  return {std::ranges::lower_bound(chunks_, lane, {}, lane_of), std::ranges::upper_bound(chunks_, lane, {}, lane_of)};
}

std::optional<ByteSpan> ChunkIndex::read(const ChunkPlace& chunk) {
  const std::optional<ByteSpan> payload = reader_.read(path_of(chunk), chunk);
  note_read_error(chunk.file, reader_.error());
  return payload;
}

void ChunkIndex::note_read_error(uint32_t file, int error) {
  errno = error;
  if (error != 0) read_errors_.emplace(errno_error(paths_[file]).what());
}

}  // namespace apdkit::apd
