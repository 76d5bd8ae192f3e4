// A capture's copy of a binary is named, disassembled and unwound through, with its own bytes as the stack.
#include "importer/symbols/binary.hpp"
#include "importer/unwind/unwinder.hpp"

using namespace apdkit;
using namespace apdkit::importer;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto file = ElfFile::open(Blob{{data, size}, nullptr});
  if (!file) return 0;
  Binary binary({file, nullptr, file->has_dwarf() ? file : nullptr});
  binary.address_of_symbol("main");

  constexpr uint64_t base = 0x10000;
  constexpr uint64_t samples = 48;
  AddressSpaces spaces;
  spaces.map(1, {base, base + size, 0, 0});
  Unwinder unwinder([&](uint32_t) { return &binary; }, 0);
  const Section* text = file->section(".text");
  const ByteSpan code = text != nullptr ? text->bytes : file->bytes();
  std::vector<uint64_t> chain;
  for (uint64_t i = 0; i < samples; ++i) chain.push_back(base + (code.data() - data) + code.size() * i / samples);

  for (const uint64_t pc : chain) {
    UserState state{file->arch()};
    state.registers.fill(pc + 5);
    state.registers[pc_register(state.arch)] = pc;
    state.registers[sp_register(state.arch)] = base;
    state.stack = file->bytes();
    unwinder.unwind(state, spaces.of(1));
    unwinder.check_chain(chain, &state, state.arch, spaces.of(1));
    const ElfAddress address = binary.address_at(pc - base).value_or(ElfAddress{pc});
    binary.source_at(address);
    const std::optional<Symbol> function = binary.function_at(address);
    if (function && pc == chain[samples / 2] && function->size < kib) binary.disassemble(*function);
  }
  return 0;
}
