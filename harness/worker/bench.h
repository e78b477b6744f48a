/* What a worker keeps from case to case: its device, its libraries and their memory. */
#ifndef HARNESS_WORKER_BENCH_H
#define HARNESS_WORKER_BENCH_H

#include "harness/protocol.h"
#include "harness/worker/float_mode.h"
#include "harness/worker/watch.h"

/* Grows to the largest size asked of it, because allocating is slower than most cases. */
struct buffer {
    char *memory;
    size_t bytes;
};

struct library {
    const struct sgb_backend *hooks; /* NULL if it did not load */
    const char *(*path)(void);       /* sparsegauge_path, or NULL */
    void *handle;
    int position; /* in the briefing */
    int algorithm_count;
    struct buffer workspaces[SGB_MAX_ALGORITHMS];
    struct float_mode float_mode;
    _Alignas(
        16) char scalars[2][16]; /* its own copy of alpha and beta, where they are on the host */
};

struct bench {
    const struct sgb_device *device; /* NULL until it is open */
    void *context;
    struct sgb_device_info info;
    bool is_host, exact_allocations;
    struct beacon *beacon;
    struct library libraries[MAX_BACKENDS], *announced;
    struct buffer image, result, staging; /* in host memory */
    struct buffer arena, eviction;        /* in device memory */
    double copy_bytes_per_us;             /* 0 until it is measured */
    struct watch watch;
    struct stopwatch stopwatch;
};

/* Loads the plug-ins, opens the device and creates the handles, as far as each goes. */
void bench_open(struct bench *bench, const struct briefing *briefing, struct greeting *greeting);
void bench_close(struct bench *bench);

/* Hands control to a library, or with NULL takes it back. The supervisor learns whom to blame. */
void bench_announce(struct bench *bench, struct library *library, enum stage stage);

/* Both lose the contents when they grow, and return false if memory is short. */
bool bench_reserve_host(struct buffer *buffer, size_t bytes);
bool bench_reserve_device(const struct bench *bench, struct buffer *buffer, size_t bytes);
void bench_release_device(const struct bench *bench, struct buffer *buffer);

#endif
