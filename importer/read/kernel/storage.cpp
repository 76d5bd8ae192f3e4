#include "importer/read/kernel/storage.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>

namespace apdkit::importer {
namespace {

constexpr size_t step_bytes = mib;      // a multiple of every page size
constexpr size_t kept_bytes = 2 * mib;  // records seldom wait longer than this

size_t round_down(size_t offset) { return offset / step_bytes * step_bytes; }

}  // namespace

int MappedFile::advise(size_t begin, size_t end, int advice) const {
  end = std::min(end, bytes().size());
  return begin < end ? ::madvise(const_cast<uint8_t*>(bytes().data()) + begin, end - begin, advice) : 0;
}

bool MappedFile::prepare(ByteSpan part) {
  const size_t begin = offset_of(part.data());
  if (begin > released_to_ + kept_bytes + step_bytes) {
    advise(released_to_, round_down(begin - kept_bytes), MADV_DONTNEED);
    released_to_ = round_down(begin - kept_bytes);
  }
  if (begin + part.size() <= prepared_to_) return true;

  // Faster than a fault for every few pages, and a bad sector is an error here, where there it is a signal.
  const size_t from = std::max(prepared_to_, round_down(begin));
  prepared_to_ = round_down(begin + part.size() + step_bytes - 1);
  return advise(from, prepared_to_, MADV_POPULATE_READ) == 0 || errno != EFAULT;
}

void MappedFile::was_read_again(ByteSpan part) {
  const size_t begin = offset_of(part.data());
  if (begin >= released_to_) return;
  again_begin_ = std::min(again_begin_, begin);
  again_end_ = std::max(again_end_, begin + part.size());
  again_bytes_ += part.size();
  if (again_bytes_ < step_bytes) return;
  advise(round_down(again_begin_), std::min(round_down(again_end_) + step_bytes, released_to_), MADV_DONTNEED);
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
