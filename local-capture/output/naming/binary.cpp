#include "local-capture/output/naming/binary.hpp"

#include <elf.h>

#include <algorithm>
#include <cerrno>

#include "base/regular_file.hpp"
#include "base/text.hpp"
#include "formats/perf/build_id.hpp"

namespace apdkit::recorder {
namespace {

// Unlinking a file changes its ctime, and it is still the same file.
std::string version_of(const struct stat& status) {
  return cat(status.st_dev, ' ', status.st_ino, ' ', status.st_size, ' ', status.st_mtim.tv_sec, '.',
             status.st_mtim.tv_nsec);
}

template <class Value>
std::span<uint8_t> bytes_of(Value& value) {
  return {reinterpret_cast<uint8_t*>(&value), sizeof value};
}

}  // namespace

std::optional<Binary> Binary::open(const std::string& path) {
  Binary binary;
  uint64_t bytes = 0;
  binary.path_ = path;
  binary.fd_ = open_regular(path, bytes);
  if (!binary.fd_ || ::fstat(binary.fd(), &binary.status_) != 0) return {};
  if (binary.identify()) return binary;
  errno = ENOEXEC;
  return {};
}

std::optional<Binary> Binary::in_memory(apd::Bytes bytes) {
  Binary binary;
  binary.status_.st_size = bytes.size();
  binary.memory_ = std::move(bytes);
  if (binary.identify()) return binary;
  return {};
}

std::string Binary::content_key() const {
  if (!build_id_.empty()) return build_id_;
  return memory_.empty() ? version_of(status_) : cat("memory ", apd::crc32_of(memory_));
}

bool Binary::read(uint64_t offset, std::span<uint8_t> into) {
  if (offset > size() || into.size() > size() - offset) return false;
  if (path_.empty()) {
    std::copy_n(memory_.begin() + offset, into.size(), into.begin());
    return true;
  }
  uint64_t bytes = 0;
  if (!fd_) fd_ = open_regular(path_, bytes);
  struct stat now{};
  return read_at(fd(), offset, into) == into.size() && ::fstat(fd(), &now) == 0 &&
         version_of(now) == version_of(status_);
}

bool Binary::identify() {
  std::array<uint8_t, EI_NIDENT> start{};
  if (!read(0, start) || !as_text(start).starts_with(ELFMAG)) return false;
  is_64_bit_ = start[EI_CLASS] == ELFCLASS64;
  if (is_64_bit_) {
    find_build_id<Elf64_Ehdr, Elf64_Phdr>();
  } else {
    find_build_id<Elf32_Ehdr, Elf32_Phdr>();
  }
  return true;
}

template <class FileHeader, class ProgramHeader>
void Binary::find_build_id() {
  constexpr size_t most_headers = 128;
  constexpr uint64_t most_note_bytes = 64 * kib;
  FileHeader file{};
  if (!read(0, bytes_of(file)) || file.e_phentsize != sizeof(ProgramHeader)) return;
  apd::Bytes headers(std::min<size_t>(file.e_phnum, most_headers) * sizeof(ProgramHeader));
  if (!read(file.e_phoff, headers)) return;
  for (ByteReader in(headers); !in.at_end() && build_id_.empty();) {
    const auto header = in.fixed<ProgramHeader>();
    if (header.p_type != PT_NOTE) continue;
    apd::Bytes notes(std::min<uint64_t>(header.p_filesz, most_note_bytes));
    if (read(header.p_offset, notes)) build_id_ = perf::build_id_in_notes(notes, header.p_align == 8 ? 8 : 4);
  }
}

CodeChecksum Binary::code_checksum() {
  return is_64_bit_ ? largest_code_checksum<Elf64_Ehdr, Elf64_Shdr>() : largest_code_checksum<Elf32_Ehdr, Elf32_Shdr>();
}

template <class FileHeader, class SectionHeader>
CodeChecksum Binary::largest_code_checksum() {
  constexpr size_t most_headers = 256;
  constexpr uint64_t most_code_bytes = 64 * kib;
  FileHeader file{};
  if (!read(0, bytes_of(file)) || file.e_shentsize != sizeof(SectionHeader)) return {};
  apd::Bytes headers(std::min<size_t>(file.e_shnum, most_headers) * sizeof(SectionHeader));
  if (!read(file.e_shoff, headers)) return {};
  SectionHeader largest{};
  for (ByteReader in(headers); !in.at_end();) {
    const auto header = in.fixed<SectionHeader>();
    const bool is_code = header.sh_type == SHT_PROGBITS && (header.sh_flags & SHF_EXECINSTR) != 0;
    if (is_code && header.sh_size > largest.sh_size) largest = header;
  }
  apd::Bytes code(std::min<uint64_t>(largest.sh_size, most_code_bytes));
  const uint64_t offset = uint64_t{largest.sh_offset} + largest.sh_size - code.size();
  if (!read(offset, code)) return {};
  return {offset, static_cast<uint32_t>(code.size()), apd::crc32_of(code)};
}

}  // namespace apdkit::recorder
