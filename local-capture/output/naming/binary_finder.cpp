#include "local-capture/output/naming/binary_finder.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "base/text.hpp"
#include "formats/perf/proc_text.hpp"
#include "formats/stream/mapped_path.hpp"
#include "local-capture/kernel/own_process.hpp"
#include "local-capture/kernel/processes.hpp"

namespace apdkit::recorder {
namespace {

bool links_to(const std::string& link, std::string_view path) {
  char target[PATH_MAX];
  const ssize_t length = ::readlink(link.c_str(), target, sizeof target);
  return length > 0 && without_deleted_mark({target, static_cast<size_t>(length)}) == path;
}

std::optional<Mapping> own_mapping(const std::function<bool(const Mapping&)>& wanted) {
  const std::string maps = try_read_file("/proc/self/maps").value_or("");
  for (std::string_view rest = maps; !rest.empty();) {
    const auto line = perf::parse_maps_line(perf::take_line(rest));
    if (line && wanted(line->mapping)) return line->mapping;
  }
  return {};
}

// On overlayfs and btrfs, stat() gives other numbers than a mapping shows; a mapping of our own gives the same.
bool has_inode(const Binary& binary, const FileKey& key) {
  if (binary.status().st_ino == key.inode && binary.status().st_dev == key.device) return true;
  void* const page = ::mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, binary.fd(), 0);
  if (page == MAP_FAILED) return false;
  const auto own = own_mapping([&](const Mapping& each) { return each.start == reinterpret_cast<uintptr_t>(page); });
  ::munmap(page, 1);
  return own && own->file.inode == key.inode && own->file.device == key.device;
}

// A new file may have the inode of the one that it replaced. Dates after now come from another machine's clock.
bool changed_since(const Binary& binary, int64_t date_ns) {
  const int64_t changed_ns = binary.status().st_ctim.tv_sec * second_ns + binary.status().st_ctim.tv_nsec;
  return changed_ns > date_ns && changed_ns <= read_clock_ns(CLOCK_REALTIME);
}

bool is_wide(uint64_t address) { return address > UINT32_MAX; }

apd::Bytes own_vdso() {
  const auto own = own_mapping([](const Mapping& each) { return each.file.path == vdso_path; });
  if (!own) return {};
  const auto* const start = reinterpret_cast<const uint8_t*>(static_cast<uintptr_t>(own->start));
  return {start, start + own->length};
}

apd::Bytes vdso_of(const std::string& root, Pid pid, bool wide) {
  const std::string process = cat(root, "/proc/", pid);
  for (const Mapping& each : perf::parse_maps(try_read_file(process + "/maps").value_or(""), pid, 0)) {
    if (each.file.path != vdso_path || is_wide(each.start) != wide) continue;
    apd::Bytes bytes(std::min<uint64_t>(each.length, mib));
    if (read_at(open_to_read(process + "/mem").get(), each.start, bytes) == bytes.size()) return bytes;
  }
  return {};
}

}  // namespace

FoundBinary BinaryFinder::find(const SampledFile& sampled, int64_t date_of_start_ns) {
  const FileKey& key = sampled.file;
  if (key.path == vdso_path) return find_vdso(sampled);
  const std::string path(without_deleted_mark(key.path));
  const std::string process = cat(system_root_, "/proc/", sampled.pid);
  FoundBinary found{.why_missing = "it was deleted or replaced before gatord could copy it"};
  // `held` is a link of the process's own to a file that it has mapped, which no other file can stand in for.
  const auto attempt = [&](const std::string& place, bool held) {
    if (held && !links_to(place, path)) return false;
    std::optional<Binary> binary = Binary::open(place);
    if (!binary) {
      if (errno == EACCES && place == path) found.why_missing = "gatord has no permission to read it";
      if (errno == ENOEXEC && held) found.why_missing.clear();
      return false;
    }
    const bool is_it = (key.inode != 0 ? has_inode(*binary, key) : held || path == key.path) &&
                       (held || !changed_since(*binary, date_of_start_ns + sampled.mapped_ns));
    if (is_it) found = {std::move(binary)};
    return is_it;
  };
  // Before Linux 3.16 there is no inode to go by, and a path means only what it means to the process.
  const bool checkable = key.inode != 0;
  if (checkable && attempt(path, false)) return found;
  if (attempt(cat(process, "/root", path), false) || attempt(cat(process, "/exe"), true)) return found;
  const std::string map_files = cat(process, "/map_files/");
  for (const std::string& range : list_folder(map_files)) {
    if (attempt(map_files + range, true)) return found;
  }
  if (!checkable && !path_exists(cat(process, "/root"))) attempt(path, false);
  if (path.starts_with("/memfd:") && !found.binary) found.why_missing.clear();
  return found;
}

// All processes of one word size have the same vDSO, so any of them can stand in for one that has exited.
FoundBinary BinaryFinder::find_vdso(const SampledFile& sampled) {
  const bool wide = is_wide(sampled.start);
  auto& [bytes, searched] = vdso_[wide];
  if (bytes.empty() && wide == (sizeof(void*) == 8)) bytes = own_vdso();
  if (bytes.empty()) bytes = vdso_of(system_root_, sampled.pid, wide);
  if (bytes.empty() && !std::exchange(searched, true)) {
    for (const Pid pid : list_processes(system_root_)) {
      if (bytes.empty()) bytes = vdso_of(system_root_, pid, wide);
    }
  }
  FoundBinary found{Binary::in_memory(bytes)};
  if (!found.binary) found.why_missing = cat("gatord could read the memory of no ", wide ? 64 : 32, "-bit process");
  return found;
}

}  // namespace apdkit::recorder
