/* Stands in for the C library in the captures that the project keeps, so that they hold no one else's code:
   cc -O2 -g -static -nostdlib -fno-stack-protector -ffile-prefix-map=$PWD=. -Wl,--build-id samples/split.c THIS_FILE
   With no arguments split runs its default 500 rounds, and its one line of output is dropped. */
int main(int argc, char** argv);

long strtol(const char* text, char** end, int base) { return (void)text, (void)end, (void)base, 0; }
int printf(const char* format, ...) { return (void)format, 0; }

/* The gap puts the kernel's pointer to its vDSO out of the stack copy's reach, so that gatord does not store that. */
__attribute__((used)) static int run(void) {
  volatile char gap[40000];
  gap[0] = 0;
  return main(1, 0) + gap[0];
}

#if defined(__x86_64__)
#define START ".cfi_undefined rip; call run; mov %eax, %edi; mov $60, %eax; syscall"
#elif defined(__aarch64__)
#define START ".cfi_undefined x30; bl run; mov x8, #93; svc #0"
#else
#define START ".cfi_undefined lr; bl run; mov r7, #1; svc #0"
#endif
__asm__(".text; .globl _start; .type _start, %function; _start: .cfi_startproc;" START
        "; .cfi_endproc; .size _start, . - _start");
