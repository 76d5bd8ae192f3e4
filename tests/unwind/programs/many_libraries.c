/* Spends two milliseconds in each of ./lib0.so to ./lib999.so, which are copies of the maths library. */
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>

int main(void) {
  double sum = 0;
  for (int number = 0; number < 1000; number++) {
    char path[32];
    snprintf(path, sizeof path, "./lib%d.so", number);
    void* const library = dlopen(path, RTLD_LAZY);
    if (library == NULL) return 1;
    double (*const bessel)(double) = (double (*)(double))dlsym(library, "j0");
    for (const clock_t end = clock() + CLOCKS_PER_SEC / 500; clock() < end;) {
      for (int i = 0; i < 1000; i++) sum += bessel(i);
    }
  }
  printf("%f\n", sum);
}
