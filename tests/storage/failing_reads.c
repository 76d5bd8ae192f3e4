// Preloaded, it makes a segment unreadable from $BAD_FROM to $BAD_TO, as a damaged card or a torn FAT file is.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t pread64(int fd, void* into, size_t count, off64_t offset) {
  char link[64];
  char path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  const off64_t from = atol(getenv("BAD_FROM"));
  if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".seg") != NULL && offset < atol(getenv("BAD_TO"))) {
    if (offset >= from) {
      errno = EIO;
      return -1;
    }
    if (offset + (off64_t)count > from) count = from - offset;
  }
  return syscall(SYS_pread64, fd, into, count, offset);
}
