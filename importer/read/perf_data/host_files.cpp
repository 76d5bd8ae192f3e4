#include "importer/read/perf_data/host_files.hpp"

#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/files.hpp"
#include "base/regular_file.hpp"
#include "base/text.hpp"
#include "formats/perf/build_id.hpp"
#include "formats/stream/mapped_path.hpp"

namespace apdkit::importer::perf_data {
namespace {

constexpr std::string_view kernel_path = "[kernel.kallsyms]";

// "/lib/modules/6.1/kernel/fs/fat/vfat.ko.xz" or "[vfat]", as kallsyms names it.
std::string module_name(std::string_view path) {
  std::string name(base_name(path).substr(0, base_name(path).find(".ko")));
  std::erase_if(name, [](char letter) { return letter == '[' || letter == ']'; });
  std::ranges::replace(name, '-', '_');
  return name;
}

std::string running_kernel_build_id() {
  return perf::build_id_in_notes(as_bytes(try_read_file("/sys/kernel/notes").value_or("")));
}

std::string perf_cache_folder() {
  const char* home = std::getenv("HOME");
  return cat(home == nullptr ? "" : home, "/.debug");
}

std::optional<KernelSymbols> read_kernel_symbols(const std::string& path) {
  uint64_t bytes = 0;
  const UniqueFd file = open_regular(path, bytes);
  if (!file) return std::nullopt;
  KernelSymbols symbols;
  std::vector<char> piece(64 * kib);
  for (ssize_t count = 0; (count = ::read(file.get(), piece.data(), piece.size())) > 0;) {
    symbols.add_text({piece.data(), static_cast<size_t>(count)});
  }
  symbols.finish();
  if (symbols.empty()) return std::nullopt;
  return symbols;
}

// Anybody may write to /tmp.
bool is_own_file(const std::string& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         (status.st_uid == 0 || status.st_uid == ::geteuid() || ::geteuid() == 0);
}

}  // namespace

std::string HostFiles::build_id_of(const FileKey& file) const {
  const auto listed = header_.build_ids.find(file.path);
  return file.build_id.empty() && listed != header_.build_ids.end() ? listed->second : file.build_id;
}

bool HostFiles::recorded_here() const {
  utsname host{};
  return ::uname(&host) == 0 && header_.host_name == host.nodename && header_.kernel_release == host.release;
}

// A program that is built again often gets its old inode back, and would name the samples wrongly.
bool HostFiles::is_unchanged(const FileKey& file, uint64_t inode_generation) const {
  struct stat status{};
  if (::stat(file.path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_ino != file.inode) return false;
  if (status.st_dev != file.device && !recorded_here()) return false;  // overlayfs and btrfs show other devices
  if (status.st_ctim.tv_sec * second_ns + status.st_ctim.tv_nsec > request_.written_at_ns) return false;
  long generation = 0;
  const bool has_generation = ::ioctl(open_to_read(file.path).get(), FS_IOC_GETVERSION, &generation) == 0;
  return inode_generation == 0 || !has_generation || static_cast<uint32_t>(generation) == inode_generation;
}

void HostFiles::complete(Mapping& mapping, uint64_t inode_generation) {
  mapping.file.build_id = build_id_of(mapping.file);
  const bool generated = is_anonymous(mapping.file.path) || mapping.file.path.starts_with("/memfd:");
  if (generated && jit_pids_.insert(mapping.pid).second) deliver_jit_map(mapping.pid);

  // perf lists no build ids with -z, in pipe mode, or when it is killed.
  const FileKey& file = mapping.file;
  if (file.build_id.empty() && file.inode != 0 && looked_for_.insert(file).second &&
      is_unchanged(file, inode_generation)) {
    sink_.add(StoredImage{file, [path = file.path] { return map_file(path); }});
  }
}

void HostFiles::deliver_jit_map(Pid pid) {
  const std::string name = cat("/perf-", pid, ".map");
  std::vector<std::string> paths;
  for (const std::string& folder : request_.folders)
    paths.insert(paths.end(), {folder + name, cat(folder, "/tmp", name)});
  if (recorded_here()) paths.push_back("/tmp" + name);
  for (const std::string& path : paths) {
    const auto map = path.starts_with("/tmp/perf-") && !is_own_file(path) ? std::nullopt : map_file(path);
    if (map) return sink_.add(JitMap{pid, as_text(map->bytes)});
  }
}

void HostFiles::take_kernel_mapping(const Mapping& mapping) {
  const std::string& path = mapping.file.path;
  if (path.starts_with(kernel_path)) {
    // The path goes on with the name of a symbol, whose address stands in place of the file offset.
    const uint64_t start = mapping.file_offset != 0 ? mapping.file_offset : mapping.start;
    kernel_ = {build_id_of({std::string(kernel_path), mapping.file.build_id}), path.substr(kernel_path.size()), start,
               std::max(start, mapping.start + mapping.length), header_.host_name.empty() || recorded_here()};
    sink_.add(KernelImage{"", kernel_.build_id, start, kernel_.end - start, kernel_.anchor});
  } else if (path.starts_with('[') || path.contains(".ko")) {
    const std::string name = module_name(path);
    if (name.empty()) return;
    module_starts_[name] = mapping.start;
    sink_.add(KernelImage{name, build_id_of(mapping.file), mapping.start, mapping.length});
  }
}

// Without a build id, a list is the kernel's own if the kernel begins and ends in it where it did in the capture.
// On 32-bit Arm perf does not find the end, and there only a list that the user supplied gets the benefit of the doubt.
bool HostFiles::Kernel::lies_as_in(const KernelSymbols& symbols, bool supplied) const {
  if (symbols.address_of(anchor) != start) return false;
  return (supplied && end == UINT64_MAX) || symbols.address_of("_etext") == end || symbols.address_of("_edata") == end;
}

std::optional<KernelSymbols> HostFiles::Kernel::find_symbols(const Request& request) const {
  const std::vector<std::string>& folders = request.folders;
  const bool running = !build_id.empty() && build_id == running_kernel_build_id();
  std::vector<std::string> caches;
  for (const std::string& folder : folders) caches.insert(caches.end(), {folder, folder + "/.debug"});
  caches.push_back(perf_cache_folder());
  if (build_id.empty()) caches.clear();
  for (const std::string& cache : caches) {
    auto symbols = read_kernel_symbols(cat(cache, '/', kernel_path, '/', build_id, "/kallsyms"));
    // The cached list may be of an earlier boot, when the modules lay elsewhere.
    if (symbols && (!running || symbols->address_of(anchor) == start)) return symbols;
  }
  if (running || (build_id.empty() && may_be_running)) {
    auto symbols = read_kernel_symbols(request.running_kallsyms);
    if (symbols && (running || lies_as_in(*symbols, false))) return symbols;
  }
  for (const std::string& folder : folders) {
    for (const char* name : {"", "/kallsyms", "/proc/kallsyms", "/kcore_dir/kallsyms"}) {
      const std::string path = folder + name;
      auto symbols = lower(base_name(path)).starts_with("kallsyms") ? read_kernel_symbols(path) : std::nullopt;
      if (symbols && lies_as_in(*symbols, true)) return symbols;
    }
  }
  return std::nullopt;
}

void HostFiles::start_loading_kernel_symbols() {
  if (kernel_symbols_.valid() || kernel_.start == 0) return;
  kernel_symbols_ = std::async(std::launch::async, &Kernel::find_symbols, kernel_, std::cref(request_));
}

void HostFiles::deliver_kernel_symbols(const KernelAddresses& addresses) {
  if (addresses.empty()) return;
  start_loading_kernel_symbols();
  const auto symbols = kernel_symbols_.valid() ? kernel_symbols_.get() : std::nullopt;
  const auto anchor = symbols ? symbols->address_of(kernel_.anchor) : std::nullopt;
  if (!symbols || !anchor) return;

  const uint64_t shift = kernel_.start - *anchor;
  // The list may be of another boot, in which a module lay only a few pages from where it did in this one.
  const auto listed_starts = symbols->module_starts();
  const auto lay_there = [&](const KernelSymbol& symbol) {
    if (symbol.module.empty()) return true;
    const auto start = module_starts_.find(symbol.module);
    return shift == 0 && start != module_starts_.end() && start->second == listed_starts.at(symbol.module);
  };
  symbols->deliver(addresses, shift, lay_there, sink_);
}

}  // namespace apdkit::importer::perf_data
