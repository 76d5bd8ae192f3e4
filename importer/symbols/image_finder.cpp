#include "importer/symbols/image_finder.hpp"

#include <elf.h>
#include <libdeflate.h>
#include <sys/auxv.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/stream/mapped_path.hpp"
#include "importer/symbols/binary.hpp"
#include "importer/symbols/file_search.hpp"

namespace apdkit::importer {
namespace {

// perf pads short build ids to 20 bytes with zeros, and cuts long ones there.
bool same_build_id(std::string_view found, std::string_view wanted) {
  constexpr size_t perf_digits = 40;
  if (found.empty() || wanted.size() != perf_digits) return found == wanted;
  const std::string_view kept = found.substr(0, perf_digits);
  return wanted.starts_with(kept) && wanted.find_first_not_of('0', kept.size()) == std::string_view::npos;
}

bool same_code(const ElfFile& one, const ElfFile& other) {
  const Section* first = one.section(".text");
  const Section* second = other.section(".text");
  if (first == nullptr || second == nullptr || first->range != second->range) return false;
  const auto pieces = std::views::chunk(mib);  // so that neither file is ever in memory whole
  return std::ranges::equal(first->bytes | pieces, second->bytes | pieces, [&](ByteSpan piece, ByteSpan others) {
    const bool same = as_text(piece) == as_text(others);
    one.release_pages();
    other.release_pages();
    return same;
  });
}

bool has_checksum(const ElfFile& file, const CodeChecksum& checksum) {
  const ByteSpan bytes = file.bytes();
  return checksum.file_offset <= bytes.size() && checksum.bytes <= bytes.size() - checksum.file_offset &&
         libdeflate_crc32(0, bytes.data() + checksum.file_offset, checksum.bytes) == checksum.crc;
}

std::shared_ptr<ElfFile> this_hosts_vdso() {
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(getauxval(AT_SYSINFO_EHDR));
  if (header == nullptr || header->e_ident[EI_CLASS] != ELFCLASS64) return nullptr;
  const size_t size = header->e_shoff + size_t{header->e_shnum} * header->e_shentsize;
  return ElfFile::open(Blob{{reinterpret_cast<const uint8_t*>(header), size}, nullptr});
}

// A 64-bit kernel also runs the 32-bit programs of its family.
bool can_run(Arch machine, Arch program) {
  return machine == Arch::unknown || program == machine || (machine == Arch::aarch64 && program == Arch::arm) ||
         (machine == Arch::x86_64 && program == Arch::x86);
}

// What the searches of one capture share.
struct Context {
  FileSearch search;
  Arch machine = Arch::unknown;
  std::vector<Notice> notices;
  std::set<std::string> unchecked;  // the names of the images that only a path or a name led to
};

// The search for the files of one binary.
class Gathering {
 public:
  Gathering(Context& context, std::string_view path, std::string_view build_id, CodeChecksum checksum = {})
      : context_(context),
        search_(context.search),
        path_(without_deleted_mark(path)),
        build_id_(build_id),
        checksum_(checksum) {}

  BinaryFiles& files() { return files_; }
  const std::vector<std::string>& refused() const { return refused_; }
  bool found_on_host() const { return found_on_host_; }

  // Takes whatever the file adds, if it is this binary's.
  bool offer(const std::shared_ptr<ElfFile>& file) {
    if (!file || !belongs(*file)) return false;
    if (!files_.code && file->has_code()) files_.code = file;
    if (!files_.dwarf && file->has_dwarf()) files_.dwarf = file;
    if (!files_.symbols && file->section(".symtab") != nullptr) files_.symbols = file;
    if (build_id_.empty() || !file->build_id().empty()) build_id_ = file->build_id();
    return true;
  }

  void search_host() {
    if (!build_id_.empty()) {
      try_paths(search_.in_build_id_folders(build_id_), Mismatch::ignore);
      if (!files_.code && path_ == "[vdso]") offer(this_hosts_vdso());
    }
    if (!cannot_check() && path_.starts_with('/')) try_paths({path_}, Mismatch::ignore);
    try_paths(search_.at_path(path_), Mismatch::report);
    if (!done() && !build_id_.empty()) try_paths(search_.with_build_id(build_id_), Mismatch::ignore);
    if (!done()) try_name(base_name(path_));
    if (!cannot_check()) try_paths(search_.given(), Mismatch::ignore);  // a single file may have any name
    if (!done()) follow_debug_link();
    if (files_.dwarf) find_supplement();
  }

 private:
  enum class Mismatch { ignore, report };

  bool done() const { return files_.code && files_.dwarf && files_.symbols; }

  bool belongs(const ElfFile& file) const {
    if (!build_id_.empty()) return same_build_id(file.build_id(), build_id_);
    if (!files_.code) return file.has_code() && has_checksum(file, checksum_);
    const std::optional<DebugLink> link = files_.code->debug_link();
    return same_code(*files_.code, file) ||
           (link && link->crc == libdeflate_crc32(0, file.bytes().data(), file.bytes().size()));
  }

  bool cannot_check() const { return !files_.code && build_id_.empty() && checksum_.bytes == 0; }

  void try_name(std::string_view name) {
    const std::vector<std::string> paths = search_.named(name);
    if (cannot_check() && !all_alike(paths)) {
      return refuse(cat(join(paths, " and "), " differ, and the capture has no build id to tell which is right"));
    }
    try_paths(paths, Mismatch::report);
  }

  bool all_alike(const std::vector<std::string>& paths) const {
    std::shared_ptr<ElfFile> first;
    return std::ranges::all_of(paths, [&](const std::string& path) {
      const auto file = ElfFile::open(path);
      if (!file || !file->has_code() || !can_run(context_.machine, file->arch())) return true;
      if (!first) first = file;
      return same_code(*first, *file);
    });
  }

  void try_paths(const std::vector<std::string>& paths, Mismatch mismatch) {
    for (const std::string& path : paths) {
      if (done()) return;
      const auto file = ElfFile::open(path);
      if (!file) continue;
      const bool unchecked = cannot_check();
      if (unchecked && !can_run(context_.machine, file->arch())) {
        refuse(cat(path, " is not ", path_, " as it ran: it is for another architecture"));
      } else if (offer(file)) {
        found_on_host_ = true;
        if (unchecked) context_.unchecked.emplace(base_name(path_));
      } else if (mismatch == Mismatch::report && !unchecked) {
        refuse(mismatch_text(path, *file));
      }
    }
  }

  std::string mismatch_text(const std::string& path, const ElfFile& file) const {
    if (build_id_.empty()) return cat(path, " is not the build of ", path_, " that ran");
    const std::string has = file.build_id().empty() ? "it has no build id" : cat("its build id is ", file.build_id());
    return cat(path, " is not ", path_, " as it ran: ", has, ", not ", build_id_);
  }

  void refuse(std::string text) {
    if (!std::ranges::contains(refused_, text)) refused_.push_back(std::move(text));
  }

  void follow_debug_link() {
    const std::optional<DebugLink> link = files_.code ? files_.code->debug_link() : std::nullopt;
    if (!link || link->name.empty() || link->name.contains('/')) return;
    const std::string folder = parent_folder(path_);
    for (const std::string& path : {cat(folder, '/', link->name), cat(folder, "/.debug/", link->name)}) {
      try_paths(search_.at_path(path), Mismatch::report);
      if (path.starts_with('/')) try_paths({path, cat("/usr/lib/debug", path)}, Mismatch::ignore);
    }
    if (!done()) try_paths(search_.named(link->name), Mismatch::report);
  }

  void find_supplement() {
    const std::optional<DebugLink> link = files_.dwarf->supplement_link();
    if (!link) return;
    const auto take_from = [&](const std::vector<std::string>& paths) {
      return std::ranges::any_of(paths, [&](const std::string& path) {
        const auto file = ElfFile::open(path);
        if (file && file->build_id() == link->build_id && !file->supplement_link()) files_.supplement = file;
        return files_.supplement != nullptr;
      });
    };
    if (take_from(search_.in_build_id_folders(link->build_id)) || take_from(search_.at_path(link->name)) ||
        take_from({link->name}) || take_from(search_.with_build_id(link->build_id))) {
      return;
    }
    context_.notices.push_back({false, cat(path_, " has no source lines: its debug file needs ", link->name),
                                "Add the folder that holds that file with --symbols."});
  }

  Context& context_;
  FileSearch& search_;
  std::string path_;
  std::string build_id_;
  CodeChecksum checksum_;
  BinaryFiles files_;
  std::vector<std::string> refused_;
  bool found_on_host_ = false;
};

// Offers the capture's copy, and returns why it is of no use, if so.
std::string offer_stored(Gathering& gathering, const StoredImage* stored) {
  if (stored == nullptr || !stored->load) {
    return stored != nullptr && !stored->why_missing.empty() ? stored->why_missing : "the capture has no copy of it";
  }
  const std::optional<Blob> blob = stored->load();
  if (!blob) return "the capture's copy is damaged";
  const auto file = ElfFile::open(*blob);
  if (!file) return "the capture's copy is not a little-endian ELF file for Arm or x86";
  return gathering.offer(file) ? "the capture's copy holds no code" : "the capture's copy is of another build";
}

}  // namespace

struct ImageFinder::State : Context {
  std::map<std::string, std::shared_ptr<Image>, std::less<>> by_build_id;

  FoundImage known(std::string_view build_id) const {
    const auto found = by_build_id.find(build_id);
    return {found != by_build_id.end() ? found->second : nullptr, {}};
  }

  FoundImage finish(Gathering& gathering, const std::string& why_missing, std::string_view build_id) {
    // Other builds beside the right one, as in a tree with several targets, are worth no remark.
    BinaryFiles& files = gathering.files();
    if (!gathering.found_on_host()) {
      for (const std::string& text : gathering.refused()) {
        notices.push_back({!files.code, cat("Refused: ", text), "Give --symbols the files of the build that ran."});
      }
    }
    if (!files.code) {
      return {nullptr, cat(why_missing, gathering.refused().empty() ? "" : cat(", and ", gathering.refused().front()),
                           "; give --symbols a folder that holds it")};
    }
    const std::shared_ptr<Image> image = std::make_shared<Binary>(std::move(files));
    if (!build_id.empty()) by_build_id.emplace(build_id, image);
    return {image, {}};
  }
};

ImageFinder::ImageFinder(const std::vector<std::string>& symbol_folders)
    : state_(new State{{FileSearch(symbol_folders)}}) {}

ImageFinder::~ImageFinder() = default;

void ImageFinder::set_machine(Arch machine) { state_->machine = machine; }

FoundImage ImageFinder::find(const FileKey& file, const StoredImage* stored) {
  if (FoundImage found = state_->known(file.build_id); found.image) return found;
  Gathering gathering(*state_, file.path, file.build_id, stored != nullptr ? stored->checksum : CodeChecksum{});
  const std::string why_missing = offer_stored(gathering, stored);
  const std::string build_id = gathering.files().code ? gathering.files().code->build_id() : file.build_id;
  if (FoundImage found = state_->known(build_id); found.image) return found;
  gathering.search_host();
  return state_->finish(gathering, why_missing, build_id);
}

FoundImage ImageFinder::find_kernel(std::string_view module, std::string_view build_id) {
  if (FoundImage found = state_->known(build_id); found.image) return found;
  const std::string name = module.empty() ? "vmlinux" : cat(module, ".ko");
  Gathering gathering(*state_, name, build_id);
  gathering.search_host();
  BinaryFiles& files = gathering.files();
  if (!files.code) files.code = files.symbols;  // kernel code is only named, for which a debug file is enough
  return state_->finish(gathering, cat("there is no ", name, " of this build"), build_id);
}

std::vector<Notice> ImageFinder::notices() const {
  constexpr size_t most_named = 3;
  std::vector<Notice> notices = state_->notices;
  std::vector<std::string> names(state_->unchecked.begin(), state_->unchecked.end());
  if (names.empty()) return notices;
  const std::string others = names.size() > most_named ? cat(" and ", names.size() - most_named, " more") : "";
  names.resize(std::min(names.size(), most_named));
  notices.push_back({false,
                     cat("The capture has no build id for ", join(names, ", "), others,
                         ", so the files under --symbols are used unchecked."),
                     "Make sure that they are the builds that ran."});
  return notices;
}

}  // namespace apdkit::importer
