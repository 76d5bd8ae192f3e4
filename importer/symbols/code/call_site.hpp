// The call before a return address, against which an unwinder checks its work.
#pragma once

#include "importer/symbols/elf/elf_file.hpp"

namespace apdkit::importer {

struct CallSite {
  enum class Kind : uint8_t { none, direct, indirect };
  Kind kind = Kind::none;
  uint64_t target = 0;  // of a direct call, without a Thumb bit
};

CallSite call_before(const ElfFile& file, uint64_t return_address);  // which has its Thumb bit

}  // namespace apdkit::importer
