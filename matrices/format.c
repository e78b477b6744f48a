#include "matrices/format.h"

#include "core/random.h"

enum { ELL_PADDING = -1, PARALLEL_ENTRIES = 1 << 15 };

size_t index_bytes(enum sgb_index type)
{
    return type == SGB_I64 ? sizeof(int64_t) : sizeof(int32_t);
}

int64_t index_get(const void *array, enum sgb_index type, int64_t at)
{
    return type == SGB_I64 ? ((const int64_t *)array)[at] : ((const int32_t *)array)[at];
}

static void index_put(void *array, enum sgb_index type, int64_t at, int64_t value)
{
    if (type == SGB_I64)
        ((int64_t *)array)[at] = value;
    else
        ((int32_t *)array)[at] = (int32_t)value;
}

static void index_swap(void *array, enum sgb_index type, int64_t i, int64_t j)
{
    const int64_t first = index_get(array, type, i);
    index_put(array, type, i, index_get(array, type, j));
    index_put(array, type, j, first);
}

bool format_has_offsets(enum sgb_format format)
{
    return format == SGB_CSR || format == SGB_CSC || format == SGB_BSR;
}

static int64_t line_count(const struct sgb_sparse *sparse)
{
    return sparse->format == SGB_CSC ? sparse->cols : sparse->rows;
}

struct array_lengths format_lengths(const struct sgb_sparse *sparse)
{
    const int64_t count = sparse->count;
    switch (sparse->format) {
    case SGB_COO:
        return (struct array_lengths){count, count, count};
    case SGB_COO_AOS:
        return (struct array_lengths){0, 2 * count, count};
    case SGB_ELL:
        return (struct array_lengths){0, sparse->rows * count, sparse->rows * count};
    default:
        return (struct array_lengths){line_count(sparse) + 1, count,
                                      count * sparse->block * sparse->block};
    }
}

static void *advanced(void *array, enum sgb_index type, int64_t elements)
{
    return array ? (char *)array + (size_t)elements * index_bytes(type) : NULL;
}

struct sgb_sparse format_of_batch(const struct sgb_sparse *sparse, const struct sgb_batch *strides,
                                  int64_t batch)
{
    struct sgb_sparse one = *sparse;
    one.offsets = advanced(one.offsets, one.offset_type, batch * strides->offsets_stride);
    one.indices = advanced(one.indices, one.index_type, batch * strides->indices_stride);
    return one;
}

/* Where in `indices` entry e of a line belongs, given the number of entries on earlier lines. */
static int64_t index_slot(const struct sgb_sparse *sparse, int64_t line, int64_t before, int64_t e)
{
    if (sparse->format == SGB_ELL)
        return e * sparse->rows + line;
    return sparse->format == SGB_COO_AOS ? 2 * (before + e) + 1 : before + e;
}

static void encode_line(const struct matrix *lines, const struct encoding *encoding,
                        const struct sgb_sparse *sparse, int64_t line)
{
    const int64_t source = encoding->mirror_lines ? lines->rows - 1 - line : line;
    const int64_t first = lines->offsets[source], length = lines->offsets[source + 1] - first;
    const int64_t before = encoding->mirror_lines ? lines->nnz - first - length : first;
    const enum sgb_index type = sparse->index_type;
    struct random random = {random_at(encoding->seed, (uint64_t)line), 0};

    int64_t index = 0;
    for (int64_t e = 0; e < length; e++) {
        const int64_t slot = index_slot(sparse, line, before, e);
        if (!e || encoding->arrangement != ARRANGEMENT_DUPLICATED || random_below(&random, 3))
            index = encoding->mirror_indices
                        ? lines->cols - 1 - lines->columns[first + length - 1 - e]
                        : lines->columns[first + e];
        index_put(sparse->indices, type, slot, index + sparse->base);
        if (encoding->arrangement == ARRANGEMENT_SHUFFLED)
            index_swap(sparse->indices, type, slot,
                       index_slot(sparse, line, before, random_below(&random, e + 1)));
        if (sparse->format == SGB_COO)
            index_put(sparse->offsets, type, slot, line + sparse->base);
        if (sparse->format == SGB_COO_AOS)
            index_put(sparse->indices, type, slot - 1, line + sparse->base);
    }
    for (int64_t e = length; sparse->format == SGB_ELL && e < sparse->count; e++)
        index_put(sparse->indices, type, index_slot(sparse, line, before, e), ELL_PADDING);
    if (format_has_offsets(sparse->format))
        index_put(sparse->offsets, sparse->offset_type, line + 1, before + length + sparse->base);
}

/* Coordinate formats can also be out of order from row to row. */
static void shuffle_coordinates(const struct sgb_sparse *sparse, uint64_t seed)
{
    struct random random = {seed, 0};
    for (int64_t i = 1; i < sparse->count; i++) {
        const int64_t j = random_below(&random, i + 1);
        index_swap(sparse->indices, sparse->index_type, index_slot(sparse, 0, 0, i),
                   index_slot(sparse, 0, 0, j));
        if (sparse->format == SGB_COO)
            index_swap(sparse->offsets, sparse->index_type, i, j);
        else
            index_swap(sparse->indices, sparse->index_type, 2 * i, 2 * j);
    }
}

void format_encode(const struct matrix *lines, const struct encoding *encoding,
                   const struct sgb_sparse *sparse)
{
    if (format_has_offsets(sparse->format))
        index_put(sparse->offsets, sparse->offset_type, 0, sparse->base);
#pragma omp parallel for schedule(static, 32) if (lines->nnz > PARALLEL_ENTRIES)
    for (int64_t line = 0; line < lines->rows; line++)
        encode_line(lines, encoding, sparse, line);
    if (encoding->arrangement == ARRANGEMENT_SHUFFLED &&
        (sparse->format == SGB_COO || sparse->format == SGB_COO_AOS))
        shuffle_coordinates(sparse, encoding->seed);
}

static int64_t offset_at(const struct sgb_sparse *sparse, int64_t at)
{
    return index_get(sparse->offsets, sparse->offset_type, at) - sparse->base;
}

static int64_t index_at(const struct sgb_sparse *sparse, int64_t at)
{
    return index_get(sparse->indices, sparse->index_type, at) - sparse->base;
}

static int64_t line_holding(const struct sgb_sparse *sparse, int64_t entry, int64_t guess)
{
    int64_t low = offset_at(sparse, guess) <= entry ? guess : 0, step = 1;
    const int64_t lines = line_count(sparse);
    for (; low + step < lines && offset_at(sparse, low + step) <= entry; step *= 2)
        low += step;
    for (step /= 2; step; step /= 2)
        if (low + step < lines && offset_at(sparse, low + step) <= entry)
            low += step;
    return low;
}

static struct position block_position(const struct sgb_sparse *sparse, int64_t slot, int64_t *line)
{
    const int64_t side = sparse->block, block = slot / (side * side);
    const int64_t slow = slot / side % side, fast = slot % side;
    const bool by_rows = sparse->block_order == SGB_ROW_MAJOR;
    *line = line_holding(sparse, block, *line);
    return (struct position){*line * side + (by_rows ? slow : fast),
                             index_at(sparse, block) * side + (by_rows ? fast : slow)};
}

struct position format_position(const struct sgb_sparse *sparse, int64_t slot, int64_t *line)
{
    switch (sparse->format) {
    case SGB_COO:
        return (struct position){offset_at(sparse, slot), index_at(sparse, slot)};
    case SGB_COO_AOS:
        return (struct position){index_at(sparse, 2 * slot), index_at(sparse, 2 * slot + 1)};
    case SGB_ELL:
        return (struct position){slot % sparse->rows, index_at(sparse, slot)};
    case SGB_BSR:
        return block_position(sparse, slot, line);
    default:
        *line = line_holding(sparse, slot, *line);
        return sparse->format == SGB_CSC ? (struct position){index_at(sparse, slot), *line}
                                         : (struct position){*line, index_at(sparse, slot)};
    }
}
