// A workload that spends its time inside the C and C++ libraries, under main > run > one of three phases.
// Usage: libcwork [ROUNDS]
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "keep.h"
KEEP int compare(const void* a, const void* b) { return strcmp(*(char* const*)a, *(char* const*)b); }
KEEP size_t format_phase(std::vector<char*>& words) {
  size_t total = 0;
  for (char*& word : words) {
    free(word);
    word = static_cast<char*>(malloc(48));
    total += snprintf(word, 48, "%d-%f", rand(), rand() / 7.0);
  }
  return total;
}
KEEP size_t sort_phase(std::vector<char*>& words) {
  qsort(words.data(), words.size(), sizeof(char*), compare);
  return strlen(words[0]);
}
KEEP size_t index_phase(const std::vector<char*>& words) {
  std::map<std::string, int> index;
  for (const char* word : words) ++index[word];
  return index.size();
}
KEEP size_t run(int rounds) {
  std::vector<char*> words(5000);
  size_t total = 0;
  while (rounds-- > 0) {
    total += format_phase(words);
    total += sort_phase(words);
    total += index_phase(words);
  }
  return total;
}
int main(int argc, char** argv) { printf("%zu\n", run(argc > 1 ? atoi(argv[1]) : 100)); }
