// The memory in which records wait for their turn, so that none is copied to be put in order.
#pragma once

#include <memory>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::importer {

// Brings part of a mapped file into memory. False at a bad sector, where touching it would raise a signal instead.
bool bring_in(ByteSpan mapped);

size_t bytes_to_next_page(const uint8_t* byte);

Notice read_error_notice(std::string_view file_name);

class RecordStorage {
 public:
  virtual ~RecordStorage() = default;
  virtual void was_read_again(ByteSpan) {}
};

// A mapped file of which only a few megabytes stay resident, however it is read.
class MappedFile final : public RecordStorage {
 public:
  explicit MappedFile(Blob mapping) : mapping_(std::move(mapping)) {}

  ByteSpan bytes() const { return mapping_.bytes; }

  // Call it before reading `part`, moving forwards. Gives as much of its start as the medium can read.
  ByteSpan prepare(ByteSpan part);
  void was_read_again(ByteSpan part) override;

 private:
  size_t offset_of(const uint8_t* byte) const { return static_cast<size_t>(byte - bytes().data()); }
  void release(size_t begin, size_t end) const;

  Blob mapping_;
  size_t prepared_to_ = 0;
  size_t released_to_ = 0;
  // What has become resident again behind `released_to_`.
  size_t again_begin_ = SIZE_MAX;
  size_t again_end_ = 0;
  size_t again_bytes_ = 0;
};

// A queue of bytes from a pipe or a decoder. Bytes that have been consumed stay valid while their storage() is held.
class BlockQueue {
 public:
  static constexpr size_t block_bytes = 512 * kib;
  static constexpr size_t least_room_bytes = 64 * kib;  // of the largest record

  ByteSpan pending() const;
  void consume(size_t count) { begin_ += count; }
  std::shared_ptr<RecordStorage> storage() const { return block_; }

  // At least least_room_bytes, as long as no more than half a block is pending. It may move what is pending.
  std::span<uint8_t> room();
  void commit(size_t count) { end_ += count; }

  size_t held_bytes() const;  // by others, in blocks that are full

 private:
  struct Block final : RecordStorage {
    std::unique_ptr<uint8_t[]> bytes = std::make_unique_for_overwrite<uint8_t[]>(block_bytes);
  };

  std::vector<std::shared_ptr<Block>> full_blocks_;
  std::shared_ptr<Block> block_;
  size_t begin_ = 0;
  size_t end_ = 0;
};

}  // namespace apdkit::importer
