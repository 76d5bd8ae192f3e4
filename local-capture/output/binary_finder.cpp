#include "local-capture/output/binary_finder.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "base/text.hpp"
#include "formats/perf/proc_text.hpp"
#include "formats/stream/mapped_path.hpp"
#include "local-capture/output/background.hpp"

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

// The kernel gives at most 20 bytes of a build id, and some releases pad a shorter one with zeros.
bool same_build_id(std::string_view own, std::string_view mapped) {
  return !own.empty() && mapped.starts_with(own.substr(0, mapped.size())) &&
         mapped.find_first_not_of('0', own.size()) == std::string_view::npos;
}

}  // namespace

FoundBinary BinaryFinder::find(const SampledFile& sampled, int64_t date_of_start_ns) {
  const FileKey& key = sampled.file;
  if (!key.path.starts_with('/')) return find_vdso(sampled);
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
    const bool is_it = !key.build_id.empty()
                           ? same_build_id(binary->build_id(), key.build_id)
                           : (key.inode != 0 ? has_inode(*binary, key) : held || path == key.path) &&
                                 (held || !changed_since(*binary, date_of_start_ns + sampled.mapped_ns));
    if (is_it) found = {std::move(binary)};
    return is_it;
  };
  // With neither an inode nor a build id to go by, a path means only what it means to the process.
  const bool checkable = key.inode != 0 || !key.build_id.empty();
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

// All processes of one word size have the same vDSO: ours, or else the one in the sampled process's memory.
FoundBinary BinaryFinder::find_vdso(const SampledFile& sampled) {
  const bool wide = sampled.start > UINT32_MAX;
  apd::Bytes& bytes = vdso_[wide];
  if (bytes.empty() && wide == (sizeof(void*) == 8)) {
    if (const auto own = own_mapping([&](const Mapping& each) { return each.file.path == sampled.file.path; })) {
      const auto* const start = reinterpret_cast<const uint8_t*>(static_cast<uintptr_t>(own->start));
      bytes.assign(start, start + own->length);
    }
  }
  const std::string process = cat(system_root_, "/proc/", sampled.pid);
  if (bytes.empty()) {
    // The process may have started another program since.
    for (const Mapping& each : perf::parse_maps(try_read_file(process + "/maps").value_or(""), sampled.pid, 0)) {
      if (each.file.path != sampled.file.path || each.start != sampled.start) continue;
      bytes.resize(std::min<uint64_t>(each.length, mib));
      if (read_at(open_to_read(process + "/mem").get(), each.start, bytes) != bytes.size()) bytes.clear();
    }
  }
  FoundBinary found{Binary::in_memory(bytes)};
  if (!found.binary) found.why_missing = "gatord could not read it from the process's memory";
  return found;
}

}  // namespace apdkit::recorder
