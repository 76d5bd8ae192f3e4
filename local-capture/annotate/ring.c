#include "local-capture/annotate/ring.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Sealed, so that neither side can shrink it and kill the other with SIGBUS. */
static int make_shareable_memory(size_t size) {
#if defined SYS_memfd_create && defined F_ADD_SEALS && defined MFD_ALLOW_SEALING
  struct rlimit file_size;
  if (getrlimit(RLIMIT_FSIZE, &file_size) != 0 || file_size.rlim_cur < size) return -1; /* it would raise SIGXFSZ */
  const int fd = (int)syscall(SYS_memfd_create, "annotations", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (fd < 0) return -1;
  if (ftruncate(fd, (off_t)size) == 0 && fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0) return fd;
  close(fd);
#endif
  (void)size;
  return -1;
}

static void write_handshake(struct ring* ring) {
  const uint32_t ids[2] = {(uint32_t)syscall(SYS_gettid), (uint32_t)getpid()};
  const struct packet handshake = {
      .start = WIRE_GREETING, .start_size = WIRE_GREETING_BYTES, .runs = {{ids, sizeof ids}, {"", 1}}};
  ring_write(ring, &handshake, 0);
}

bool apdkit_ring_open(struct ring* ring, uint32_t capacity) {
  *ring = (struct ring){.capacity = capacity};
  if (!apdkit_link_open(&ring->link, WIRE_THREAD_SOCKET)) return false;
  const size_t size = sizeof(struct wire_ring) + capacity;
  const int memory = make_shareable_memory(size);
  ring->shared = memory >= 0;
  const int sharing = ring->shared ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
  void* const mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing, memory, 0);
  bool opened = mapped != MAP_FAILED;
  if (opened) {
    ring->header = mapped;
    write_handshake(ring);
    if (ring->shared) opened = apdkit_link_send(&ring->link, "", 1, memory) == 1;
  }
  if (ring->shared) close(memory);
  if (!opened) apdkit_ring_close(ring);
  return opened;
}

void apdkit_ring_close(struct ring* ring) {
  if (ring->header != NULL) __atomic_store_n(&ring->header->closed, 1, __ATOMIC_RELEASE);
  apdkit_ring_let_go(ring);
}

void apdkit_ring_let_go(struct ring* ring) {
  if (ring->header != NULL) munmap(ring->header, sizeof(struct wire_ring) + ring->capacity);
  ring->header = NULL;
  apdkit_link_close(&ring->link);
}

void apdkit_ring_push(struct ring* ring) {
  if (ring->header == NULL) return;
  if (ring->shared) {
    apdkit_link_send(&ring->link, "", 1, -1);
    return;
  }
  /* Here this thread is the ring's reader. */
  const uint32_t head = __atomic_load_n(&ring->header->head, __ATOMIC_ACQUIRE);
  for (uint32_t tail = ring->header->tail; tail != head;) {
    const uint32_t offset = tail & (ring->capacity - 1);
    const uint32_t size = head - tail < ring->capacity - offset ? head - tail : ring->capacity - offset;
    const size_t sent = apdkit_link_send(&ring->link, (const uint8_t*)(ring->header + 1) + offset, size, -1);
    if (sent == 0) return;
    tail += (uint32_t)sent;
    __atomic_store_n(&ring->header->tail, tail, __ATOMIC_RELEASE);
  }
}
