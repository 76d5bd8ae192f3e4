/* A workload with a known answer: heavy, medium and light do 60, 30 and 10 % of the work,
   each reached by main > outer > inner. Usage: split [ROUNDS] */
#include <stdio.h>
#include <stdlib.h>

#include "keep.h"
#define SPIN(n)                        \
  for (unsigned i = 0; i < (n); i++) { \
    x = x * 1664525u + 1013904223u;    \
    __asm__ volatile("" : "+r"(x));    \
  }                                    \
  return x
KEEP unsigned heavy(unsigned x) { SPIN(600000); }
KEEP unsigned medium(unsigned x) { SPIN(300000); }
KEEP unsigned light(unsigned x) { SPIN(100000); }
KEEP unsigned inner(unsigned x) { return light(medium(heavy(x))) + 1; }
KEEP unsigned outer(unsigned x) { return inner(x) + 1; }
int main(int argc, char** argv) {
  unsigned x = 1;
  for (int rounds = argc > 1 ? atoi(argv[1]) : 500; rounds > 0; rounds--) x = outer(x);
  printf("%u\n", x);
}
