/* The two tensor-core paths: the shapes of their tiles, and the C face of their kernels. */
#ifndef SG_CUDA_TILES_H
#define SG_CUDA_TILES_H

#include "gpu/launchers.h"

enum {
    /* A strip: 16 consecutive rows by 32 of the columns that they use. In f64 it may be tall. */
    STRIP_ROW_BITS = 4,
    TALL_STRIP_ROW_BITS = 5,
    STRIP_COLUMN_BITS = 5,
    STRIP_COLUMNS = 1 << STRIP_COLUMN_BITS,
    /* A dense tile: an aligned square of 128 rows and columns. */
    DENSE_BITS = 7,
    DENSE_SIDE = 1 << DENSE_BITS,
    /* The dense path reads its operands in slabs: 128 rows of 128 bytes. */
    SLAB_ROW_BYTES = 128,
    SLAB_BYTES = DENSE_SIDE * SLAB_ROW_BYTES,
};

/*
 * Where a tile's sum lies in shared memory. The columns of each row are permuted so that a warp's
 * accumulators go to different banks. Applied to a cell's own low bits, it gives the column back.
 */
SHARED_INLINE int cell_of(int row, int column, int column_bits)
{
    return row << column_bits | (column ^ (row & 3) << 3);
}

/* Where a strip's column is listed: the four that one lane loads are adjacent. */
SHARED_INLINE int strip_column_place(int column)
{
    return column % 8 * 4 + column / 8;
}

/* An f32 operand as the dense path reads it: see split.cu. Both arrays go by copy and row. */
struct split_operand {
    char *values;
    float *scales;
    int32_t rows, copies;
};

struct split_operands {
    struct split_operand a, b;
    int32_t steps; /* slabs along k */
};

#ifdef __cplusplus
extern "C" {
#endif

/* Needs vector rows. */
sg_status launch_strips(const struct context *context, const struct problem *problem,
                        const struct tile_list *list);

/* Finds out whether the loaded code has the dense path, and readies it. */
sg_status dense_open(struct context *context);

sg_status launch_split(const struct context *context, const struct problem *problem,
                       const struct split_operands *split);

/* In f32 it must directly follow launch_split(). 16-bit types need vector rows, and no `split`. */
sg_status launch_dense(const struct context *context, const struct problem *problem,
                       const struct split_operands *split, const struct tile_list *list);

#ifdef __cplusplus
}
#endif

#endif
