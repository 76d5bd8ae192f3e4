#include "local-capture/sources/annotations/sockets.hpp"

#include <sys/socket.h>
#include <sys/un.h>

namespace apdkit::recorder {
namespace {

constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

UniqueFd open_socket(std::string_view name, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const socklen_t size = offsetof(sockaddr_un, sun_path) + 1 + name.copy(address.sun_path + 1, name.size());
  UniqueFd fd(socket(AF_UNIX, SOCK_STREAM | socket_flags, 0));
  if (fd && attach(fd.get(), reinterpret_cast<const sockaddr*>(&address), size) != 0) fd.reset();
  return fd;
}

}  // namespace

UniqueFd listen_on(std::string_view name) {
  UniqueFd fd = open_socket(name, bind);
  if (fd && listen(fd.get(), SOMAXCONN) != 0) fd.reset();
  return fd;
}

UniqueFd connect_to(std::string_view name) { return open_socket(name, connect); }

UniqueFd accept_from(const UniqueFd& listener) {
  return UniqueFd(accept4(listener.get(), nullptr, nullptr, socket_flags));
}

}  // namespace apdkit::recorder
