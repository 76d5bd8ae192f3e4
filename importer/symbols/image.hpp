// What the host can learn about the code in a capture.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"

namespace apdkit::importer {

// An address as an ELF file's own headers and tables give it, with no Thumb bit; not one in a running process.
enum class ElfAddress : uint64_t {};
constexpr uint64_t raw(ElfAddress address) { return static_cast<uint64_t>(address); }

struct Symbol {
  std::string name;  // demangled; empty when only the bounds are known
  ElfAddress start{};
  uint64_t size = 0;
};

struct SourceFrame {
  std::string function;  // demangled
  std::string file;      // empty if unknown
  uint32_t line = 0;
};

struct Instruction {
  ElfAddress address{};
  uint32_t size = 0;
  std::string text;
};

class Binary;

// One binary with its debug files. Each table is read when it is first needed. Text is as the files have it.
// Look a return address up less one, so that it falls in the call.
class Image {
 public:
  virtual ~Image() = default;

  virtual std::optional<ElfAddress> address_at(uint64_t file_offset) = 0;
  virtual std::optional<ElfAddress> address_of_symbol(std::string_view name) = 0;

  // The function that holds the address, never a neighbour.
  virtual std::optional<Symbol> function_at(ElfAddress address) = 0;

  // Its start alone, which is quicker to find, above all for rising addresses.
  virtual std::optional<ElfAddress> function_start_at(ElfAddress address) = 0;

  // The functions inlined at the address, innermost first, and last the one that holds them; each with the line that
  // it has reached. Empty without debug information.
  virtual std::vector<SourceFrame> source_at(ElfAddress address) = 0;

  virtual std::vector<Instruction> disassemble(const Symbol& function) = 0;

  virtual bool has_symbol_table() = 0;  // more than the exported names

  // Gives back the memory of what has been read from its files. It stays usable.
  virtual void release_pages() = 0;

  virtual Binary* binary() = 0;  // its code and unwind tables
};

}  // namespace apdkit::importer
