// Finds the very file that a process mapped, though it was deleted or replaced, or lies in a container.
#pragma once

#include "local-capture/output/naming/binary.hpp"
#include "local-capture/output/naming/needs.hpp"

namespace apdkit::recorder {

struct FoundBinary {
  std::optional<Binary> binary;
  std::string why_missing;  // empty too for what is no ELF file, such as a JIT's memory
};

class BinaryFinder {
 public:
  explicit BinaryFinder(std::string system_root) : system_root_(std::move(system_root)) {}

  FoundBinary find(const SampledFile& sampled, int64_t date_of_start_ns);

 private:
  FoundBinary find_vdso(const SampledFile& sampled);

  struct Vdso {
    apd::Bytes bytes;
    bool searched = false;  // in every process
  };

  std::string system_root_;
  Vdso vdso_[2];  // of 32- and 64-bit processes
};

}  // namespace apdkit::recorder
