// Unwinds one made-up sample of a program whose code is mapped at its own addresses.
//
//   walk_stack FILE [SETTING...]
//     then (ends a sample; the next has the same unwinder, and is the one that is printed)
//     rN=VALUE  stack=WORD,...  chain=ADDRESS,...  mask=BITS  truncated  generated=START,LENGTH  (in hexadecimal)
//
// Prints each frame's address and size, leaf first, then why the stack is cut and whether it is guessed.
#include <algorithm>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/symbols/binary.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {
namespace {

constexpr Pid pid = 1;
constexpr uint32_t program = 0;
constexpr uint32_t generated = 1;

struct Settings {
  UserState state;
  bool has_registers = false;
  std::vector<uint8_t> stack;
  std::vector<uint64_t> chain;
  uint64_t mask = 0;
  AddressSpaces spaces;

  void add(std::string_view setting) {
    const std::string_view key = setting.substr(0, setting.find('='));
    std::vector<uint64_t> values;
    for (const auto text : split(setting.substr(setting.find('=') + 1), ',')) {
      values.push_back(parse_integer<uint64_t>(text, 16).value_or(0));
    }
    if (key == "stack") {
      for (const uint64_t word : values) {
        for (unsigned i = 0; i < word_bytes(state.arch); ++i) stack.push_back(static_cast<uint8_t>(word >> 8 * i));
      }
      state.stack = stack;
    } else if (key == "chain") {
      chain = values;
    } else if (key == "mask") {
      mask = values[0];
    } else if (key == "truncated") {
      state.stack_truncated = true;
    } else if (key == "generated") {
      spaces.map(pid, {values[0], values[0] + values.at(1), values[0], generated});
    } else {
      state.registers.at(parse_integer<size_t>(key.substr(1)).value_or(max_registers)) = values[0];
      has_registers = true;
    }
  }
};

void walk(const std::vector<std::string>& args) {
  const auto file = ElfFile::open(args.at(0));
  if (!file) throw Error(cat(args[0], " is not an ELF file"));
  Binary binary({file});
  Settings settings{{file->arch()}};
  const Section& text = *file->section(".text");
  const auto offset = static_cast<uint64_t>(text.bytes.data() - file->bytes().data());
  settings.spaces.map(pid, {text.range.start, text.range.end, offset, program});
  const auto then = std::ranges::find(args, "then");
  std::for_each(args.begin() + 1, then, [&](const std::string& setting) { settings.add(setting); });

  Unwinder unwinder([&](uint32_t index) { return index == program ? &binary : nullptr; }, settings.mask);
  const AddressSpace& space = settings.spaces.of(pid);
  if (then != args.end()) {
    unwinder.unwind(settings.state, space);
    settings.stack.clear();
    std::for_each(then + 1, args.end(), [&](const std::string& setting) { settings.add(setting); });
  }
  const UserState* const registers = settings.has_registers ? &settings.state : nullptr;
  const UnwoundStack& stack = settings.chain.empty()
                                  ? unwinder.unwind(settings.state, space)
                                  : unwinder.check_chain(settings.chain, registers, file->arch(), space);
  std::for_each(stack.frames.rbegin(), stack.frames.rend(), [&](const UnwoundFrame& frame) {
    const CodeSite site = unwinder.site(frame.site);
    const uint64_t address = site.offset + (site.file == program ? text.range.start - offset : 0);
    std::puts(cat(address, ' ', frame.stack_bytes).c_str());
  });
  std::puts(cat(stack.cut_because, '\n', int{stack.guessed}).c_str());
}

}  // namespace
}  // namespace apdkit::importer

int main(int argc, char** argv) {
  return apdkit::run_program("walk_stack", [&] {
    apdkit::importer::walk({argv + 1, argv + argc});
    return apdkit::ExitStatus::done;
  });
}
