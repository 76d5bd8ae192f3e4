// Unwinds each sample of a capture twice, without and with debug files, so that the one can be judged by the other.
//
//   compare_stacks CAPTURE PLAIN_FOLDERS DEBUG_FOLDERS     each a list with colons, which may be empty
//
// Prints a line for each distinct result, with tabs between: the samples; the thread's name; why the plain stack is
// cut; whether it is guessed; why the other is cut; whether they contradict each other; and the plain stack, root
// first, with the names that the debug files give.
#include <algorithm>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/read/read_capture.hpp"
#include "importer/resolve/code_files.hpp"
#include "importer/unwind/unwinder.hpp"

namespace apdkit::importer {
namespace {

std::vector<std::string> folders_in(std::string_view list) {
  if (list.empty()) return {};
  const std::vector<std::string_view> folders = split(list, ':');
  return {folders.begin(), folders.end()};
}

struct Side {
  CodeFiles files;
  std::optional<Unwinder> unwinder;

  void start(const Description& description) {
    unwinder.emplace([this](uint32_t file) { return files.image(file).image.get(); }, description.pointer_auth_mask);
  }

  std::vector<CodeSite> leaf_first(const UnwoundStack& stack) const {
    std::vector<CodeSite> sites(stack.frames.size());
    std::ranges::transform(stack.frames, sites.rbegin(),
                           [&](const UnwoundFrame& frame) { return unwinder->site(frame.site); });
    return sites;
  }
};

class Comparison : public RecordSink {
 public:
  Comparison(std::string_view plain, std::string_view debug)
      : plain_{CodeFiles(folders_in(plain))}, debug_{CodeFiles(folders_in(debug))} {}

  using RecordSink::add;
  void add(const Description& description) override {
    plain_.start(description);
    debug_.start(description);
  }
  void add(const StoredImage& stored) override {
    plain_.files.add(stored);
    debug_.files.add(stored);
  }
  void add(const ThreadName& name) override {
    spaces_.apply(name);
    names_[name.task.tid] = name.name;
  }
  void add(const Fork& fork) override {
    spaces_.apply(fork);
    names_[fork.task.tid] = names_[fork.parent.tid];
  }
  void add(const Mapping& mapping) override {
    debug_.files.index_of(mapping);
    spaces_.map(mapping.pid,
                {mapping.start, mapping.start + mapping.length, mapping.file_offset, plain_.files.index_of(mapping)});
  }

  void add(const Sample& sample) override {
    if (sample.user == nullptr) return;
    const AddressSpace& space = spaces_.of(sample.task.pid);
    const UnwoundStack& plain = plain_.unwinder->unwind(*sample.user, space);
    const UnwoundStack& debug = debug_.unwinder->unwind(*sample.user, space);
    const std::vector<CodeSite> plain_sites = plain_.leaf_first(plain);
    const std::vector<CodeSite> debug_sites = debug_.leaf_first(debug);
    const auto [ours, theirs] = std::ranges::mismatch(plain_sites, debug_sites);
    const bool ours_goes_on = ours != plain_sites.end();
    const bool theirs_goes_on = theirs != debug_sites.end();
    const bool contradicted = (ours_goes_on && (theirs_goes_on || debug.cut_because.empty())) ||
                              (theirs_goes_on && plain.cut_because.empty());
    std::vector<std::string> stack;
    for (const UnwoundFrame& frame : plain.frames) stack.push_back(name_of(plain_.unwinder->site(frame.site)));
    ++results_[cat(names_[sample.task.tid], '\t', plain.cut_because, '\t', int{plain.guessed}, '\t', debug.cut_because,
                   '\t', int{contradicted}, '\t', join(stack, ";"))];
  }

  void print() const {
    for (const auto& [line, count] : results_) std::puts(cat(count, '\t', line).c_str());
  }

 private:
  std::string name_of(const CodeSite& site) {
    if (site.file == CodeSite::unmapped) return "[unknown]";
    Image* const image = debug_.files.image(site.file).image.get();
    const auto placed = image != nullptr ? image->address_at(site.offset) : std::nullopt;
    const auto function = placed ? image->function_at(*placed) : std::nullopt;
    if (function && !function->name.empty()) return function->name;
    return cat(base_name(debug_.files.key(site.file).path), '+', hex(raw(placed.value_or(ElfAddress{}))));
  }

  Side plain_;
  Side debug_;
  AddressSpaces spaces_;
  std::map<Pid, std::string> names_;
  std::map<std::string, size_t> results_;
};

}  // namespace
}  // namespace apdkit::importer

int main(int argc, char** argv) {
  using namespace apdkit;
  return run_program("compare_stacks", [&] {
    if (argc != 4) throw Error("usage: compare_stacks CAPTURE PLAIN_FOLDERS DEBUG_FOLDERS", ExitStatus::usage);
    importer::Comparison comparison(argv[2], argv[3]);
    importer::read_capture(argv[1], comparison, [](double) {});
    comparison.print();
    return ExitStatus::done;
  });
}
