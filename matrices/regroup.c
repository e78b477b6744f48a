#include "matrices/regroup.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "matrices/storage.h"

struct matrix pattern_new(int64_t rows, int64_t cols, int64_t nnz)
{
    return (struct matrix){.rows = rows,
                           .cols = cols,
                           .nnz = nnz,
                           .offsets = memory_new((size_t)rows + 1, sizeof(int64_t)),
                           .columns = memory_new((size_t)nnz, sizeof(int64_t))};
}

struct matrix pattern_transposed(const struct matrix *pattern)
{
    const struct matrix result = pattern_new(pattern->cols, pattern->rows, pattern->nnz);
    for (int64_t e = 0; e < pattern->nnz; e++)
        result.offsets[pattern->columns[e]]++;
    for (int64_t line = 0; line < result.rows; line++)
        result.offsets[line + 1] += result.offsets[line];
    /* Filling each line from its end moves its offset back to its start. */
    for (int64_t row = pattern->rows - 1; row >= 0; row--)
        for (int64_t e = pattern->offsets[row]; e < pattern->offsets[row + 1]; e++)
            result.columns[--result.offsets[pattern->columns[e]]] = row;
    return result;
}

static int ascending(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

struct matrix pattern_of_blocks(const struct matrix *pattern, int64_t side)
{
    struct matrix blocks = pattern_new((pattern->rows + side - 1) / side,
                                       (pattern->cols + side - 1) / side, pattern->nnz);
    int64_t *last_seen_in = memory_new((size_t)blocks.cols, sizeof *last_seen_in);
    blocks.nnz = 0;
    for (int64_t line = 1; line <= blocks.rows; line++) {
        const int64_t end_row = line * side < pattern->rows ? line * side : pattern->rows;
        for (int64_t e = pattern->offsets[(line - 1) * side]; e < pattern->offsets[end_row]; e++) {
            const int64_t column = pattern->columns[e] / side;
            if (last_seen_in[column] != line)
                blocks.columns[blocks.nnz++] = column;
            last_seen_in[column] = line;
        }
        const int64_t first = blocks.offsets[line - 1];
        qsort(blocks.columns + first, (size_t)(blocks.nnz - first), sizeof(int64_t), ascending);
        blocks.offsets[line] = blocks.nnz;
    }
    free(last_seen_in);
    return blocks;
}

int64_t pattern_longest_row(const struct matrix *pattern)
{
    int64_t longest = 0;
    for (int64_t row = 0; row < pattern->rows; row++)
        if (pattern->offsets[row + 1] - pattern->offsets[row] > longest)
            longest = pattern->offsets[row + 1] - pattern->offsets[row];
    return longest;
}

struct pattern_use pattern_use(const struct matrix *pattern)
{
    struct pattern_use use = {0};
    for (int64_t row = 0; row < pattern->rows; row++)
        use.rows += pattern->offsets[row + 1] > pattern->offsets[row];
    atomic_bool *seen = memory_new((size_t)pattern->cols, sizeof *seen);
    /* Looking first keeps threads from taking each other's cache lines. */
#pragma omp parallel for if (pattern->nnz > PARALLEL_ITEMS)
    for (int64_t e = 0; e < pattern->nnz; e++)
        if (!atomic_load_explicit(&seen[pattern->columns[e]], memory_order_relaxed))
            atomic_store_explicit(&seen[pattern->columns[e]], true, memory_order_relaxed);
    for (int64_t col = 0; col < pattern->cols; col++)
        use.cols += seen[col];
    free(seen);
    return use;
}
