// The functions and frames of Arm, Thumb or AArch64 code, found from its instructions alone.
#pragma once

#include "importer/symbols/code/tracer.hpp"

namespace apdkit::importer {

struct CodeFacts {
  Isa isa = Isa::arm;
  FrameRule rule;
};

class CodeMap {
 public:
  // `first_isa` is given where a function is known to start at the first byte.
  CodeMap(const Code& code, Arch arch, std::optional<Isa> first_isa);

  std::optional<CodeFacts> facts_at(uint64_t address) const;  // nothing in data and padding
  std::optional<AddressRange> function_at(uint64_t address) const;
  std::span<const Jump> jumps_from(AddressRange range) const;  // those that leave their function

 private:
  struct Row {
    static constexpr uint32_t no_code = UINT32_MAX;
    uint32_t offset = 0;
    uint32_t shape = no_code;
  };
  struct Function {
    AddressRange range;
    bool sp_varies = false;
  };

  const Function* find_function(uint64_t address) const;

  uint64_t address_;
  std::vector<Row> rows_;
  std::vector<Shape> shapes_;
  std::vector<Function> functions_;
  std::vector<Jump> jumps_;
};

}  // namespace apdkit::importer
