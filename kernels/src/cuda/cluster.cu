/*
 * An order of the rows in which neighbours share columns. Each column draws a lot, much-used ones
 * a better one, and each row joins the best lot among its columns. The lots then spread a step
 * further, which gathers these groups into larger ones.
 */
#include "cuda/steps.cuh"

namespace
{

constexpr int levels = 2;

/* A lot in the high half, which makes the least the best, and the column that drew it below. */
using label = unsigned long long;

__global__ void count_uses(int count, const entry_list list, label *of_columns)
{
    const int i = thread_number();

    if (i < count && list.columns[i] >= 0)
        atomicAdd(of_columns + list.columns[i], 1);
}

__global__ void draw_lots(int columns, label *of_columns)
{
    const int column = thread_number();
    uint32_t lot = (column + 1U) * 0x9e3779b1U;

    if (column >= columns)
        return;
    lot = (lot ^ lot >> 15) * 0x85ebca6bU;
    lot = (lot ^ lot >> 13) / max(static_cast<uint32_t>(of_columns[column]), 1U);
    of_columns[column] = static_cast<label>(lot) << 32 | column;
}

__global__ void spread(int count, const int32_t *sources, const label *of_sources,
                       const int32_t *targets, label *of_targets)
{
    const int i = thread_number();

    if (i >= count || sources[i] < 0 || targets[i] < 0)
        return;

    const label offered = of_sources[sources[i]];

    if (offered < __ldcg(of_targets + targets[i]))
        atomicMin(of_targets + targets[i], offered);
}

/* Groups go by their columns, which keeps what order the matrix had. Empty rows come last. */
__global__ void key_by_label(int rows, const label *of_rows, uint32_t columns, bool is_first,
                             const sort_arrays sorted)
{
    const int i = thread_number();

    if (i >= rows)
        return;
    if (is_first)
        sorted.numbers[i] = i;
    sorted.keys[i] = min(static_cast<uint32_t>(of_rows[sorted.numbers[i]]), columns);
}

__global__ void write_ranks(int rows, const uint32_t *order, int32_t *ranks)
{
    const int i = thread_number();

    if (i < rows)
        ranks[order[i]] = i;
}

} // namespace

bool cluster_rows(planning *planning)
{
    const entry_list &list = planning->list;
    const int64_t rows = planning->rows, columns = planning->columns;
    label *const of_rows = reinterpret_cast<label *>(planning->tile_space.start);

    if (rows > list.count ||
        (rows + columns) * sizeof(label) + rows * sizeof(int32_t) > planning->tile_space.bytes)
        return false;

    label *const of_columns = of_rows + rows;

    fill(*planning, of_rows, UINT8_MAX, rows * sizeof(label));
    fill(*planning, of_columns, 0, columns * sizeof(label));
    for_each(*planning, count_uses, list.count, list, of_columns);
    for_each(*planning, draw_lots, planning->columns, of_columns);
    for (int level = 0; level < levels; level++) {
        if (level > 0)
            for_each(*planning, spread, list.count, list.rows, of_rows, list.columns, of_columns);
        for_each(*planning, spread, list.count, list.columns, of_columns, list.rows, of_rows);
        for_each(*planning, key_by_label, planning->rows, of_rows, planning->columns, level == 0,
                 planning->sorted);
        sort_pairs(*planning, planning->rows, 0, planning->columns);
    }
    planning->ranks = reinterpret_cast<int32_t *>(of_columns + columns);
    for_each(*planning, write_ranks, planning->rows, planning->sorted.numbers, planning->ranks);
    return true;
}
