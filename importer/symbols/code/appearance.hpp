// What bytes that no traced code leads to look like: Arm, Thumb, padding or constants.
#pragma once

#include "importer/symbols/code/machine.hpp"

namespace apdkit::importer {

// Above 0 for Arm code and below it for Thumb; beyond `clear_likeness` there is little doubt.
int arm_likeness(ByteSpan code);
constexpr int clear_likeness = 4;

// A prologue in the instruction set that `isa` is not.
bool starts_function_of_other_isa(const Code& code, uint64_t address, Isa isa);

// A 32-bit push of lr, which is rare in anything but a prologue.
bool is_wide_push_of_lr(const Code& code, uint64_t address, Isa isa);

bool is_padding(const Code& code, uint64_t address, Isa isa);

// Literal pools are mostly small numbers and near offsets, which as a pair of narrow instructions start no function.
bool is_small_number(const Code& code, uint64_t address);

}  // namespace apdkit::importer
