/* One SDDMM, built from a description, run on the test's target and checked entry by entry. */
#ifndef TESTS_KERNELS_EXAMPLE_H
#define TESTS_KERNELS_EXAMPLE_H

#include "core/random.h"
#include "tests/kernels/array.h"

enum storage { CSR, CSC, COO, COO_AOS, ELL, BSR, STORAGE_COUNT };

enum data {
    DATA_UNIFORM,
    DATA_INTEGERS, /* judged exactly */
    DATA_PROBES,   /* full mantissas, nearly all products zero */
    DATA_EXTREMES, /* one operand near the top of the range, the other subnormal or near it */
    DATA_LARGE,    /* products that would overflow if the operands were scaled up */
    DATA_SPECIALS, /* a few Inf and NaN, and numbers far smaller than their neighbours */
    DATA_COUNT,
};

struct dense_description {
    bool transposed, conjugated, by_column, shared;
    int64_t padding;
};

/* Zero is a sensible default for all but the sizes and types. */
struct example {
    uint64_t seed;
    enum storage storage;
    int64_t rows, cols; /* in blocks */
    int64_t k, extra_batches, block_dim;
    double density;
    int64_t band;     /* if not 0, entries lie at most this far from the diagonal */
    bool shuffled;    /* the rows of that band come in no order */
    bool untidy;      /* unsorted and repeated indices */
    bool own_indices; /* each batch has its own, but shares the offsets */
    bool copies;      /* and those are the same in all batches */
    bool blocks_by_column, wide_offsets, wide_indices, base_one, shifted;
    sg_datatype input, output;
    struct dense_description a, b;
    enum data data;
    bool zero_alpha, zero_beta, device_scalars, unplanned, in_graph;
    const char *paths; /* if not NULL, what sg_last_paths() must give */
};

/* The sparse matrix of an example. */
struct sparse {
    struct array offsets, indices, values;
    int64_t entries, values_stride;
    int64_t *rows, *columns; /* by batch and position; a negative column is padding */
    sg_spmat descr;
};

struct sparse sparse_create(const struct example *example);
void sparse_free(struct sparse *sparse);

void example_check(sg_handle handle, const struct example *example);

#endif
