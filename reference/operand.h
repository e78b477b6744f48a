/* The rows of op(A), or columns of op(B), as contiguous real vectors of float or double. */
#ifndef REFERENCE_OPERAND_H
#define REFERENCE_OPERAND_H

#include <sparsegauge/backend.h>

enum side { SIDE_A, SIDE_B };

/* A dense argument as a library gets it. */
struct operand {
    struct sgb_dense matrix;
    struct sgb_batch batch;
    enum sgb_op op;
};

/* Element p of line i lies at i * line_stride + p * k_stride. */
struct operand_shape {
    int64_t lines, k, line_stride, k_stride;
};

struct operand_shape operand_shape(const struct operand *operand, enum side side);

/*
 * The parts of a complex dot product are real dot products of twice the length: with x as (re, im),
 * the real part takes y as (re, -im) and the imaginary part takes y as (im, re).
 */
enum weave { WEAVE_PLAIN, WEAVE_FOR_REAL, WEAVE_FOR_IMAGINARY };

struct vectors {
    const char *first;
    int64_t line_bytes, batch_bytes;
};

/* The size of the copy that operand_vectors makes; 0 where the operand can be read in place. */
uint64_t operand_vectors_bytes(const struct operand *operand, enum side side);
struct vectors operand_vectors(const struct operand *operand, enum side side, enum weave weave,
                               void *copy);

#endif
