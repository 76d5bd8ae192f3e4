#include "importer/symbols/disassembly.hpp"

#include <capstone/capstone.h>
#include <dlfcn.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit::importer {
namespace {

// Loaded on first use: relocating its tables takes 3 MB and a millisecond, and only one view needs it.
void* capstone_symbol(const char* name) {
  static const std::string file = cat("libcapstone.so.", CS_API_MAJOR);
  static void* const library = ::dlopen(file.c_str(), RTLD_LAZY);
  void* const symbol = library != nullptr ? ::dlsym(library, name) : nullptr;
  if (symbol == nullptr) throw Error(cat("cannot disassemble without ", file, "; install Capstone ", CS_API_MAJOR));
  return symbol;
}

#define CAPSTONE(function) reinterpret_cast<decltype(&(function))>(capstone_symbol(#function))

class Disassembler {
 public:
  Disassembler(cs_arch arch, cs_mode mode) {
    if (const cs_err error = CAPSTONE(cs_open)(arch, mode, &handle_); error != CS_ERR_OK) {
      throw Error(cat("cannot disassemble: ", CAPSTONE(cs_strerror)(error)));
    }
    if (arch == CS_ARCH_X86) CAPSTONE(cs_option)(handle_, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
    decoded_ = CAPSTONE(cs_malloc)(handle_);
  }
  Disassembler(const Disassembler&) = delete;
  Disassembler& operator=(const Disassembler&) = delete;
  ~Disassembler() {
    free_(decoded_, 1);
    close_(&handle_);
  }

  std::optional<Instruction> read(ByteSpan code, uint64_t address) {
    const uint8_t* next = code.data();
    size_t size = code.size();
    if (!read_next_(handle_, &next, &size, &address, decoded_)) return std::nullopt;
    return Instruction{ElfAddress{decoded_->address}, decoded_->size,
                       std::string(trim(cat(decoded_->mnemonic, ' ', decoded_->op_str)))};
  }

 private:
  decltype(&cs_disasm_iter) read_next_ = CAPSTONE(cs_disasm_iter);
  decltype(&cs_free) free_ = CAPSTONE(cs_free);
  decltype(&cs_close) close_ = CAPSTONE(cs_close);
  csh handle_ = 0;
  cs_insn* decoded_ = nullptr;
};

Instruction as_data(ByteSpan code, uint64_t address, size_t size) {
  size = std::min(size, code.size());
  uint32_t value = 0;
  std::memcpy(&value, code.data(), size);
  const char* const directive = size == 4 ? ".word " : size == 2 ? ".short " : ".byte ";
  return {ElfAddress{address}, static_cast<uint32_t>(size), directive + hex(value, static_cast<int>(2 * size))};
}

}  // namespace

std::vector<Instruction> disassemble_code(Arch arch, const Code& code,
                                          const std::function<std::optional<Isa>(uint64_t)>& isa_at) {
  const bool is_x86 = arch == Arch::x86 || arch == Arch::x86_64;
  const cs_mode x86_mode = arch == Arch::x86 ? CS_MODE_32 : CS_MODE_64;
  Disassembler usual(is_x86              ? CS_ARCH_X86
                     : arch == Arch::arm ? CS_ARCH_ARM
                                         : CS_ARCH_ARM64,
                     is_x86 ? x86_mode : CS_MODE_ARM);
  std::optional<Disassembler> thumb;
  if (arch == Arch::arm) thumb.emplace(CS_ARCH_ARM, CS_MODE_THUMB);

  std::vector<Instruction> instructions;
  for (uint64_t address = code.address; code.holds(address); address += instructions.back().size) {
    const ByteSpan rest = code.from(address);
    std::optional<Instruction> instruction;
    size_t data_size = is_x86 ? 1 : 4;
    if (!thumb) {
      instruction = usual.read(rest, address);
    } else if (const std::optional<Isa> isa = isa_at(address)) {
      instruction = (isa == Isa::thumb ? *thumb : usual).read(rest, address);
      data_size = decode(*isa, rest, address).size;
    } else if (address % 4 != 0 || isa_at(address + 2)) {
      data_size = 2;
    }
    instructions.push_back(instruction ? std::move(*instruction) : as_data(rest, address, data_size));
  }
  return instructions;
}

}  // namespace apdkit::importer
