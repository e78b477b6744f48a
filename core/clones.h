/* Builds a function for each width of vector registers; the loader picks the processor's own. */
#ifndef CORE_CLONES_H
#define CORE_CLONES_H

#if defined(__x86_64__) && !defined(__clang__)
#define FOR_EACH_PROCESSOR                                                                         \
    __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_PROCESSOR __attribute__((flatten))
#endif

#endif
