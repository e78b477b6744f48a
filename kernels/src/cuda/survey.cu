#include "cuda/steps.cuh"

namespace
{

/* Padding sorts last. */
__global__ void key_by_column(int count, const entry_list list, uint32_t columns,
                              const sort_arrays to)
{
    const int i = thread_number();

    if (i >= count)
        return;
    to.keys[i] = min(static_cast<uint32_t>(list.columns[to.numbers[i]]), columns);
}

/* Whether this call was the first to set the bit. */
DEVICE bool mark(uint32_t *bits, uint32_t number)
{
    const uint32_t bit = 1U << number % 32;

    return !(__ldcg(bits + number / 32) & bit) && !(atomicOr(bits + number / 32, bit) & bit);
}

/* Adds to a counter in shared memory, once for all lanes that name it. */
DEVICE void count_in(int32_t *counters, int number)
{
    const unsigned same = __match_any_sync(__activemask(), number);

    if (threadIdx.x % team_lanes == __ffs(same) - 1)
        atomicAdd(counters + number, __popc(same));
}

/* Counts an entry at `place` along its line, and returns the bits in which that is new. */
DEVICE int count_reuse(reuse &reuse, bool repeats, uint32_t place, uint32_t place_before)
{
    const int bits = repeats ? INDEX_BITS - __clz(place ^ place_before) : INDEX_BITS;

    if (repeats)
        count_in(reuse.repeats, bits);
    else
        atomicAdd(&reuse.lines, 1);
    return bits;
}

/* `tile_marks` is NULL or has a bit for each dense tile. */
__global__ void count_repeats(int count, const entry_list list, const int32_t *ranks,
                              uint32_t columns, const sort_arrays sorted, uint32_t *tile_marks,
                              survey *total)
{
    constexpr int counters = sizeof(survey) / sizeof(int32_t);
    __shared__ survey found;
    int32_t *const counts = reinterpret_cast<int32_t *>(&found);
    const int i = thread_number(), before = max(i - 1, 0);

    if (threadIdx.x < counters)
        counts[threadIdx.x] = 0;
    __syncthreads();
    if (i < count && list.columns[i] >= 0)
        count_reuse(found.of_rows,
                    i > 0 && list.rows[before] == list.rows[i] && list.columns[before] >= 0,
                    list.columns[i], list.columns[before]);
    if (i < count && sorted.keys[i] < columns) {
        const uint32_t column = sorted.keys[i], row = rank_of(ranks, list.rows[sorted.numbers[i]]);
        const int bits = count_reuse(found.of_columns, i > 0 && sorted.keys[before] == column, row,
                                     rank_of(ranks, list.rows[sorted.numbers[before]]));
        const uint32_t tiles_across = (columns + DENSE_SIDE - 1) / DENSE_SIDE;

        atomicAdd(&found.entries, 1);
        if (tile_marks && bits > DENSE_BITS &&
            mark(tile_marks, row / DENSE_SIDE * tiles_across + column / DENSE_SIDE))
            atomicAdd(&found.dense_tiles, 1);
    }
    __syncthreads();
    if (threadIdx.x < counters && counts[threadIdx.x] != 0)
        atomicAdd(reinterpret_cast<int32_t *>(total) + threadIdx.x, counts[threadIdx.x]);
}

} // namespace

void survey_pattern(planning *planning)
{
    const int count = planning->list.count;
    const int64_t tiles =
        divide_up(planning->rows, DENSE_SIDE) * divide_up(planning->columns, DENSE_SIDE);
    const bool counts_tiles = tiles <= min_of(32LL * count, INT32_MAX);

    order_by_row(*planning);
    for_each(*planning, key_by_column, count, planning->list, planning->columns, planning->sorted);
    sort_pairs(*planning, count, 0, planning->columns);
    fill(*planning, planning->on_device, 0, sizeof(survey));
    if (counts_tiles)
        fill(*planning, planning->sorted.spare_keys, 0, divide_up(tiles, 32) * sizeof(uint32_t));
    for_each(*planning, count_repeats, count, planning->list, planning->ranks, planning->columns,
             planning->sorted, counts_tiles ? planning->sorted.spare_keys : nullptr,
             planning->on_device);
    fetch_survey(*planning);
}
