#include "importer/resolve/naming.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "formats/stream/mapped_path.hpp"

namespace apdkit::importer {
namespace {

constexpr std::string_view idle_name = "[idle]";

std::string image_name(std::string_view path) { return printable(base_name(without_deleted_mark(path))); }

class Namer {
 public:
  Namer(CodeFiles& files, const RecordedNames& names, CallStacks& stacks)
      : files_(files), names_(names), stacks_(stacks) {}

  Frame frame_at(const CodeSite& site) {
    if (site.file == CodeSite::unmapped) {
      return unnamed_frame(image_index("[unknown]", {"[unknown]"}), "the capture has no mapping for these addresses");
    }
    if (site.file == CodeFiles::idle || site.file == CodeFiles::cut_stack) return marker_frame(site.file);
    if (site.file == CodeFiles::kernel) return kernel_frame(site.offset);
    if (const Pid pid = files_.generated_by(site.file); pid != no_pid) return generated_frame(pid, site.offset);
    return file_frame(site);
  }

 private:
  struct KernelCode {
    ImageIndex image = 0;
    uint64_t shift = 0;  // from the addresses of its file to those at which it ran
  };

  // `identity` tells images apart; the first `info` given for it stands.
  ImageIndex image_index(const std::string& identity, ImageInfo info) {
    const auto [found, is_new] = image_of_identity_.try_emplace(identity, stacks_.images.size());
    if (is_new) stacks_.images.push_back(std::move(info));
    return found->second;
  }

  // Functions are told apart by image and start, and by `owner` where several processes share an image's addresses.
  Frame frame_in(Function function, ElfAddress address, int64_t owner = 0) {
    const auto [found, is_new] =
        function_of_start_.try_emplace({function.image, owner, function.start}, stacks_.functions.size());
    if (is_new) {
      function.name = printable(function.name);
      stacks_.functions.push_back(std::move(function));
    }
    return {address, found->second};
  }

  // All the code of an image that nothing can name or even divide into functions.
  Frame unnamed_frame(ImageIndex image, std::string why) {
    stacks_.images[image].why_unnamed = std::move(why);
    return frame_in({.name = stacks_.images[image].name, .image = image, .named = false}, {}, no_pid);
  }

  Frame marker_frame(uint32_t marker) {
    const std::string name(marker == CodeFiles::idle ? idle_name : "[cut stack]");
    return frame_in({.name = name, .image = image_index("", {}), .marker = true}, {}, marker);
  }

  Frame generated_frame(Pid pid, uint64_t address) {
    const ImageIndex image = image_index("[jit]", {"[jit]"});
    const auto map = names_.generated.find(pid);
    const SymbolRanges::Range* const range = map == names_.generated.end() ? nullptr : map->second.find(address);
    if (range == nullptr) {
      return unnamed_frame(
          image,
          "generated code; have the runtime write /tmp/perf-PID.map, which gatord stores unless --images is none");
    }
    return frame_in({range->name, image, ElfAddress{range->start}, range->size}, ElfAddress{address}, pid);
  }

  // The kernel or a module, with the host's vmlinux or .ko if there is one.
  const KernelCode& kernel_code(const std::string& module) {
    const auto [found, is_new] = kernel_code_.try_emplace(module);
    if (!is_new) return found->second;
    const std::string name = printable(cat('[', module.empty() ? "kernel" : module, ']'));
    ImageInfo info{.name = name, .kernel = true};
    if (const auto part = names_.kernel_parts.find(module); part != names_.kernel_parts.end()) {
      const auto& [build_id, start, anchor_symbol] = part->second;
      info.build_id = printable(build_id);
      auto image = build_id.empty() || start == 0 ? nullptr : files_.finder().find_kernel(module, build_id).image;
      const auto anchor = image && module.empty() ? image->address_of_symbol(anchor_symbol) : ElfAddress{};
      if (image && anchor) {
        found->second.shift = start - raw(*anchor);
        info.image = std::move(image);
      }
    }
    found->second.image = image_index(name, std::move(info));
    return found->second;
  }

  Frame kernel_frame(uint64_t address) {
    const SymbolRanges::Range* const range = names_.kernel_symbols.find(address);
    const SymbolRanges::Range* const mapped = names_.modules.find(address);
    const auto [image, shift] = kernel_code(range != nullptr ? range->module : mapped != nullptr ? mapped->name : "");
    const ElfAddress in_file{address - shift};
    if (range != nullptr) return frame_in({range->name, image, ElfAddress{range->start - shift}, range->size}, in_file);
    Image* const file = stacks_.images[image].image.get();
    if (auto symbol = file != nullptr ? file->function_at(in_file) : std::nullopt; symbol && !symbol->name.empty()) {
      return frame_in({std::move(symbol->name), image, symbol->start, symbol->size}, in_file);
    }
    return unnamed_frame(image,
                         "the capture lacks these kernel symbols, which gatord stores as root unless --images is none; "
                         "give --symbols the vmlinux");
  }

  Frame file_frame(const CodeSite& site) {
    const FoundImage& found = files_.image(site.file);
    const auto [known, is_new] = image_of_file_.try_emplace(site.file);
    if (is_new) {
      const FileKey& key = files_.key(site.file);
      known->second = image_index(key.build_id.empty() ? cat(key.device, ':', key.inode, ':', key.path) : key.build_id,
                                  {image_name(key.path), printable(key.path), printable(key.build_id)});
    }
    ImageInfo& info = stacks_.images[known->second];
    if (!info.image) info.image = found.image;

    const std::optional<ElfAddress> in_file = info.image ? info.image->address_at(site.offset) : std::nullopt;
    const ElfAddress address = in_file.value_or(ElfAddress{site.offset});
    if (in_file && last_function_) {
      const Function& last = stacks_.functions[*last_function_];
      if (last.image == known->second && info.image->function_start_at(address) == last.start) {
        return {address, *last_function_};
      }
    }
    Symbol symbol = (in_file ? info.image->function_at(address) : std::nullopt).value_or(Symbol{.start = address});
    const bool named = !symbol.name.empty();
    if (!named) {
      symbol.name = cat(info.name, '+', hex(raw(symbol.start)));
      if (info.why_unnamed.empty()) info.why_unnamed = why_unnamed(found);
    }
    const Frame frame = frame_in({std::move(symbol.name), known->second, symbol.start, symbol.size, named}, address);
    last_function_ = frame.function;
    return frame;
  }

  static std::string why_unnamed(const FoundImage& found) {
    if (!found.image) return printable(found.why_missing);
    return found.image->has_symbol_table()
               ? "no symbol covers this code"
               : "stripped; give --symbols a folder with its debug file or an unstripped copy";
  }

  CodeFiles& files_;
  const RecordedNames& names_;
  CallStacks& stacks_;
  std::map<std::string, ImageIndex> image_of_identity_;
  std::map<uint32_t, ImageIndex> image_of_file_;
  std::map<std::tuple<ImageIndex, int64_t, ElfAddress>, FunctionIndex> function_of_start_;
  std::map<std::string, KernelCode> kernel_code_;
  std::optional<FunctionIndex> last_function_;
};

// The idle loop's own helpers turn interrupts on and off, so only the entry points of handlers count.
bool serves_interrupt(std::string_view function) {
  constexpr std::string_view entries[] = {"__irq_svc", "el1_irq", "el1h_64_irq", "handle_irq",
                                          "interrupt", "sysvec_", "do_softirq"};
  return std::ranges::any_of(entries, [&](std::string_view entry) { return function.find(entry) != function.npos; });
}

}  // namespace

void RecordedNames::add(const KernelImage& image) {
  const std::string name(image.name);
  kernel_parts[name] = {std::string(image.build_id), image.start, std::string(image.anchor_symbol)};
  if (!name.empty() && image.length != 0) modules.add({image.start, image.length, name});
}

CallStacks name_stacks(UnnamedStacks tree, const Column<CodeSite>& sites, CodeFiles& files,
                       const RecordedNames& names) {
  CallStacks stacks{std::move(tree.nodes)};
  Namer namer(files, names, stacks);
  // In order of address, so that a function's sites come together and its name is worked out once.
  std::vector<FrameIndex> order(sites.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](FrameIndex index) { return sites[index]; });
  stacks.frames.extend_to(order.size());
  for (size_t place = 0; place < order.size(); ++place) {
    const FrameIndex index = order[place];
    stacks.frames[index] = namer.frame_at(sites[index]);
    if (place + 1 == order.size() || sites[order[place + 1]].file != sites[index].file) {
      const ImageInfo& finished = stacks.images[stacks.functions[stacks.frames[index].function].image];
      if (finished.image) finished.image->release_pages();
    }
    stacks.frames[index].stack_bytes = tree.frames[index].stack_bytes;
  }
  return stacks;
}

void fold_idle_loop(Profile& profile) {
  const CallStacks& stacks = profile.stacks;
  const auto is_idle = [](const Function& function) { return function.marker && function.name == idle_name; };
  if (std::ranges::none_of(stacks.functions, is_idle)) return;

  std::vector<StackIndex> idle_root(stacks.nodes.size(), no_index);
  for (StackIndex index = 0; index < stacks.nodes.size(); ++index) {
    const StackNode& node = stacks.nodes[index];
    const Function& function = stacks.functions[stacks.frames[node.frame].function];
    if (node.parent == no_index) {
      if (is_idle(function)) idle_root[index] = index;
    } else if (idle_root[node.parent] != no_index && !serves_interrupt(function.name)) {
      idle_root[index] = idle_root[node.parent];
    }
  }
  for (StackIndex& stack : profile.samples.stack) {
    if (idle_root[stack] != no_index) stack = idle_root[stack];
  }
}

}  // namespace apdkit::importer
