#include "formats/stream/description.hpp"

namespace apdkit {

Arch arch_of_machine(std::string_view uname_machine) {
  if (uname_machine.starts_with("aarch64") || uname_machine == "arm64") return Arch::aarch64;
  if (uname_machine.starts_with("arm")) return Arch::arm;
  if (uname_machine == "x86_64") return Arch::x86_64;
  return uname_machine.ends_with("86") ? Arch::x86 : Arch::unknown;
}

}  // namespace apdkit
