/* From a tile's sums in shared memory to the entries of C. */
#ifndef SG_CUDA_TILE_STORE_CUH
#define SG_CUDA_TILE_STORE_CUH

#include "cuda/tiles.h"
#include "gpu/values.cuh"

template <typename Sum> struct alignas(sizeof(Sum) < 8 ? 8 : 16) sum_pair {
    Sum first, second;
};

template <typename Sum, int RowBits, int ColumnBits> struct tile_sums {
    static constexpr int column_bits = ColumnBits;

    alignas(16) Sum cells[1 << (RowBits + ColumnBits)];

    /* One 16 x 8 accumulator of a matrix instruction, whose corner is at `row` and `column`. */
    DEVICE void put(int row, int column, const Sum (&fragment)[4])
    {
        const int lane = threadIdx.x % team_lanes;
        /* The permutation repeats every 32 columns and 4 rows, which leaves few addresses to keep.
         */
        Sum *const top = cells + cell_of(row + lane / 4, column % 32 + lane % 4 * 2, ColumnBits) +
                         column / 32 * 32;

        *reinterpret_cast<sum_pair<Sum> *>(top) = {fragment[0], fragment[1]};
        *reinterpret_cast<sum_pair<Sum> *>(top + (8 << ColumnBits)) = {fragment[2], fragment[3]};
    }

    static DEVICE int row_of(unsigned cell)
    {
        return cell >> ColumnBits;
    }

    static DEVICE int column_of(int cell)
    {
        return cell_of(row_of(cell), cell, ColumnBits) & ((1 << ColumnBits) - 1);
    }
};

DEVICE tile tile_at(const tile_list &list, int number)
{
    const int4 fields = __ldg(reinterpret_cast<const int4 *>(list.tiles) + number);

    return {fields.x, fields.y, fields.z, fields.w};
}

/* A thread's next `Depth` entries of a tile that `Threads` threads store. */
template <int Threads, int Depth> struct cell_batch {
    static constexpr int threads = Threads, depth = Depth, stride = Threads * Depth;

    unsigned cells[Depth];

    DEVICE void load(const tile_list &list, int first, int end)
    {
        const uint16_t *start = list.cells + first;

        pin(start);
#pragma unroll
        for (int i = 0; i < Depth; i++)
            cells[i] = i * Threads < end - first ? read_once(start + i * Threads) : 0;
    }
};

/* `Threads` threads ask for the plan of these entries. */
template <int Threads>
DEVICE void prefetch_entries(const tile_list &list, int begin, int end, int thread)
{
    constexpr int line_entries = 32;

#pragma unroll 1
    for (int i = begin + thread * line_entries; i < end; i += Threads * line_entries) {
        prefetch(list.cells + i);
        if (list.positions)
            prefetch(list.positions + i);
    }
}

template <typename T>
DEVICE sum_of<T> plain_dot(const problem &problem, int64_t batch, int row, int column)
{
    const T *const a = batch_of<T>(problem.a, batch) + row * problem.a.row_stride;
    const T *const b = batch_of<T>(problem.b, batch) + column * problem.b.row_stride;
    sum_of<T> sum = {};

#pragma unroll 4
    for (int64_t l = 0; l < problem.k; l++)
        sum =
            multiply_add(conjugate_if(problem.a.conjugate, widen(a[l * problem.a.k_stride])),
                         conjugate_if(problem.b.conjugate, widen(b[l * problem.b.k_stride])), sum);
    return sum;
}

/* Returns whether all sums were finite. The entries of others are left, unless C is overwritten. */
template <typename T, typename Cells, typename View>
DEVICE bool store_sums(const output<T> &c, const tile_list &list, int first, int end, Cells next,
                       const View &view)
{
    sum_of<T> zero_or_nan = {};

#pragma unroll 1
    for (; first < end; first += Cells::stride) {
        const Cells present = next;
        int positions[Cells::depth];
        sum_of<T> sums[Cells::depth], scaled[Cells::depth] = {};
        const auto for_each_entry = [&](auto function) {
#pragma unroll
            for (int i = 0; i < Cells::depth; i++)
                function(i, first + i * Cells::threads, i * Cells::threads < end - first);
        };

        if (first + Cells::stride < end)
            next.load(list, first + Cells::stride, end);
        if (list.positions)
            for_each_entry([&](int i, int number, bool exists) {
                positions[i] = exists ? read_once(list.positions + number) : 0;
            });
        else
            for_each_entry([&](int i, int number, bool) {
                positions[i] = number + view.bias(present.cells[i]);
            });
        if (!is_zero(c.beta))
            for_each_entry([&](int i, int, bool exists) {
                if (exists)
                    scaled[i] = c.scaled(positions[i]);
            });
        for_each_entry([&](int i, int, bool) { sums[i] = view.sum(present.cells[i]); });
        for_each_entry([&](int i, int, bool exists) {
            zero_or_nan = multiply_add(sums[i], sum_of<T>{}, zero_or_nan);
            c.store_if(exists && (is_zero(c.beta) || is_finite(sums[i])), positions[i], scaled[i],
                       sums[i]);
        });
    }
    return is_zero(zero_or_nan);
}

/*
 * Updates a tile's entries, with `cells` loaded for the first. The `view` gives bias(cell), the
 * finished sum(cell), and the row(cell) and column(cell) of C. A sum that is not finite may come of
 * splitting the operands, so it is computed again from the operands themselves.
 */
template <typename T, typename Cells, typename View>
DEVICE void store_tile(const problem &problem, int64_t batch, const tile_list &list,
                       const tile &tile, int thread, const Cells &cells, const View &view)
{
    const output<T> c(problem, batch);
    bool all_finite = true;

    if (c.is_plain() && !list.positions) {
        tile_list adjacent = list;

        adjacent.positions = nullptr;
        all_finite = store_sums(c.as_plain(), adjacent, tile.begin + thread, tile.end, cells, view);
    } else {
        all_finite = store_sums(c, list, tile.begin + thread, tile.end, cells, view);
    }
#pragma unroll 1
    for (int number = tile.begin + thread; !all_finite && number < tile.end;
         number += Cells::threads) {
        const int cell = list.cells[number];
        const int position = list.positions ? list.positions[number] : number + view.bias(cell);

        if (!is_finite(view.sum(cell)))
            c.store_if(true, position, c.scaled(position),
                       plain_dot<T>(problem, batch, view.row(cell), view.column(cell)));
    }
}

#endif
