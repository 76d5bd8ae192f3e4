/* KEEP stops the compiler from inlining, cloning or merging a function, so that it shows in a profile as written. */
#pragma once

#ifdef __clang__
#define KEEP __attribute__((noinline))
#else
#define KEEP __attribute__((noipa))
#endif
