#include "importer/read/kernel/storage.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/mapped_pages.hpp"
#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t step_bytes = mib;      // a multiple of every page size
constexpr size_t kept_bytes = 2 * mib;  // records seldom wait longer than this

size_t round_down(size_t offset) { return offset / step_bytes * step_bytes; }

size_t page_bytes() { return static_cast<size_t>(::getpagesize()); }

ByteSpan readable_start(ByteSpan mapped) {
  size_t size = 0;
  while (size < mapped.size() && bring_in(mapped.subspan(size, 1))) size += bytes_to_next_page(&mapped[size]);
  return mapped.first(std::min(size, mapped.size()));
}

}  // namespace

size_t bytes_to_next_page(const uint8_t* byte) {
  return page_bytes() - reinterpret_cast<uintptr_t>(byte) % page_bytes();
}

bool bring_in(ByteSpan mapped) {
  if (mapped.empty()) return true;
  const size_t into_page = page_bytes() - bytes_to_next_page(mapped.data());
  void* const page = const_cast<uint8_t*>(mapped.data()) - into_page;
  return ::madvise(page, into_page + mapped.size(), MADV_POPULATE_READ) == 0 || errno != EFAULT;
}

Notice read_error_notice(std::string_view file_name) {
  return {true, cat("Part of ", file_name, " cannot be read from its disk or card."),
          "Copy it with ddrescue, or with another card reader."};
}

void MappedFile::release(size_t begin, size_t end) const {
  if (begin < end) release_pages(mapping_, bytes().subspan(begin, end - begin));
}

ByteSpan MappedFile::prepare(ByteSpan part) {
  const size_t begin = offset_of(part.data());
  if (begin > released_to_ + kept_bytes + step_bytes) {
    release(released_to_, round_down(begin - kept_bytes));
    released_to_ = round_down(begin - kept_bytes);
  }
  if (begin + part.size() <= prepared_to_) return part;

  // A step at a time is faster than a fault for every few pages. Near a bad sector, only what is needed is asked for.
  const size_t from = std::max(prepared_to_, begin);
  const size_t step_end = std::min(round_down(begin + part.size() + step_bytes - 1), bytes().size());
  if (!bring_in(bytes().subspan(from, step_end - from))) return readable_start(part);
  prepared_to_ = step_end;
  return part;
}

void MappedFile::was_read_again(ByteSpan part) {
  const size_t begin = offset_of(part.data());
  if (begin >= released_to_) return;
  again_begin_ = std::min(again_begin_, begin);
  again_end_ = std::max(again_end_, begin + part.size());
  again_bytes_ += part.size();
  if (again_bytes_ < step_bytes) return;
  release(round_down(again_begin_), std::min(round_down(again_end_) + step_bytes, released_to_));
  again_begin_ = SIZE_MAX;
  again_end_ = again_bytes_ = 0;
}

ByteSpan BlockQueue::pending() const {
  return block_ ? ByteSpan{block_->bytes.get() + begin_, end_ - begin_} : ByteSpan{};
}

std::span<uint8_t> BlockQueue::room() {
  if (!block_ || block_bytes - end_ < least_room_bytes) {
    const auto unused = std::ranges::find(full_blocks_, 1, &std::shared_ptr<Block>::use_count);
    std::shared_ptr<Block> next = unused == full_blocks_.end() ? std::make_shared<Block>() : *unused;
    if (unused != full_blocks_.end()) full_blocks_.erase(unused);
    const ByteSpan rest = pending();
    std::ranges::copy(rest, next->bytes.get());
    begin_ = 0;
    end_ = rest.size();
    if (block_) full_blocks_.push_back(std::move(block_));
    block_ = std::move(next);
  }
  return {block_->bytes.get() + end_, block_bytes - end_};
}

size_t BlockQueue::held_bytes() const {
  const auto held = std::ranges::count_if(full_blocks_, [](const auto& block) { return block.use_count() > 1; });
  return static_cast<size_t>(held) * block_bytes;
}

}  // namespace apdkit::importer
