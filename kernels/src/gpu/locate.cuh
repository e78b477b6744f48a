/* Finding the rows that a block's entries lie in. */
#ifndef SG_GPU_LOCATE_CUH
#define SG_GPU_LOCATE_CUH

#include "gpu/platform.cuh"

#include "pattern.h"

/* A block's run of consecutive entries. The whole block of `Threads` threads must construct it. */
template <int Threads> struct entry_run {
    static constexpr int most_staged_rows = 1024, line_indices = 16;
    /* Another step would take longer than to stage and search so many rows too many. */
    static constexpr int spare_rows = 256;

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
        find_span(pattern, count, pattern.block_dim == 1 ? spare_rows : 1);
        if (pattern.block_dim == 1 && span.last - span.first < most_staged_rows)
            stage_rows(pattern, count);
    }

    DEVICE void prefetch_index(const index_array &array, int64_t i) const
    {
        prefetch(static_cast<const char *>(array.data) +
                 (batch * array.batch_stride + i * array.step) * (array.wide ? 8 : 4));
    }

    /* Between them the blocks ask for all offsets, so only the first step of a search waits for
     * memory. */
    DEVICE void prefetch_indices(const pattern &pattern, int count) const
    {
        const int64_t line =
            (static_cast<int64_t>(threadIdx.x) * gridDim.x + blockIdx.x) * line_indices;

        if (line < pattern.row_count)
            prefetch_index(pattern.rows, line);
        if (static_cast<int>(threadIdx.x) * line_indices < count)
            prefetch_index(pattern.columns, begin + threadIdx.x * line_indices);
    }

    /*
     * Narrows the span until each end is known to within `spare` rows, or the run's own rows
     * keep it wide. In each step every thread tries one stretch of it.
     */
    DEVICE void find_span(const pattern &pattern, int count, int spare)
    {
        __shared__ int64_t found[2][2]; /* of even and odd steps */
        const int64_t blocks[] = {block_of_entry(&pattern, begin),
                                  block_of_entry(&pattern, begin + count - 1)};

        span = {0, pattern.row_count - 1};
        for (int step = 0; span.last - span.first >= spare; step ^= 1) {
            const int64_t width = span.last - span.first + 1;
            /* Few stretches touch few cache lines. */
            const int64_t stretch = max_of(divide_up(width, Threads), divide_up(spare, 8));
            const int64_t first = span.first + threadIdx.x * stretch;
            const int64_t last = min_of(first + stretch - 1, span.last);

            if (first <= span.last) {
                /* Open at both ends, so that some thread finds each block whatever the offsets. */
                const int64_t low =
                    first == span.first ? INT64_MIN : index_at(&pattern.rows, batch, first);
                const int64_t high =
                    last == span.last ? INT64_MAX : index_at(&pattern.rows, batch, last + 1);

                if (low <= blocks[0] && blocks[0] < high)
                    found[step][0] = first;
                if (low <= blocks[1] && blocks[1] < high)
                    found[step][1] = last;
            }
            __syncthreads();
            span = {found[step][0], found[step][1]};
            if (stretch <= spare || span.last - span.first >= width / 2)
                break;
        }
    }

    DEVICE void stage_rows(const pattern &pattern, int count)
    {
        __shared__ int ends[most_staged_rows];

        for (int i = threadIdx.x; i < span.last - span.first; i += Threads) {
            const int64_t end = index_at(&pattern.rows, batch, span.first + i + 1) - begin;

            ends[i] = static_cast<int>(min_of(max_of(end, 0), count));
        }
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
