#include "reference/operand.h"

#include "reference/scalar.h"

enum { RUN_ELEMENTS = 128, TILE_SIDE = 32, PARALLEL_ELEMENTS = 1 << 15 };

struct operand_shape operand_shape(const struct operand *operand, enum side side)
{
    const struct sgb_dense *matrix = &operand->matrix;
    const int64_t row_stride = matrix->order == SGB_ROW_MAJOR ? matrix->ld : 1;
    const int64_t col_stride = matrix->order == SGB_ROW_MAJOR ? 1 : matrix->ld;
    const bool lines_are_rows = (side == SIDE_A) == (operand->op == SGB_OP_NONE);
    return lines_are_rows
               ? (struct operand_shape){matrix->rows, matrix->cols, row_stride, col_stride}
               : (struct operand_shape){matrix->cols, matrix->rows, col_stride, row_stride};
}

static const struct scalar_format *vector_format(enum sgb_scalar type)
{
    return &scalar_formats[type == SGB_F64 || type == SGB_CF64 ? SGB_F64 : SGB_F32];
}

uint64_t operand_vectors_bytes(const struct operand *operand, enum side side)
{
    const enum sgb_scalar type = operand->matrix.type;
    const struct operand_shape shape = operand_shape(operand, side);
    if ((type == SGB_F32 || type == SGB_F64) && shape.k_stride == 1)
        return 0;
    return (uint64_t)(operand->batch.count * shape.lines * shape.k *
                      scalar_formats[type].components * vector_format(type)->component_bytes);
}

/* What one call of operand_vectors does. */
struct copying {
    const struct operand *operand;
    struct operand_shape shape;
    enum weave weave;
    void *copy;
};

static int at_most(int64_t count, int limit)
{
    return count < limit ? (int)count : limit;
}

/* Reads `count` neighbouring elements. */
static void load_woven(const struct copying *job, int64_t from, int count, double *values)
{
    const struct scalar_format *in = &scalar_formats[job->operand->matrix.type];
    scalar_load_run(in, job->operand->matrix.values, from * in->components, count * in->components,
                    values);
    const bool swapped = job->weave == WEAVE_FOR_IMAGINARY;
    const bool negated = (job->operand->op == SGB_OP_CONJUGATE) != (job->weave == WEAVE_FOR_REAL);
    for (double *z = values; in->components == 2 && z < values + 2 * (ptrdiff_t)count; z += 2) {
        const double re = z[0], im = negated ? -z[1] : z[1];
        z[0] = swapped ? im : re;
        z[1] = swapped ? re : im;
    }
}

static void store_elements(const struct copying *job, int64_t to, int count, const double *values)
{
    const enum sgb_scalar type = job->operand->matrix.type;
    const int parts = scalar_formats[type].components;
    scalar_store_run(vector_format(type), job->copy, to * parts, count * parts, values);
}

/* `from` and `to` are the elements at which the first line starts. */
static void copy_line(const struct copying *job, int64_t from, int64_t to)
{
    double values[2 * RUN_ELEMENTS];
    for (int64_t p = 0; p < job->shape.k; p += RUN_ELEMENTS) {
        const int count = at_most(job->shape.k - p, RUN_ELEMENTS);
        load_woven(job, from + p, count, values);
        store_elements(job, to + p, count, values);
    }
}

static void transpose_lines(const struct copying *job, int64_t from, int64_t to, int lines)
{
    const int parts = scalar_formats[job->operand->matrix.type].components;
    double tile[TILE_SIDE][2 * TILE_SIDE], values[2 * TILE_SIDE];
    for (int64_t p = 0; p < job->shape.k; p += TILE_SIDE) {
        const int count = at_most(job->shape.k - p, TILE_SIDE);
        for (int i = 0; i < count; i++)
            load_woven(job, from + (p + i) * job->shape.k_stride, lines, tile[i]);
        for (int line = 0; line < lines; line++) {
            for (int part = 0; part < parts; part++)
                for (int i = 0; i < count; i++)
                    values[i * parts + part] = tile[i][line * parts + part];
            store_elements(job, to + line * job->shape.k + p, count, values);
        }
    }
}

struct vectors operand_vectors(const struct operand *operand, enum side side, enum weave weave,
                               void *copy)
{
    const struct operand_shape shape = operand_shape(operand, side);
    const int64_t batches = operand->batch.count;
    const int64_t batch_stride = batches > 1 ? operand->batch.values_stride : 0;
    const uint64_t bytes = operand_vectors_bytes(operand, side);
    if (!bytes) {
        const int64_t size = (int64_t)scalar_bytes(operand->matrix.type);
        return (struct vectors){operand->matrix.values, shape.line_stride * size,
                                batch_stride * size};
    }

    const struct copying job = {operand, shape, weave, copy};
    const int step = shape.k_stride == 1 ? 1 : TILE_SIDE;
#pragma omp parallel for collapse(2) if (batches * shape.lines * shape.k > PARALLEL_ELEMENTS)
    for (int64_t batch = 0; batch < batches; batch++) {
        for (int64_t line = 0; line < shape.lines; line += step) {
            const int64_t from = batch * batch_stride + line * shape.line_stride;
            const int64_t to = (batch * shape.lines + line) * shape.k;
            if (shape.k_stride == 1)
                copy_line(&job, from, to);
            else
                transpose_lines(&job, from, to, at_most(shape.lines - line, step));
        }
    }
    const int64_t batch_bytes = (int64_t)bytes / batches;
    return (struct vectors){copy, batch_bytes / shape.lines, batches > 1 ? batch_bytes : 0};
}
