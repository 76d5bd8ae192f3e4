#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "formats/stream/address_space.hpp"
#include "importer/symbols/image.hpp"
#include "importer/unwind/code_site.hpp"

namespace apdkit::importer {

constexpr uint32_t max_trail = 256;

struct UnwoundStack {
  std::span<const UnwoundFrame> frames;  // root first
  std::string_view cut_because;          // static text; empty if the stack reaches the thread's entry
  bool guessed = false;                  // a frame could not be checked
  // The first `repeated` frames are known to be those of the last stack with the same trail.
  uint32_t trail = 0;  // up to max_trail; 0 is none
  uint32_t repeated = 0;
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

  // Frames that need no walk.
  SiteIndex index_of(const CodeSite& site);
  SiteIndex index_of_leaf(uint64_t pc, const AddressSpace& space);

  CodeSite site(SiteIndex index) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace apdkit::importer
