#pragma once

#include <map>

#include "importer/symbols/code/code_map.hpp"
#include "importer/symbols/elf/call_frames.hpp"
#include "importer/symbols/elf/exception_index.hpp"
#include "importer/symbols/elf/plt.hpp"
#include "importer/symbols/image.hpp"
#include "importer/symbols/source_lines.hpp"

namespace apdkit::importer {

// The files of one build, by what each is used for. One file may serve for several; only `code` is required.
struct BinaryFiles {
  std::shared_ptr<ElfFile> code;
  std::shared_ptr<ElfFile> symbols;     // has .symtab
  std::shared_ptr<ElfFile> dwarf;       // has .debug_info
  std::shared_ptr<ElfFile> supplement;  // the dwz file of `dwarf`
};

// The Image of an ELF file, with the tables that an unwinder needs besides.
class Binary final : public Image {
 public:
  explicit Binary(BinaryFiles files);

  std::optional<ElfAddress> address_at(uint64_t file_offset) override;
  std::optional<ElfAddress> address_of_symbol(std::string_view name) override;
  std::optional<Symbol> function_at(ElfAddress address) override;
  std::optional<ElfAddress> function_start_at(ElfAddress address) override;
  std::vector<SourceFrame> source_at(ElfAddress address) override;
  std::vector<Instruction> disassemble(const Symbol& function) override;
  bool has_symbol_table() override;
  void release_pages() override;
  Binary* binary() override { return this; }

  struct Function {
    AddressRange range;
    const char* name = "";  // mangled
    bool is_stub = false;   // in the PLT
  };
  std::optional<Function> find_function(uint64_t address);

  const ElfFile& file() const { return *files_.code; }
  std::optional<FrameDescription> frame_description(uint64_t address);
  const SymbolTable& symbols();
  const ExceptionIndex& exception_index() const { return exception_index_; }

  // The analysis of the code around the address, as far as the nearest function bounds that a table gives.
  // Null outside code, and for x86.
  const CodeMap* code_map(uint64_t address);

 private:
  std::vector<const ElfFile*> symbol_files();
  bool has_lines() const;
  std::span<const CallFrameTable> call_frames();
  Function find_stub(const Section& section, uint64_t address);
  AddressRange between_known_bounds(const Section& section, uint64_t address);
  std::optional<Isa> isa_of_function(uint64_t start);
  const std::vector<uint64_t>& entry_points();

  BinaryFiles files_;
  ExceptionIndex exception_index_;
  std::optional<std::shared_ptr<ElfFile>> embedded_debug_file_;
  std::optional<SymbolTable> symbols_;
  std::optional<std::vector<PltStub>> stubs_;
  std::vector<uint64_t> entry_points_;
  std::vector<CallFrameTable> call_frames_;
  std::map<std::pair<uint64_t, uint64_t>, CodeMap> code_maps_;
  uint64_t analysed_bytes_ = 0;
  std::optional<SourceLines> lines_;
  AddressRange rest_of_last_function_;
  ElfAddress last_function_start_{};
};

}  // namespace apdkit::importer
