#pragma once

#include <array>
#include <unordered_map>

#include "formats/stream/address_space.hpp"
#include "importer/profile/interner.hpp"
#include "importer/profile/profile.hpp"
#include "importer/resolve/code_files.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {

struct ResolvedStack {
  StackIndex index = no_index;
  std::string_view cut_because;  // empty if it is whole
  bool guessed = false;
  uint64_t user_bytes = 0;
};

// What has been seen at a site.
struct SiteUse {
  uint32_t stack_bytes = 0;
  // Its latest node. Most sites are reached one way, and this spares them a search of the whole tree.
  StackIndex parent = no_index;
  StackIndex node = no_index;
};

// The stack tree before naming: frame i is at sites[i].
struct SiteTree {
  Column<StackNode> nodes;
  Column<CodeSite> sites;
  Column<SiteUse> uses;
};

// Unwinds each sample against its process's mappings of that moment, and stores every distinct stack once.
class StackTable {
 public:
  StackTable(CodeFiles& files, const Description& description);

  AddressSpaces& spaces() { return spaces_; }
  void add(const Mapping& mapping);
  ResolvedStack resolve(const Sample& sample, ThreadIndex thread);
  StackIndex marker_stack(Marker marker);

  SiteTree finish() &&;

 private:
  struct SiteKey {
    uint64_t operator()(const CodeSite& site) const {
      return site.offset ^ uint64_t { site.file } << 40;
    }
  };
  struct NodeKey {
    uint64_t operator()(const StackNode& node) const { return uint64_t{node.parent} << 29 ^ node.frame; }
  };
  struct CachedFrame {
    uint64_t address = 0;
    uint64_t space_version = UINT64_MAX;
    FrameIndex frame = 0;
  };
  struct Step {
    uint64_t address = 0;
    FrameIndex frame = 0;
    StackIndex node = 0;
  };
  // A thread's last user stack, root first. The next one mostly differs only near the leaf.
  struct Trail {
    ThreadIndex thread = no_index;
    uint64_t space_version = 0;
    StackIndex root = no_index;
    std::vector<Step> steps;
  };

  const UnwoundStack* unwind(const Sample& sample, const AddressSpace& space);
  FrameIndex frame_at(const CodeSite& site);
  StackIndex node_under(StackIndex parent, FrameIndex frame);
  FrameIndex user_frame(uint64_t address, const AddressSpace& space);
  StackIndex add_user_frames(StackIndex root, std::span<const UnwoundFrame> frames, const AddressSpace& space,
                             ThreadIndex thread);
  StackIndex add_kernel_frames(StackIndex root, const Sample& sample);

  CodeFiles& files_;
  bool call_stacks_;
  Arch kernel_arch_;
  Unwinder unwinder_;
  AddressSpaces spaces_;
  Interner<CodeSite, SiteKey> sites_;
  Interner<StackNode, NodeKey> nodes_;
  Column<SiteUse> uses_;
  std::vector<CachedFrame> frame_cache_ = std::vector<CachedFrame>(8192);
  std::array<Trail, 256> trails_;
};

}  // namespace apdkit::importer
