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

// Where a direct call or jump leads.
std::optional<uint64_t> arm_target(const Operation& op) {
  const bool is_direct = op.flow == Operation::Flow::call || op.flow == Operation::Flow::branch;
  return is_direct ? std::optional(op.target) : std::nullopt;
}

std::optional<uint64_t> x86_target(std::string_view text) {
  const bool transfers = text.starts_with("call") || text.starts_with('j');
  return transfers ? parse_integer<uint64_t>(text.substr(text.find(' ') + 1), 16) : std::nullopt;
}

struct Decoded {
  Instruction instruction;
  std::optional<uint64_t> target;
};

std::vector<Decoded> read_x86(Arch arch, const Code& code) {
  Disassembler disassembler(CS_ARCH_X86, arch == Arch::x86 ? CS_MODE_32 : CS_MODE_64);
  std::vector<Decoded> all;
  for (uint64_t address = code.address; code.holds(address); address += all.back().instruction.size) {
    const ByteSpan rest = code.from(address);
    const Instruction instruction = disassembler.read(rest, address).value_or(as_data(rest, address, 1));
    all.push_back({instruction, x86_target(instruction.text)});
  }
  return all;
}

std::vector<Decoded> read_arm(Arch arch, const Code& code, const std::function<std::optional<Isa>(uint64_t)>& isa_at) {
  Disassembler usual(arch == Arch::arm ? CS_ARCH_ARM : CS_ARCH_ARM64, CS_MODE_ARM);
  Disassembler thumb(CS_ARCH_ARM, CS_MODE_THUMB);
  std::vector<Decoded> all;
  for (uint64_t address = code.address; code.holds(address); address += all.back().instruction.size) {
    const ByteSpan rest = code.from(address);
    if (const std::optional<Isa> isa = arch == Arch::arm ? isa_at(address) : Isa::a64) {
      const Operation op = decode(*isa, rest, address);
      const std::optional<Instruction> instruction = (isa == Isa::thumb ? thumb : usual).read(rest, address);
      all.push_back({instruction.value_or(as_data(rest, address, op.size)), arm_target(op)});
    } else {
      all.push_back({as_data(rest, address, address % 4 != 0 || isa_at(address + 2) ? 2 : 4)});
    }
  }
  return all;
}

}  // namespace

std::vector<Instruction> disassemble_code(Arch arch, const Code& code,
                                          const std::function<std::optional<Isa>(uint64_t)>& isa_at,
                                          const std::function<std::string(uint64_t)>& name_at) {
  std::vector<Instruction> instructions;
  for (Decoded& each : has_link_register(arch) ? read_arm(arch, code, isa_at) : read_x86(arch, code)) {
    const std::string name = each.target && !code.holds(*each.target) ? name_at(*each.target) : "";
    if (!name.empty()) each.instruction.text += cat(" <", name, '>');
    instructions.push_back(std::move(each.instruction));
  }
  return instructions;
}

}  // namespace apdkit::importer
