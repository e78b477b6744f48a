#include <stdlib.h>

#include "tests/kernels/example.h"
#include "tests/support/test.h"

/* Compressed along the major dimension: the columns for CSC, otherwise the rows. */
struct lines {
    int64_t count, minors, width;
    int64_t *offsets, *indices;
};

static struct lines draw_lines(const struct example *example)
{
    const bool csc = example->storage == CSC;
    struct lines lines = {.count = csc ? example->cols : example->rows,
                          .minors = csc ? example->rows : example->cols};
    const int64_t reach = example->band ? 2 * example->band + 1 : lines.minors;
    struct random random = {.key = example->seed};
    int64_t used = 0;

    lines.offsets = calloc((size_t)lines.count + 1, sizeof(int64_t));
    lines.indices = calloc((size_t)(lines.count * reach) + 1, sizeof(int64_t));
    assert_true(lines.offsets && lines.indices);
    for (int64_t line = 0; line < lines.count; line++) {
        const int64_t middle = example->shuffled ? random_below(&random, lines.minors) : line;
        const int64_t first = example->band ? middle - example->band : 0;
        const double density =
            example->density < 1 && random_unit(&random) < 0.05 ? 0 : example->density;

        for (int64_t index = first; index < first + reach; index++) {
            if (index >= 0 && index < lines.minors && random_unit(&random) < density)
                lines.indices[used++] =
                    example->untidy ? random_below(&random, lines.minors) : index;
        }
        lines.offsets[line + 1] = used;
        if (used - lines.offsets[line] > lines.width)
            lines.width = used - lines.offsets[line];
    }
    return lines;
}

/* Stores one entry, or one block, and notes where its values belong. */
static void place(const struct example *example, const struct sparse *sparse, int64_t batch,
                  int64_t slot, int64_t major, int64_t minor)
{
    const int64_t dim = example->storage == BSR ? example->block_dim : 1;
    const int64_t at = (example->own_indices ? batch * sparse->entries / (dim * dim) : 0) + slot;

    if (example->storage == COO_AOS) {
        array_set_index(&sparse->indices, 2 * at, major + example->base_one);
        array_set_index(&sparse->indices, 2 * at + 1, minor + example->base_one);
    } else {
        array_set_index(&sparse->indices, at, minor + example->base_one);
    }
    if (example->storage == COO)
        array_set_index(&sparse->offsets, slot, major + example->base_one);
    for (int64_t i = 0; i < dim * dim; i++) {
        const int64_t position = batch * sparse->entries + slot * dim * dim + i;
        const int64_t down = example->blocks_by_column ? i % dim : i / dim;
        const int64_t across = example->blocks_by_column ? i / dim : i % dim;

        sparse->rows[position] = example->storage == CSC ? minor : major * dim + down;
        sparse->columns[position] = example->storage == CSC ? major : minor * dim + across;
    }
}

static void place_batch(const struct example *example, const struct sparse *sparse,
                        const struct lines *lines, int64_t batch)
{
    const bool ell = example->storage == ELL;

    for (int64_t line = 0; line < lines->count; line++) {
        const int64_t first = lines->offsets[line], length = lines->offsets[line + 1] - first;

        for (int64_t i = 0; i < (ell ? lines->width : length); i++) {
            const int64_t turn = example->own_indices && !example->copies ? batch : 0;

            place(example, sparse, batch, ell ? i * lines->count + line : first + i, line,
                  i < length ? (lines->indices[first + i] + turn) % lines->minors : -1);
        }
    }
}

static sg_status describe(const struct example *e, struct sparse *sparse, int64_t count)
{
    const sg_index_type index = e->wide_indices ? sg_index_i64 : sg_index_i32;
    const sg_index_type offset = e->wide_offsets ? sg_index_i64 : index;
    const sg_index_base base = e->base_one ? sg_index_base_one : sg_index_base_zero;
    const void *const offsets = sparse->offsets.target, *const indices = sparse->indices.target;
    void *const values = sparse->values.target;
    sg_spmat *const descr = &sparse->descr;

    if (e->storage == COO)
        return sg_create_coo(descr, e->rows, e->cols, count, offsets, indices, values, index, base,
                             e->output);
    if (e->storage == COO_AOS)
        return sg_create_coo_aos(descr, e->rows, e->cols, count, indices, values, index, base,
                                 e->output);
    if (e->storage == ELL)
        return sg_create_ell(descr, e->rows, e->cols, indices, values, count, index, base,
                             e->output);
    if (e->storage == BSR)
        return sg_create_bsr(descr, e->rows, e->cols, count,
                             e->blocks_by_column ? sg_order_column : sg_order_row, e->block_dim,
                             offsets, indices, values, offset, index, base, e->output);
    return (e->storage == CSC ? sg_create_csc : sg_create_csr)(
        descr, e->rows, e->cols, count, offsets, indices, values, offset, index, base, e->output);
}

struct sparse sparse_create(const struct example *example)
{
    const enum storage storage = example->storage;
    const struct lines lines = draw_lines(example);
    const struct number_format format = format_of(example->output);
    const bool compressed = storage == CSR || storage == CSC || storage == BSR;
    const int64_t slots = storage == ELL ? lines.count * lines.width : lines.offsets[lines.count];
    const int64_t indices = storage == COO_AOS ? 2 * slots : slots;
    const int64_t batches = example->extra_batches + 1;
    const size_t index_bytes = example->wide_indices ? 8 : 4;
    struct sparse sparse = {0};

    sparse.entries = storage == BSR ? slots * example->block_dim * example->block_dim : slots;
    sparse.values_stride = sparse.entries ? sparse.entries + 3 : 0;
    sparse.offsets = compressed
                         ? array_create(lines.count + 1, example->wide_offsets ? 8 : index_bytes,
                                        example->shifted)
                         : array_create(storage == COO ? slots : 0, index_bytes, example->shifted);
    sparse.indices =
        array_create(indices * (example->own_indices ? batches : 1), index_bytes, example->shifted);
    sparse.values = array_create(example->extra_batches * sparse.values_stride + sparse.entries,
                                 (size_t)format.parts * format.part_bytes, example->shifted);
    sparse.rows = calloc((size_t)(batches * sparse.entries) + 1, sizeof(int64_t));
    sparse.columns = calloc((size_t)(batches * sparse.entries) + 1, sizeof(int64_t));
    assert_true(sparse.rows && sparse.columns);
    for (int64_t line = 0; compressed && line <= lines.count; line++)
        array_set_index(&sparse.offsets, line, lines.offsets[line] + example->base_one);
    for (int64_t batch = 0; batch < batches; batch++)
        place_batch(example, &sparse, &lines, batch);
    array_upload(&sparse.offsets);
    array_upload(&sparse.indices);
    assert_int_equal(describe(example, &sparse, storage == ELL ? lines.width : slots),
                     sg_status_success);
    assert_int_equal(sg_spmat_set_strided_batch(sparse.descr, batches, 0,
                                                example->own_indices ? indices : 0,
                                                sparse.values_stride),
                     sg_status_success);
    free(lines.offsets);
    free(lines.indices);
    return sparse;
}

void sparse_free(struct sparse *sparse)
{
    assert_int_equal(sg_destroy_spmat(sparse->descr), sg_status_success);
    array_free(&sparse->offsets);
    array_free(&sparse->indices);
    array_free(&sparse->values);
    free(sparse->rows);
    free(sparse->columns);
}
