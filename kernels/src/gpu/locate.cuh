/* Finding the rows that a block's entries lie in. */
#ifndef SG_GPU_LOCATE_CUH
#define SG_GPU_LOCATE_CUH

#include "gpu/platform.cuh"

#include "pattern.h"

/* row_of_block() by a whole team, whose lanes each try one offset: few dependent loads. */
DEVICE int64_t team_row_of_block(const pattern &pattern, int64_t batch, int64_t block)
{
    const int lane = threadIdx.x % team_lanes;
    int64_t first = 0;

    for (int64_t count = pattern.row_count; count > 1;) {
        const int64_t stride = (count + team_lanes - 1) / team_lanes;
        const int64_t row = first + (lane + 1) * stride;

        first += stride * count_lanes(row < pattern.row_count &&
                                      index_at(&pattern.rows, batch, row) <= block);
        count = stride;
    }
    return first;
}

DEVICE void prefetch_index(const index_array &array, int64_t batch, int64_t i)
{
    prefetch(static_cast<const char *>(array.data) +
             (batch * array.batch_stride + i * array.step) * (array.wide ? 8 : 4));
}

/* A block's run of consecutive entries. The whole block must construct it. */
struct entry_run {
    static constexpr int most_staged_rows = 1024, line_indices = 16;

    int64_t batch, begin;
    row_span span = {};
    /* NULL, or where each row of the span ends, counted from `begin`. */
    const int *row_ends = nullptr;

    DEVICE entry_run(const pattern &pattern, int64_t batch_number, int64_t first, int count)
        : batch(batch_number), begin(first)
    {
        if (pattern.kind != PATTERN_COMPRESSED)
            return;
        if (pattern.block_dim == 1)
            prefetch_indices(pattern, count);
        find_span(pattern, count);
        if (pattern.block_dim == 1 && span.last - span.first < most_staged_rows)
            stage_rows(pattern);
    }

    /* Between them the blocks ask for all offsets, so only the first step of a search waits for
     * memory. */
    DEVICE void prefetch_indices(const pattern &pattern, int count) const
    {
        const int64_t line =
            (static_cast<int64_t>(threadIdx.x) * gridDim.x + blockIdx.x) * line_indices;

        if (line < pattern.row_count)
            prefetch_index(pattern.rows, batch, line);
        if (static_cast<int>(threadIdx.x) * line_indices < count)
            prefetch_index(pattern.columns, batch, begin + threadIdx.x * line_indices);
    }

    DEVICE void find_span(const pattern &pattern, int count)
    {
        __shared__ int64_t ends[2];
        const int team = threadIdx.x / team_lanes;

        if (team < 2) {
            const int64_t block = block_of_entry(&pattern, team == 0 ? begin : begin + count - 1);
            const int64_t row = team_row_of_block(pattern, batch, block);

            if (threadIdx.x % team_lanes == 0)
                ends[team] = row;
        }
        __syncthreads();
        span = {ends[0], ends[1]};
    }

    DEVICE void stage_rows(const pattern &pattern)
    {
        __shared__ int ends[most_staged_rows];

        for (int i = threadIdx.x; i < span.last - span.first; i += blockDim.x)
            ends[i] = static_cast<int>(index_at(&pattern.rows, batch, span.first + i + 1) - begin);
        __syncthreads();
        row_ends = ends;
    }

    DEVICE entry at(const pattern &pattern, int place) const
    {
        if (!row_ends)
            return pattern_entry(&pattern, batch, span, begin + place);

        const int64_t column = index_at(&pattern.columns, batch, begin + place);
        int row = 0;

        for (int last = static_cast<int>(span.last - span.first); row < last;) {
            const int middle = (row + last) >> 1;

            if (row_ends[middle] <= place)
                row = middle + 1;
            else
                last = middle;
        }
        return {span.first + row, column, begin + place};
    }
};

#endif
