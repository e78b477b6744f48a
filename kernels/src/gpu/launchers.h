/* The C face of the portable device code. Launchers queue work on the context's stream. */
#ifndef SG_GPU_LAUNCHERS_H
#define SG_GPU_LAUNCHERS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "engine.h"
#include "packing.h"

/* The widest load of one thread. */
enum { VECTOR_BYTES = 16 };

/* The entries of a list that a large block takes. Below the least, too many threads would idle. */
enum { LEAST_RUN_ENTRIES = 512, MOST_RUN_ENTRIES = 4096 };

/* The entries, or tiles, of one batch that fall to a multiprocessor. */
SHARED_INLINE int64_t share_of_batch(const struct context *context, int64_t entries,
                                     int64_t batches)
{
    return divide_up(entries, max_of(context->processors / batches, 1));
}

/* Describes the current device. */
sg_status device_open(struct context *context);

sg_status launch_pack(const struct context *context, const struct problem *problem,
                      const struct packing *packing);

/* Writes the entries of batch 0 in the order of their numbers. */
sg_status launch_list(const struct context *context, const struct pattern *pattern,
                      const struct entry_list *list);

/* For operands with any strides and alignment. */
sg_status launch_gather_strided(const struct context *context, const struct problem *problem);

/*
 * These two need vector rows: rows that can be read VECTOR_BYTES at a time, and whose numbers,
 * lengths and strides fit 32 bits. A list also takes any rows that are shorter than a vector.
 */
sg_status launch_gather(const struct context *context, const struct problem *problem);
sg_status launch_gather_list(const struct context *context, const struct problem *problem,
                             const struct entry_list *list);

#ifdef __cplusplus
}
#endif

#endif
