#pragma once

#include "importer/symbols/code/machine.hpp"
#include "importer/symbols/image.hpp"

namespace apdkit::importer {

// The text of every instruction, by Capstone. On 32-bit Arm `isa_at` tells Arm from Thumb, and gives nothing for data.
// A call or jump out of the code ends in "<NAME>", unless `name_at` gives an empty one.
std::vector<Instruction> disassemble_code(Arch arch, const Code& code,
                                          const std::function<std::optional<Isa>(uint64_t)>& isa_at,
                                          const std::function<std::string(uint64_t)>& name_at);

}  // namespace apdkit::importer
