#include "formats/apd/read/capture_files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/text.hpp"
#include "formats/apd/layout.hpp"
#include "formats/apd/read/file_checksum.hpp"

namespace apdkit::apd {
namespace {

// Gives `use` each piece of a streamed file, up to the first that is missing or damaged.
void read_pieces(const StoredFile& file, ChunkIndex& chunks, const std::function<void(ByteSpan)>& use) {
  const std::span<const ChunkPlace> lane = chunks.lane(Lane::file);
  auto chunk = std::ranges::lower_bound(lane, file.first_chunk, {}, [](auto& each) { return each.header.sequence; });
  uint64_t bytes = 0;
  for (uint32_t done = 0; done < file.chunks && chunk != lane.end(); ++chunk) {
    if (chunk->header.sequence - file.first_chunk > done) return;
    if (chunk->header.sequence - file.first_chunk < done) continue;
    const std::optional<ByteSpan> piece = chunks.read(*chunk);
    if (!piece) continue;
    bytes += piece->size();
    if (bytes > file.bytes) return;
    use(*piece);
    ++done;
  }
}

Verified verify_streamed(const StoredFile& file, const std::shared_ptr<ChunkIndex>& chunks) {
  uint64_t bytes = 0;
  uint32_t crc = 0;
  read_pieces(file, *chunks, [&](ByteSpan piece) {
    bytes += piece.size();
    crc = checksum_with(crc, piece);
  });
  if (bytes != file.bytes || crc != file.crc) return {bytes == 0 ? "missing" : "damaged"};
  const auto load = [file, chunks]() -> std::optional<Blob> {
    const auto whole = std::make_shared<Bytes>();
    whole->reserve(file.bytes);
    read_pieces(file, *chunks, [&](ByteSpan piece) { whole->insert(whole->end(), piece.begin(), piece.end()); });
    if (whole->size() != file.bytes) return {};
    return Blob{*whole, whole};
  };
  return {.load = load};
}

Verified unreadable() { return {errno != 0 ? cat("unreadable (", std::strerror(errno), ')') : "damaged"}; }

Verified verify_in_folder(const StoredFile& file, const FolderListing& folder) {
  const std::string* const path = folder.find(file.name);
  if (path == nullptr) return {"missing"};
  uint64_t bytes = 0;
  const UniqueFd fd = open_regular(*path, bytes);
  if (!fd) return unreadable();
  if (bytes != file.bytes) return {"damaged"};
  const std::optional<uint32_t> crc = checksum_of_file(fd.get());
  if (!crc) return unreadable();
  if (*crc != file.crc) return {"damaged"};
  return {.load = [path = *path] { return map_file(path); }};
}

}  // namespace

FolderListing::FolderListing(const std::string& folder) {
  for (const std::string& name : list_folder(folder)) {
    const std::string path = cat(folder, '/', name);
    if (name.starts_with('.')) continue;  // macOS leaves a "._NAME" beside each file
    paths_[lower(name)] = path;
    if (lower(name) != images_folder) continue;
    for (const std::string& image : list_folder(path)) paths_[lower(cat(name, '/', image))] = cat(path, '/', image);
  }
}

std::vector<std::string> FolderListing::segments() const {
  std::vector<std::string> found;
  for (const auto& [name, path] : paths_) {
    if (name.ends_with(segment_suffix) && base_name(name) == name) found.push_back(path);
  }
  return found;
}

const std::string* FolderListing::find(std::string_view name) const {
  const auto found = paths_.find(lower(name));
  return found != paths_.end() ? &found->second : nullptr;
}

Verified verify_file(const StoredFile& file, const FolderListing* folder, const std::shared_ptr<ChunkIndex>& chunks) {
  if (file.bytes > max_stored_file_bytes) return {"damaged"};
  return folder != nullptr && file.chunks == 0 ? verify_in_folder(file, *folder) : verify_streamed(file, chunks);
}

}  // namespace apdkit::apd
