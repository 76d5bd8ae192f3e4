#include "base/draft_file.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"

namespace apdkit {
namespace {

// The names are never freed, because the signal handler may read them at any time.
struct DraftName {
  std::string path;
  const DraftName* earlier = nullptr;
};
std::atomic<const DraftName*> latest_draft;
std::atomic<pthread_t> drafting_thread;

void remove_drafts_and_die(int number) {
  // On another thread, this would let the drafting one go on to make a new file.
  if (::pthread_equal(::pthread_self(), drafting_thread) == 0) {
    ::pthread_kill(drafting_thread, number);
    return;
  }
  const int interrupted_errno = errno;
  for (const DraftName* name = latest_draft; name != nullptr; name = name->earlier) ::unlink(name->path.c_str());
  std::signal(number, SIG_DFL);
  std::raise(number);
  errno = interrupted_errno;
}

const char* new_draft_name(const std::string& folder) {
  static unsigned drafts = 0;
  drafting_thread = ::pthread_self();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    if (::sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;  // as under nohup
    action.sa_handler = remove_drafts_and_die;
    action.sa_flags = SA_RESTART;
    ::sigaction(number, &action, nullptr);
  }
  latest_draft = new DraftName{cat(folder, "/.apdkit-", ::getpid(), '-', ++drafts, ".part"), latest_draft};
  return latest_draft.load()->path.c_str();
}

}  // namespace

DraftFile::DraftFile(std::string path, bool executable)
    : path_(std::move(path)),
      draft_(new_draft_name(parent_folder(path_))),
      fd_(::open(draft_, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, executable ? 0777 : 0666)) {
  if (!fd_) throw errno_error("cannot write " + path_);
}

DraftFile::~DraftFile() {
  if (draft_ != nullptr) ::unlink(draft_);
}

void DraftFile::write(std::string_view bytes) {
  if (!write_all(fd_.get(), as_bytes(bytes))) throw errno_error("cannot write " + path_);
}

void DraftFile::close(bool sync) {
  if ((sync && ::fsync(fd_.get()) != 0) || ::close(fd_.release()) != 0) throw errno_error("cannot write " + path_);
}

void DraftFile::put_in_place() {
  if (std::rename(draft_, path_.c_str()) != 0) throw errno_error("cannot write " + path_);
  draft_ = nullptr;
}

}  // namespace apdkit
