#include "local-capture/output/naming/image_store.hpp"

#include <algorithm>
#include <cerrno>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/apd/layout.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/output/storage/journal.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint64_t default_budget_bytes = 256 * mib;
constexpr uint64_t least_piece_bytes = 2 * kib;
constexpr uint64_t most_piece_bytes = 2 * mib;

constexpr apd::FileId first_extra_id = 0xffff0000;  // no mapping has these
constexpr const char* give_symbols = "Give apd a copy of it with --symbols.";

}  // namespace

ImageStore::ImageStore(const OutputOptions& options, Medium& medium, ChunkWriter& writer, Findings& findings)
    : options_(options),
      medium_(medium),
      writer_(writer),
      findings_(findings),
      finder_(options.system_root),
      budget_bytes_(
          std::min({options.image_budget_bytes.value_or(default_budget_bytes),
                    medium.free_bytes().value_or(UINT64_MAX) / 2, options.max_size_bytes.value_or(UINT64_MAX) / 2})) {}

void ImageStore::add(const Needs& needs) {
  first_kept_segment_ = needs.first_kept_segment;
  const std::optional<uint32_t> before = std::exchange(segment_, needs.segment);
  if (!before) add_extra_images();
  if (before != segment_) {
    for (const apd::FileIdentity& extra : extras_) findings_.put(extra);
    for (const auto& [content, image] : images_) {
      if (image.pinned && image.settled) findings_.put(image.file);
    }
  }
  for (const SampledFile& sampled : needs.files) {
    FoundBinary found = finder_.find(sampled, needs.date_of_start_ns);
    apd::FileIdentity identity{sampled.id, sampled.file, apd::no_file, found.why_missing};
    if (found.binary) {
      if (found.binary->build_id().empty()) findings_.put(apd::FileCode{sampled.id, found.binary->code_checksum()});
      identify(identity, std::move(*found.binary), false);
    } else if (found.why_missing.empty()) {
      continue;
    } else if (options_.store_images) {
      tell_left_out(sampled.file.path, found.why_missing, false);
    }
    findings_.put(identity);
  }
}

// They come first, so that a file with symbols is stored in place of the stripped one that runs.
void ImageStore::add_extra_images() {
  if (!options_.store_images) return;
  for (const std::string& path : options_.extra_images) {
    std::optional<Binary> binary = Binary::open(path);
    if (!binary) {
      findings_.tell(
          {false, cat(errno_error(cat("The session's image ", path, " is not stored")).what(), '.'), give_symbols});
      continue;
    }
    const FileKey file{path, {}, binary->status().st_dev, binary->status().st_ino};
    extras_.push_back({static_cast<apd::FileId>(first_extra_id + extras_.size()), file});
    identify(extras_.back(), std::move(*binary), true);
  }
}

void ImageStore::identify(apd::FileIdentity& identity, Binary binary, bool pinned) {
  identity.file.build_id = binary.build_id();
  if (!options_.store_images) {
    identity.why_missing = "the capture was recorded with --images none";
    return;
  }
  const std::string content = binary.content_key();
  if (const auto known = images_.find(content); known != images_.end()) {
    Image& image = known->second;
    identity.copy = image.file.number;
    if (std::exchange(image.used_in, *segment_) != *segment_ && image.settled) findings_.put(image.file);
    return;
  }
  identity.why_missing = make_room(binary.size());
  if (!identity.why_missing.empty()) return tell_left_out(identity.file.path, identity.why_missing, true);
  identity.copy = next_number_++;
  Image& image =
      images_[content] = {.file = {identity.copy, apd::image_name(identity.copy, identity.file.path), binary.size()},
                          .used_in = *segment_,
                          .pinned = pinned};
  used_bytes_ += binary.size();
  writer_.count_file(binary.size());
  if (!descriptor_is_spare(binary.fd())) binary.close();
  // The smallest come first: most names for the time, and the user's own program is mostly among them.
  const auto larger = std::ranges::find_if(copies_, [&](const Copy& copy) {
    return copy.left_bytes() > binary.size() && !(medium_.is_stream() && copy.target);
  });
  copies_.insert(larger, {&image, std::move(binary), identity.file.path});
}

void ImageStore::release(const Image& image) {
  used_bytes_ -= image.file.bytes;
  writer_.count_file(-static_cast<int64_t>(image.file.bytes));
}

// Gives the reason if there is none to be had.
std::string ImageStore::make_room(uint64_t bytes) {
  if (bytes > std::min(budget_bytes_, apd::max_stored_file_bytes) || used_bytes_ + bytes > budget_bytes_) {
    // A flight recorder's binaries go when their samples have gone. A record may land a segment after its samples.
    std::erase_if(images_, [&](const auto& entry) {
      const Image& image = entry.second;
      if (image.pinned || !image.settled || image.used_in + 1 >= first_kept_segment_) return false;
      if (image.file.why_missing.empty()) {
        medium_.remove_file(image.file.name);
        release(image);
      }
      return true;
    });
  }
  if (used_bytes_ + bytes > budget_bytes_ || bytes > apd::max_stored_file_bytes) {
    return cat("its ", size_text(bytes), " do not fit the budget of ", size_text(budget_bytes_), " for binaries");
  }
  OutputOptions limits;
  limits.max_size_bytes = options_.max_size_bytes;
  const bool flight = first_kept_segment_ != 0 && options_.keeps_last();
  const int64_t room_bytes = room_left(limits, writer_.status()).bytes;
  if (static_cast<int64_t>(bytes) > (flight ? room_bytes : room_bytes / 2)) return "the samples need the space";
  return {};
}

void ImageStore::tell_left_out(const std::string& path, const std::string& why, bool shortfall) {
  constexpr size_t most_named = 10;
  if (left_out_.size() > most_named || !left_out_.insert(path).second) return;
  if (left_out_.size() > most_named) {
    findings_.tell({shortfall, "More binaries are not stored.", "apd info lists them."});
  } else {
    findings_.tell({shortfall, cat(path, " is not stored: ", why, '.'), give_symbols});
  }
}

void ImageStore::copy_piece() {
  Copy& copy = copies_.front();
  Image& image = *copy.image;
  try {
    image.file.why_missing = write_piece(copy);
  } catch (const Error& error) {
    image.file.why_missing = error.what();
  }
  if (image.file.why_missing.empty() && copy.left_bytes() != 0) return;
  if (!image.file.why_missing.empty()) {
    tell_left_out(copy.path, image.file.why_missing, true);
    release(image);
  }
  image.settled = true;
  image.used_in = *segment_;
  findings_.put(image.file);
  copies_.pop_front();
}

// Gives the reason if the copy must be given up.
std::string ImageStore::write_piece(Copy& copy) {
  const TimeNs start_ns = read_clock_ns();
  if (deadline_ns_ != 0 && start_ns + TimeNs(copy.left_bytes() / slow_bytes_per_second_) * second_ns > deadline_ns_) {
    return "the card is too slow";
  }
  // The writer's figure includes the space that the open segment has taken ahead; the medium's is the fresher.
  constexpr int64_t samples_bytes = 128 * kib;
  const int64_t left_bytes = copy.left_bytes();
  if (writer_.status().spare_bytes.value_or(INT64_MAX) < left_bytes + samples_bytes ||
      medium_.free_bytes().value_or(UINT64_MAX) < copy.left_bytes()) {
    return "the card is full";
  }
  if (piece_bytes_ == 0) {
    piece_bytes_ = std::clamp(writer_.status().bytes_per_second / 4, least_piece_bytes, most_piece_bytes);
  }
  apd::StoredFile& file = copy.image->file;
  if (!copy.target) copy.target = medium_.create_file(file.name);
  const uint64_t first = copy.done_bytes;
  const uint64_t end = first + std::min(piece_bytes_, copy.left_bytes());
  apd::Bytes block(std::min(end - first, medium_.is_stream() ? 8 * kib : 64 * kib));
  do {  // a pipe's buffer hides a slow line until writes begin to block
    block.resize(std::min<uint64_t>(block.size(), end - copy.done_bytes));
    if (!copy.source.read(copy.done_bytes, block)) return "it changed, or could not be read, while gatord copied it";
    file.crc = apd::crc32_of(block, file.crc);
    copy.target->append(block);
    copy.done_bytes += block.size();
  } while (copy.done_bytes < end && read_clock_ns() - start_ns < piece_ns());
  if (copy.left_bytes() == 0) {
    copy.target->finish(file);
  } else {
    copy.target->sync();
    pace(copy.done_bytes - first, read_clock_ns() - start_ns);
  }
  return {};
}

// A piece takes about as long as samples may wait for the card. At the end, a card that would keep the user waiting
// for minutes gets a few seconds more.
void ImageStore::pace(uint64_t bytes, TimeNs took_ns) {
  constexpr uint64_t slow_card_bytes_per_second = 100 * kib;
  constexpr TimeNs patience_ns = 10 * second_ns;
  const TimeNs aim_ns = piece_ns();
  if (took_ns < aim_ns) piece_bytes_ = std::min(2 * piece_bytes_, most_piece_bytes);
  if (took_ns > 2 * aim_ns) piece_bytes_ = std::max(piece_bytes_ / 2, least_piece_bytes);

  const uint64_t bytes_per_second = bytes * second_ns / (took_ns + 1) + 1;
  if (!finishing_ || deadline_ns_ != 0 || took_ns < aim_ns) return;
  slow_pieces_ = bytes_per_second < slow_card_bytes_per_second ? slow_pieces_ + 1 : 0;
  if (slow_pieces_ < 2) return;
  slow_bytes_per_second_ = bytes_per_second;
  deadline_ns_ = read_clock_ns() + patience_ns;
}

}  // namespace apdkit::recorder
