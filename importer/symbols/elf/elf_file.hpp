// An untrusted ELF file in memory. Addresses in this folder are the file's own, never those of a process.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "formats/stream/description.hpp"

struct Elf;

namespace apdkit::importer {

struct AddressRange {
  uint64_t start = 0;
  uint64_t end = 0;

  bool holds(uint64_t address) const { return start <= address && address < end; }
  uint64_t size() const { return end - start; }
  // Cuts the range at `boundary`, and keeps the side on which `address` lies.
  void cut(uint64_t boundary, uint64_t address) {
    if (boundary <= address) {
      start = std::max(start, boundary);
    } else {
      end = std::min(end, boundary);
    }
  }
  bool operator==(const AddressRange&) const = default;
};

struct Section {
  std::string_view name;
  uint32_t type = 0;
  uint32_t link = 0;
  uint64_t flags = 0;
  AddressRange range;
  ByteSpan bytes;  // as in the file; empty where a debug file keeps only the header

  bool is_code() const;
};

struct ElfSymbol {
  const char* name = "";
  uint64_t value = 0;  // with the Thumb bit
  uint64_t size = 0;
  uint8_t type = 0;
  uint8_t binding = 0;
  bool defined = false;
};

struct Relocation {
  uint64_t address = 0;
  const char* symbol = "";
  uint64_t addend = 0;
};

// Names a file that holds debug information. The contents of .gnu_debuglink or .gnu_debugaltlink.
struct DebugLink {
  std::string name;
  uint32_t crc = 0;
  std::string build_id;
};

class ElfFile {
 public:
  // Null unless the bytes are a little-endian ELF file for one of our architectures.
  static std::shared_ptr<ElfFile> open(Blob blob);
  static std::shared_ptr<ElfFile> open(const std::string& path);

  // Nothing if it is no ELF file. Reads only its headers and notes, where a mapping would read ahead by megabytes.
  static std::optional<std::string> build_id_at(const std::string& path);

  ByteSpan bytes() const { return blob_.bytes; }
  Elf* handle() const { return elf_.get(); }
  Arch arch() const { return arch_; }
  uint64_t entry() const { return entry_; }  // with the Thumb bit; 0 if there is none
  bool is_relocatable() const { return relocatable_; }
  const std::string& build_id() const { return build_id_; }

  std::span<const Section> sections() const { return sections_; }
  const Section* section(std::string_view name) const;  // null unless it has contents
  const Section* code_section_at(uint64_t address) const;
  bool has_code() const;
  const Section* debug_section(std::string_view name) const;  // ".debug_X", or ".zdebug_X" as older tools have it
  bool has_dwarf() const { return debug_section(".debug_info") != nullptr; }

  std::optional<uint64_t> address_at(uint64_t file_offset) const;
  ByteSpan bytes_at(uint64_t address) const;  // from there to the end of its segment
  // The first 16 of those, valid until the next call. Touching the mapping would bring in up to 2 MiB for them.
  ByteSpan glance_at(uint64_t address) const;

  Blob contents(const Section& section) const;  // decompressed; empty if that fails
  void for_each_symbol(const Section& table, const std::function<void(const ElfSymbol&)>& visit) const;
  std::vector<Relocation> relocations(const Section& table, const std::function<bool(uint64_t)>& wants_address) const;

  std::optional<DebugLink> debug_link() const;
  std::optional<DebugLink> supplement_link() const;      // to the file into which dwz moved common parts
  std::shared_ptr<ElfFile> embedded_debug_file() const;  // .gnu_debugdata

  // Pages that have been read count as the program's memory until they are released. The bytes stay valid.
  void release_pages() const;
  // For use again and again between look-ups: a file that keeps coming up keeps its tables, which are small.
  void release_code_pages() const;

 private:
  struct Segment {
    uint32_t type = 0;
    bool executable = false;
    uint64_t address = 0;
    ByteSpan bytes;
  };

  ByteSpan slice(uint64_t offset, uint64_t size) const;
  void read_segments();
  void read_sections();
  void lay_out_module();
  void infer_sections();
  void infer_dynamic_symbols(ByteSpan dynamic);
  ByteSpan strings_of(const Section& table) const;

  Blob blob_;
  std::shared_ptr<Elf> elf_;
  Arch arch_ = Arch::unknown;
  uint64_t entry_ = 0;
  bool relocatable_ = false;
  std::string build_id_;
  std::vector<Segment> segments_;
  std::vector<Section> sections_;
  std::vector<const Section*> code_sections_;  // by address

  mutable unsigned code_releases_ = 0;
  mutable std::array<uint8_t, 48> glanced_{};
  mutable AddressRange glanced_offsets_;
};

}  // namespace apdkit::importer
