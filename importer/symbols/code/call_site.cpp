#include "importer/symbols/code/call_site.hpp"

#include "importer/symbols/code/operation.hpp"

namespace apdkit::importer {
namespace {

CallSite arm_call_before(const ElfFile& file, Isa isa, uint64_t address) {
  const auto before = [&](uint64_t bytes) { return decode(isa, file.glance_at(address - bytes), address - bytes); };
  if (isa != Isa::thumb && address % 4 != 0) return {};
  const Operation op = before(4);
  if (op.flow == Operation::Flow::call) return {CallSite::Kind::direct, op.target};
  bool indirect = (isa == Isa::thumb ? before(2) : op).flow == Operation::Flow::call_indirect;
  if (isa == Isa::arm && !indirect) {  // mov lr, pc, and then any jump
    const Operation link = before(8);
    indirect = link.effect == Operation::Effect::address && link.to == 14 && link.target == address;
  }
  return {indirect ? CallSite::Kind::indirect : CallSite::Kind::none};
}

// The length of "call r/m" without prefixes, or 0 if the bytes are something else.
size_t x86_indirect_call_size(ByteReader code) {
  if (code.fixed<uint8_t>() != 0xff) return 0;
  const auto form = code.fixed<uint8_t>();
  const uint32_t mode = form >> 6;
  if (bits(form, 3, 3) != 2) return 0;
  if (mode == 3) return 2;
  const bool has_index = bits(form, 0, 3) == 4;
  const bool has_no_base = mode == 0 && bits(has_index ? code.fixed<uint8_t>() : form, 0, 3) == 5;
  return 2 + (has_index ? 1 : 0) + (mode == 1 ? 1 : mode == 2 || has_no_base ? 4 : 0);
}

CallSite x86_call_before(const ElfFile& file, uint64_t address) {
  ByteReader direct(file.glance_at(address - 5));
  if (direct.fixed<uint8_t>() == 0xe8) {
    const uint64_t target = address + direct.fixed<int32_t>();
    if (file.code_section_at(target) != nullptr) return {CallSite::Kind::direct, target};
  }
  for (size_t size = 2; size <= 7; ++size) {
    if (x86_indirect_call_size(ByteReader(file.glance_at(address - size))) == size) return {CallSite::Kind::indirect};
  }
  return {};
}

}  // namespace

CallSite call_before(const ElfFile& file, uint64_t return_address) {
  switch (file.arch()) {
    case Arch::arm:
      return arm_call_before(file, return_address % 2 != 0 ? Isa::thumb : Isa::arm, return_address & ~uint64_t{1});
    case Arch::aarch64: return arm_call_before(file, Isa::a64, return_address);
    default: return x86_call_before(file, return_address);
  }
}

}  // namespace apdkit::importer
