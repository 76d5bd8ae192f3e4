// The interpreter of DWARF's call frame instructions, for the few columns that a FrameRule has.
#include <dwarf.h>

#include "importer/symbols/elf/call_frames.hpp"

namespace apdkit::importer {
namespace {

class RowBuilder {
 public:
  RowBuilder(const FrameDescription& description, Arch arch, uint64_t address)
      : description_(description), arch_(arch), bytes_to_go_(address - description.range.start) {
    row_ = FrameRule::at_entry(arch);
    row_.return_address = in_column(description.return_column);
    initial_ = row_;
  }

  std::optional<FrameRule> build() {
    if (!run(description_.common_program)) return std::nullopt;
    initial_ = row_;
    return run(description_.program) ? std::optional(row_) : std::nullopt;
  }

 private:
  static constexpr size_t max_remembered_rows = 64;
  static constexpr uint8_t signed_with_pc = 0x2c;  // DW_CFA_AARCH64_negate_ra_state_with_pc

  static Location in_column(uint64_t column, int32_t offset = 0) {
    return column < max_registers ? Location::in(column, offset) : Location();
  }

  static Location expression(Location::Kind kind, ByteReader& reader) {
    return {kind, 0, 0, as_text(reader.bytes(reader.uleb()))};
  }

  Location& cell(FrameRule& row, uint64_t column) {
    if (column == description_.return_column) return row.return_address;
    if (column == frame_registers(arch_)[0]) return row.frame[0];
    return column == frame_registers(arch_)[1] ? row.frame[1] : ignored_;
  }

  int32_t factored(uint64_t offset) const { return static_cast<int32_t>(offset * description_.data_alignment); }

  void advance(uint64_t units) {
    const uint64_t bytes = units * description_.code_alignment;
    arrived_ = bytes > bytes_to_go_;
    bytes_to_go_ -= bytes;
  }

  bool run(ByteSpan program) {
    ByteReader reader(program);
    while (!arrived_ && !reader.at_end()) {
      const auto code = reader.fixed<uint8_t>();
      const uint8_t operand = code & 0x3f;
      switch (code & 0xc0) {
        case DW_CFA_advance_loc: advance(operand); break;
        case DW_CFA_offset: cell(row_, operand) = Location::stacked(factored(reader.uleb())); break;
        case DW_CFA_restore: cell(row_, operand) = cell(initial_, operand); break;
        default: run_extended(code, reader);
      }
    }
    return !reader.failed();
  }

  void run_extended(uint8_t code, ByteReader& reader) {
    switch (code) {
      case DW_CFA_nop:
      case signed_with_pc:
      case DW_CFA_GNU_window_save: break;  // on AArch64: the return address is signed, and all are stripped anyway
      case DW_CFA_GNU_args_size: reader.uleb(); break;
      case DW_CFA_advance_loc1: advance(reader.fixed<uint8_t>()); break;
      case DW_CFA_advance_loc2: advance(reader.fixed<uint16_t>()); break;
      case DW_CFA_advance_loc4: advance(reader.fixed<uint32_t>()); break;
      case DW_CFA_remember_state:
        if (remembered_.size() == max_remembered_rows) return reader.fail();
        remembered_.push_back(row_);
        break;
      case DW_CFA_restore_state:
        if (remembered_.empty()) return reader.fail();
        row_ = remembered_.back();
        remembered_.pop_back();
        break;
      case DW_CFA_def_cfa: row_.cfa = in_column(reader.uleb()); [[fallthrough]];
      case DW_CFA_def_cfa_offset: row_.cfa.offset = static_cast<int32_t>(reader.uleb()); break;
      case DW_CFA_def_cfa_sf: row_.cfa = in_column(reader.uleb()); [[fallthrough]];
      case DW_CFA_def_cfa_offset_sf: row_.cfa.offset = factored(reader.sleb()); break;
      case DW_CFA_def_cfa_register: row_.cfa = in_column(reader.uleb(), row_.cfa.offset); break;
      case DW_CFA_def_cfa_expression: row_.cfa = expression(Location::Kind::is_expression, reader); break;
      default: {
        const uint64_t column = reader.uleb();
        cell(row_, column) = read_location(code, column, reader);
      }
    }
  }

  Location read_location(uint8_t code, uint64_t column, ByteReader& reader) {
    switch (code) {
      case DW_CFA_offset_extended: return Location::stacked(factored(reader.uleb()));
      case DW_CFA_offset_extended_sf: return Location::stacked(factored(reader.sleb()));
      case DW_CFA_GNU_negative_offset_extended: return Location::stacked(factored(-reader.uleb()));
      case DW_CFA_restore_extended: return cell(initial_, column);
      case DW_CFA_undefined: return {Location::Kind::undefined};
      case DW_CFA_same_value: return in_column(column);
      case DW_CFA_register: return in_column(reader.uleb());
      case DW_CFA_expression: return expression(Location::Kind::at_expression, reader);
      case DW_CFA_val_expression: return expression(Location::Kind::is_expression, reader);
      case DW_CFA_val_offset:
      case DW_CFA_val_offset_sf: reader.uleb(); return {};
      default: reader.fail(); return {};
    }
  }

  const FrameDescription& description_;
  Arch arch_;
  uint64_t bytes_to_go_;
  bool arrived_ = false;
  FrameRule row_;
  FrameRule initial_;
  Location ignored_;
  std::vector<FrameRule> remembered_;
};

}  // namespace

std::optional<FrameRule> rule_of_description(const FrameDescription& description, Arch arch, uint64_t address) {
  return RowBuilder(description, arch, address).build();
}

}  // namespace apdkit::importer
