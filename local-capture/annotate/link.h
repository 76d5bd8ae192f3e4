/* A socket to gatord. A program may close descriptors that it did not open and then reuse their numbers, so a link
 * checks that its descriptor is still its own before each use. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct link {
  bool open;
  int fd;
  unsigned long long inode;
  pid_t peer;
};

bool apdkit_link_open(struct link* link, const char* socket_name);
void apdkit_link_close(struct link* link);
bool apdkit_link_alive(const struct link* link);
bool apdkit_link_taken(const struct link* link); /* the program has closed it, and not gatord */

/* Sends what fits at once, with `passed_fd` unless that is negative, and returns how much that was. */
size_t apdkit_link_send(const struct link* link, const void* bytes, size_t size, int passed_fd);
