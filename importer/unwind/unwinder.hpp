#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/stream/address_space.hpp"
#include "importer/symbols/image.hpp"

namespace apdkit::importer {

struct UnwoundFrame {
  uint64_t address = 0;      // in the process: the interrupted instruction, or for a caller one inside its call
  uint32_t stack_bytes = 0;  // the size of its frame; 0 if unknown
};

struct UnwoundStack {
  std::vector<UnwoundFrame> frames;  // leaf first
  std::string_view cut_because;      // static text; empty if the stack reaches the thread's entry
  bool guessed = false;              // a frame could not be checked
};

// Walks user stacks. It does no I/O of its own and keeps the rules that it has worked out.
class Unwinder {
 public:
  // The image of a CodeRegion's `file`, or null. Images outlive the unwinder.
  using ImageOfFile = std::function<Image*(uint32_t file)>;

  Unwinder(ImageOfFile image_of_file, uint64_t pointer_auth_mask);
  ~Unwinder();

  // Both results are valid until the next call.
  const UnwoundStack& unwind(const UserState& state, const AddressSpace& space);

  // Keeps as much of the kernel's frame-pointer chain as is true: in Thumb code its callers are rubbish.
  // `state` gives the registers, if they were recorded; `kernel_arch` stands in for a thread's without them.
  const UnwoundStack& check_chain(std::span<const uint64_t> chain, const UserState* state, Arch kernel_arch,
                                  const AddressSpace& space);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace apdkit::importer
