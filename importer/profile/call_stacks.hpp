// The code side of a profile: stacks as a tree of frames, frames in functions, functions in images.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "importer/profile/column.hpp"
#include "importer/symbols/image.hpp"

namespace apdkit::importer {

using StackIndex = uint32_t;
using FrameIndex = uint32_t;
using FunctionIndex = uint32_t;
using ImageIndex = uint32_t;
constexpr uint32_t no_index = 0xffffffff;

struct ImageInfo {
  std::string name;  // "libc.so.6", "[kernel]", "[vfat]", "[jit]", "[unknown]"; empty for marker frames
  std::string path;
  std::string build_id;
  bool kernel = false;
  std::string why_unnamed;       // with its remedy, if some of its sampled code has no symbol
  std::shared_ptr<Image> image;  // for lines and instructions; null if no file was found
};

struct Function {
  std::string name;  // "image+0xoffset" for code with no symbol
  ImageIndex image = 0;
  ElfAddress start{};
  uint64_t size = 0;  // 0 if its bounds are unknown
  bool named = true;
  bool marker = false;  // not code, but a label such as "[cut stack]" or "[idle]"
};

struct Frame {
  ElfAddress address{};  // of the sampled instruction, or inside the call for a caller
  FunctionIndex function = 0;
  uint32_t stack_bytes = 0;  // the largest frame that unwinding saw here; 0 if unknown
};

// A stack is a node; its callers are its chain of parents. A parent's index is lower than its children's.
// Kernel frames stand below the user frames that entered the kernel. A cut stack's root is the marker "[cut stack]".
struct StackNode {
  StackIndex parent = no_index;
  FrameIndex frame = 0;

  bool operator==(const StackNode&) const = default;
};

struct CallStacks {
  Column<StackNode> nodes;
  Column<Frame> frames;
  std::vector<Function> functions;
  std::vector<ImageInfo> images;
};

}  // namespace apdkit::importer
