// How to get from a frame to its caller's, whichever table or analysis says so.
#pragma once

#include <array>
#include <compare>
#include <string_view>

#include "formats/stream/records.hpp"

namespace apdkit::importer {

// Where a value of the caller's is to be found. The CFA is the stack pointer as it was before the call.
struct Location {
  enum class Kind : uint8_t {
    unknown,
    undefined,      // there is none: a return address like this marks the thread's entry
    in_register,    // it is `reg` plus `offset`
    on_stack,       // it is stored at the CFA plus `offset`
    at_expression,  // it is stored where the DWARF expression says
    is_expression,
  };

  Kind kind = Kind::unknown;
  uint8_t reg = 0;
  int32_t offset = 0;
  std::string_view expression;

  static Location in(size_t reg, int32_t offset = 0) { return {Kind::in_register, static_cast<uint8_t>(reg), offset}; }
  static Location stacked(int32_t offset) { return {Kind::on_stack, 0, offset}; }
  auto operator<=>(const Location&) const = default;
};

// Besides sp and pc a walk restores only the registers on which compilers base a CFA. The first is the frame pointer
// that the kernel follows; Thumb code uses the second.
constexpr std::array<uint8_t, 2> frame_registers(Arch arch) {
  switch (arch) {
    case Arch::arm: return {11, 7};
    case Arch::aarch64: return {29, 19};
    case Arch::x86_64: return {6, 3};
    default: return {5, 3};
  }
}

constexpr bool has_link_register(Arch arch) { return arch == Arch::arm || arch == Arch::aarch64; }
constexpr uint8_t link_register(Arch arch) { return arch == Arch::arm ? 14 : 30; }

constexpr uint64_t without_thumb_bit(Arch arch, uint64_t address) {
  return arch == Arch::arm ? address & ~uint64_t{1} : address;
}

struct FrameRule {
  Location cfa;
  Location return_address;
  std::array<Location, 2> frame;  // of frame_registers()

  // The rule at a function's first instruction.
  static FrameRule at_entry(Arch arch) {
    const auto pushed = static_cast<int32_t>(has_link_register(arch) ? 0 : word_bytes(arch));
    return {Location::in(sp_register(arch), pushed),
            pushed == 0 ? Location::in(link_register(arch)) : Location::stacked(-pushed),
            {Location::in(frame_registers(arch)[0]), Location::in(frame_registers(arch)[1])}};
  }
  bool is_outermost() const { return return_address.kind == Location::Kind::undefined; }
  auto operator<=>(const FrameRule&) const = default;
};

}  // namespace apdkit::importer
