#include "local-capture/annotate/link.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static bool still_ours(const struct link* link) {
  struct stat status;
  return link->open && fstat(link->fd, &status) == 0 && S_ISSOCK(status.st_mode) && status.st_ino == link->inode;
}

/* A program that has closed its standard streams must not find its output going to gatord. */
static int above_standard_streams(int fd) {
  if (fd < 0 || fd > STDERR_FILENO) return fd;
  const int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(fd);
  return moved;
}

bool apdkit_link_open(struct link* link, const char* socket_name) {
  const int fd = above_standard_streams(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (fd < 0) return false;
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  const size_t name_size = strlen(socket_name);
  memcpy(address.sun_path + 1, socket_name, name_size);
  struct stat status;
  if (connect(fd, (const struct sockaddr*)&address, offsetof(struct sockaddr_un, sun_path) + 1 + name_size) != 0 ||
      fstat(fd, &status) != 0) {
    close(fd);
    return false;
  }
  struct ucred peer = {0};
  socklen_t peer_size = sizeof peer;
  getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &peer_size);
  *link = (struct link){.open = true, .fd = fd, .inode = status.st_ino, .peer = peer.pid};
  return true;
}

void apdkit_link_close(struct link* link) {
  if (still_ours(link)) close(link->fd);
  link->open = false;
}

bool apdkit_link_alive(const struct link* link) {
  if (!still_ours(link)) return false;
  char unused[16];
  const ssize_t received = recv(link->fd, unused, sizeof unused, MSG_DONTWAIT);
  return received > 0 || (received < 0 && errno == EAGAIN);
}

bool apdkit_link_taken(const struct link* link) { return link->open && !still_ours(link); }

size_t apdkit_link_send(const struct link* link, const void* bytes, size_t size, int passed_fd) {
  if (!still_ours(link)) return 0;
  struct iovec part = {(void*)bytes, size};
  struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
  union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
  } control = {.room = {0}};
  if (passed_fd >= 0) {
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    control.header.cmsg_len = CMSG_LEN(sizeof passed_fd);
    memcpy(CMSG_DATA(&control.header), &passed_fd, sizeof passed_fd);
    message.msg_control = &control;
    message.msg_controllen = sizeof control;
  }
  const ssize_t sent = sendmsg(link->fd, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
  return sent > 0 ? (size_t)sent : 0;
}
