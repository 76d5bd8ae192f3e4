#include "local-capture/program/launched_program.hpp"

#include <grp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "base/error.hpp"
#include "base/retry.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/processes.hpp"
#include "local-capture/program/account.hpp"

namespace apdkit::recorder {
namespace {

constexpr std::string_view go_ahead = "+";  // either way; any other message is the child's error

void become(const Account& account) {
  if (account.uid == ::getuid() && account.uid == ::geteuid()) return;
  if (::setgroups(account.groups.size(), account.groups.data()) != 0 ||
      ::setresgid(account.gid, account.gid, account.gid) != 0 ||
      ::setresuid(account.uid, account.uid, account.uid) != 0) {
    throw errno_error(cat("cannot run the program as ", account.name, ", which needs root"));
  }
  ::setenv("HOME", account.home.c_str(), 1);
  ::setenv("USER", account.name.c_str(), 1);
  ::setenv("LOGNAME", account.name.c_str(), 1);
}

// Looks for the program as execvp() would, so that a wrong name is refused before a capture is made.
std::string find_program(const std::string& name) {
  const auto runs = [](const std::string& path) {
    errno = EISDIR;
    return !is_folder(path) && ::access(path.c_str(), X_OK) == 0;
  };
  if (name.contains('/')) {
    if (!runs(name)) throw errno_error(cat("cannot run ", name));
    return name;
  }
  const char* const folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "/bin:/usr/bin", ':')) {
    if (std::string path = cat(folder.empty() ? "." : folder, "/", name); runs(path)) return path;
  }
  throw Error(
      cat("cannot run '", name, "': it is not on the PATH", runs(name) ? cat("; did you mean ./", name, "?") : ""));
}

std::string receive(const UniqueFd& channel) {
  std::string message(4 * kib, '\0');
  message.resize(std::max<ssize_t>(retrying(::read, channel.get(), message.data(), message.size()), 0));
  return message;
}

[[noreturn]] void run_child(Launch launch, const Signals& signals, const UniqueFd& channel) {
  try {
    signals.restore();
    if (launch.reset_signals) {
      for (const int number : {SIGINT, SIGQUIT}) std::signal(number, SIG_DFL);
    }
    if (!launch.user.empty()) become(find_account(launch.user));
    if (!launch.working_folder.empty() && ::chdir(launch.working_folder.c_str()) != 0) {
      throw errno_error(cat("cannot run the program in ", launch.working_folder));
    }
    if (launch.output_to_stderr) ::dup2(STDERR_FILENO, STDOUT_FILENO);
    const std::string path = find_program(launch.words.front());
    std::vector<char*> arguments;
    for (std::string& word : launch.words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    if (write_all(channel.get(), as_bytes(go_ahead)) && receive(channel) == go_ahead) {
      ::execvp(path.c_str(), arguments.data());
      throw errno_error(cat("cannot run ", path, errno == ENOENT ? ", for lack of its interpreter or loader" : ""));
    }
  } catch (const std::exception& error) {
    write_all(channel.get(), as_bytes(error.what()));
  }
  ::_exit(127);
}

}  // namespace

LaunchedProgram::LaunchedProgram(const Launch& launch, const Signals& signals) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throw errno_error("cannot start the program");
  channel_.reset(ends[0]);
  UniqueFd childs_end(ends[1]);
  pid_ = ::fork();
  if (pid_ < 0) throw errno_error("cannot start the program");
  if (pid_ == 0) {
    channel_.reset();
    run_child(launch, signals, childs_end);
  }
  childs_end.reset();
  if (const std::string answer = receive(channel_); answer != go_ahead) {
    ::waitpid(pid_, nullptr, 0);
    throw Error(answer.empty() ? "the program was stopped before it began" : answer);
  }
}

LaunchedProgram::~LaunchedProgram() {
  channel_.reset();
  terminate();
  ::waitpid(pid_, nullptr, released_ ? WNOHANG : 0);
}

void LaunchedProgram::run() { released_ = write_all(channel_.get(), as_bytes(go_ahead)); }

std::optional<ProgramEnd> LaunchedProgram::end() const {
  siginfo_t info{};
  if (::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? ProgramEnd{.exit_code = info.si_status} : ProgramEnd{.signal = info.si_status};
}

std::string LaunchedProgram::failure() { return receive(channel_); }

bool LaunchedProgram::terminate() {
  if (!released_ || end()) return true;
  if (!std::exchange(terminated_, true)) {
    for (const Pid pid : with_descendants("", {&pid_, 1})) ::kill(pid, SIGTERM);
    for (int waited_ms = 0; waited_ms < 1000 && !end(); waited_ms += 5) ::poll(nullptr, 0, 5);
  }
  return end().has_value();
}

}  // namespace apdkit::recorder
