// Copies each sampled binary into the capture once, within a budget, in pieces that keep no sample waiting.
#pragma once

#include <list>
#include <map>

#include "local-capture/output/naming/binary_finder.hpp"
#include "local-capture/output/naming/findings.hpp"
#include "local-capture/output/storage/chunk_writer.hpp"
#include "local-capture/output/storage/output_options.hpp"

namespace apdkit::recorder {

class ImageStore {
 public:
  ImageStore(const OutputOptions& options, Medium& medium, ChunkWriter& writer, Findings& findings);

  // Identifies the files at once, and queues their copies.
  void add(const Needs& needs);

  bool copying() const { return !copies_.empty(); }
  void copy_piece();

  // From now on no sample waits, but the user does.
  void hurry() { finishing_ = true; }

 private:
  static constexpr apd::FileNumber first_number = 100;  // the documents come before

  struct Image {
    apd::StoredFile file;
    uint32_t used_in = 0;  // a segment
    bool settled = false;  // stored, or given up
    bool pinned = false;
  };
  struct Copy {
    Image* image;
    Binary source;
    std::string path;
    std::unique_ptr<MediumFile> target;
    uint64_t done_bytes = 0;

    uint64_t left_bytes() const { return source.size() - done_bytes; }
  };

  void add_extra_images();
  void identify(apd::FileIdentity& identity, Binary binary, bool pinned);
  std::string make_room(uint64_t bytes);
  void release(const Image& image);
  std::string write_piece(Copy& copy);
  TimeNs piece_ns() const { return finishing_ ? second_ns : 200 * millisecond_ns; }
  void pace(uint64_t bytes, TimeNs took_ns);
  void tell_left_out(const std::string& path, const std::string& why, bool shortfall);

  const OutputOptions& options_;
  Medium& medium_;
  ChunkWriter& writer_;
  Findings& findings_;
  BinaryFinder finder_;
  uint64_t budget_bytes_;
  uint64_t used_bytes_ = 0;
  std::map<std::string, Image> images_;  // by content
  std::list<Copy> copies_;
  std::vector<apd::FileIdentity> extras_;
  std::set<std::string> left_out_;
  apd::FileNumber next_number_ = first_number;
  std::optional<uint32_t> segment_;
  uint32_t first_kept_segment_ = 0;

  uint64_t piece_bytes_ = 0;
  bool finishing_ = false;
  unsigned slow_pieces_ = 0;
  uint64_t slow_bytes_per_second_ = 0;
  TimeNs deadline_ns_ = 0;
};

}  // namespace apdkit::recorder
