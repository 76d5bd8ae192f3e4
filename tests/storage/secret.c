// Works with a key on its stack and in its registers, for as many seconds of CPU time as it is told.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

__attribute__((noinline)) uintptr_t use_key(const volatile uintptr_t* key, int words) {
  uintptr_t sum = 0;
  for (int round = 0; round < 20000; ++round) {
    for (int each = 0; each < words; ++each) sum ^= key[each];
  }
  return sum;
}

int main(int argc, char** argv) {
  const char* const secret = getenv("SECRET");
  uintptr_t key[64];
  if (argc != 2 || secret == NULL) return 2;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it is filled by the byte
  for (size_t each = 0; each < sizeof key; ++each) ((char*)key)[each] = secret[each % strlen(secret)];
  uintptr_t sum = 0;
  while ((double)clock() < atof(argv[1]) * CLOCKS_PER_SEC) sum += use_key(key, 64);
  return sum != 0;
}
