/* A problem's arrays in device memory, and the checks that only C's values were written. */
#ifndef HARNESS_WORKER_PLACEMENT_H
#define HARNESS_WORKER_PLACEMENT_H

#include "harness/worker/bench.h"
#include "suites/problem.h"

/* A stretch of the image, and where its copy lies. */
struct segment {
    size_t start, bytes;
    char *copy;
};

/*
 * Usually two segments of one allocation, inputs and output, guard zones included. With exact
 * allocations each array is a segment in an allocation that ends where the array does, so that a
 * sanitizer sees every access past it.
 */
struct placement {
    struct bench *bench;
    const struct problem *problem;
    struct segment inputs[ARRAY_VALUES], output;
    int input_count;
    struct buffer exact[ARRAY_COUNT];
    void *addresses[ARRAY_COUNT]; /* NULL for an empty array */
    bool inputs_are_intact;
};

/* False if memory is short. Call placement_free either way. */
bool placement_make(struct placement *placement, struct bench *bench,
                    const struct problem *problem);
void placement_free(struct placement *placement);

/* Puts back C's values, and the inputs unless they were checked and found intact. */
void placement_restore(struct placement *placement);

/* Gives A, B and the scalars other values, until the next placement_restore. */
void placement_disguise(struct placement *placement);

/* Downloads C's values, which stay valid until the next call. */
const void *placement_fetch_values(struct placement *placement);

/* Whether the device still holds the bits of the last placement_fetch_values. */
bool placement_values_repeat(const struct placement *placement);

/* Each returns false, with the symptom and the place, if something was written that must not be. */
bool placement_check_inputs(struct placement *placement, struct observation *seen);
bool placement_check_fetched_guards(const struct placement *placement, struct observation *seen);
bool placement_check_values_untouched(const struct placement *placement, struct observation *seen);

/* The offset of the first byte at `device` that differs from `host`, or `bytes`. */
size_t placement_first_difference(struct bench *bench, const char *device, const char *host,
                                  size_t bytes);

#endif
