#include "local-capture/kernel/tracefs.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>

#include <thread>

#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

UniqueFd open_folder(const std::string& path) {
  return UniqueFd(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

std::optional<std::string> mount_point_of(std::string_view type) {
  const std::string mounts = try_read_file("/proc/mounts").value_or("");
  for (const std::string_view line : split(mounts, '\n')) {
    const std::vector<std::string_view> fields = words(line);
    if (fields.size() > 2 && fields[2] == type) return std::string(fields[1]);
  }
  return std::nullopt;
}

// A mount namespace belongs to one thread, and this one's ends with it.
UniqueFd mount_privately() {
  UniqueFd folder;
  std::thread([&folder] {
    if (::unshare(CLONE_NEWNS) != 0 || ::mount(nullptr, "/sys", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) return;
    if (::mount("tracefs", "/sys/kernel/tracing", "tracefs", 0, nullptr) == 0) {
      folder = open_folder("/sys/kernel/tracing");
    } else if (mount_point_of("debugfs") || ::mount("debugfs", "/sys/kernel/debug", "debugfs", 0, nullptr) == 0) {
      folder = open_folder("/sys/kernel/debug/tracing");  // before Linux 4.1 it is part of debugfs
    }
  }).join();
  return folder;
}

}  // namespace

UniqueFd open_tracefs() {
  const std::optional<std::string> mounted = mount_point_of("tracefs");
  return mounted ? open_folder(*mounted) : mount_privately();
}

}  // namespace apdkit::recorder
