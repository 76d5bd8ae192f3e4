#pragma once

#include <algorithm>

#include "importer/symbols/binary.hpp"

namespace apdkit::importer {

// A call that a function makes.
struct InnerCall {
  uint64_t return_address = 0;  // in the binary
  int64_t slot = 0;             // how far above sp the function's own return address lies during it
  bool direct = false;
};

// The functions in which a direct call can end up, through tail calls.
class Reach {
 public:
  Reach(Binary& binary, uint64_t target);

  bool holds(uint64_t address) const {
    return std::ranges::any_of(functions_, [&](AddressRange function) { return function.holds(address); });
  }
  bool is_open() const { return is_open_; }  // it may also lead to functions that are not known
  std::span<const InnerCall> calls();

 private:
  Binary& binary_;
  std::vector<AddressRange> functions_;
  bool is_open_ = false;
  std::optional<std::vector<InnerCall>> calls_;
};

}  // namespace apdkit::importer
