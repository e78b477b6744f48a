/*
 * The pieces of the gather kernels, which are right for any pattern. A group of lanes takes a few
 * consecutive entries, one after the other. Each lane multiplies its share of the two rows, keeping
 * A's while it repeats, and one reduction at the end leaves each entry's sum in the lane that
 * stores it.
 */
#ifndef SG_GPU_GATHER_CUH
#define SG_GPU_GATHER_CUH

#include <type_traits>

#include "gpu/launch.cuh"
#include "gpu/values.cuh"

/*
 * Lanes of a group; entries that it takes at a time; loads of each lane from one row before the
 * next entry's turn; whether those are whole vectors or single elements at any stride; and how many
 * entries' loads are in flight together.
 */
template <int Lanes, int Entries, int Loads, bool Vectors, int Ahead = 1> struct gather_shape {
    static constexpr int lanes = Lanes, entries = Entries, loads = Loads, ahead = Ahead;
    static constexpr bool vectors = Vectors;

    using Index = std::conditional_t<Vectors, unsigned, unsigned long long>;

    /* The entries that a block takes at a time, and this thread's among them. */
    static __host__ __device__ int round_entries(int threads)
    {
        return threads / Lanes * Entries;
    }

    static DEVICE int place()
    {
        return threadIdx.x / Lanes * Entries + threadIdx.x % Entries;
    }

    /* Whether this thread is the one that stores its entry. */
    static DEVICE bool stores()
    {
        return threadIdx.x % Lanes < Entries;
    }
};

/* Calls `function` with the shape that suits the problem's vector rows. */
template <typename T, typename Function>
sg_status with_shape(const problem &problem, Function function)
{
    const int64_t vectors = problem.k * sizeof(T) / VECTOR_BYTES;

    if (vectors <= 2)
        return function(gather_shape<1, 1, 2, true>{});
    if (vectors <= 4)
        return function(gather_shape<4, 4, 1, true, 4>{});
    if (vectors <= 8)
        return function(gather_shape<4, 4, 2, true, 2>{});
    if (vectors <= 16)
        return function(gather_shape < 8, sizeof(T) == 2 ? 8 : 4, 2, true, 2 > {});
    /* If few entries share a row of A, shorter turns keep more loads in flight. */
    if constexpr (std::is_same_v<T, float>) {
        if (problem.pattern.entries < 16 * problem.a.rows)
            return function(gather_shape<8, 4, 4, true>{});
    }
    if constexpr (sizeof(T) <= sizeof(float))
        return function(gather_shape<8, 8, 4, true>{});
    else
        return function(gather_shape<16, 4, 2, true, 2>{});
}

/* A lane's view of the rows of an operand, within one pass along k, which may be `Full`. */
template <typename T, typename Shape, bool Full> struct row_reader {
    using Piece = piece<T, Shape::vectors>;
    using Index = typename Shape::Index;

    /*
     * Groups whose loads take half a cache line each would meet in the same banks, so every other
     * group takes the halves in the opposite order.
     */
    static constexpr int ways =
        Full && Shape::vectors && Shape::lanes == 4 && Shape::loads > 1 ? 2 : 1;

    const char *starts[ways];
    Index row_bytes, load_bytes;

    DEVICE row_reader(const operand &operand, int64_t batch, Index first_piece)
        : row_bytes(operand.row_stride * sizeof(T))
    {
        const Index piece_bytes = sizeof(Piece) * (Shape::vectors ? 1 : operand.k_stride);

        load_bytes = Shape::lanes * piece_bytes;
#pragma unroll
        for (int i = 0; i < ways; i++) {
            starts[i] = reinterpret_cast<const char *>(batch_of<T>(operand, batch)) +
                        first_piece * piece_bytes +
                        (i ^ threadIdx.x / Shape::lanes % ways) * load_bytes;
            pin(starts[i]);
        }
        pin(row_bytes);
    }

    /* Leaves the pieces from `count` on as they are, unless all are known to be `Wanted`. */
    template <bool Wanted>
    DEVICE void read(Index row, int count, Piece (&pieces)[Shape::loads]) const
    {
#pragma unroll
        for (int i = 0; i < Shape::loads; i++) {
            const char *const address = starts[i % ways] + static_cast<uint64_t>(row) * row_bytes +
                                        i / ways * ways * uint64_t{load_bytes};

            if (Wanted)
                pieces[i] = Piece::at(address);
            else
                pieces[i].replace_if(i < count, address);
        }
    }
};

template <typename Piece, int Loads, typename Sum>
DEVICE Sum accumulate(const Piece (&a)[Loads], const Piece (&b)[Loads], bool conjugate_a, Sum sum)
{
#pragma unroll
    for (int i = 0; i < Loads; i++) {
#pragma unroll
        for (int j = 0; j < Piece::count; j++)
            sum = multiply_add(conjugate_if(conjugate_a, widen(a[i].elements[j])),
                               widen(b[i].elements[j]), sum);
    }
    return sum;
}

/* Lane l gets the group's total of sums[l % Entries]. Each exchange halves the sums a lane holds.
 */
template <int Lanes, int Entries, typename Sum> DEVICE Sum reduce_transposed(Sum (&sums)[Entries])
{
#pragma unroll
    for (int half = Entries / 2; half > 0; half /= 2) {
        const bool upper = threadIdx.x & half;

#pragma unroll
        for (int i = 0; i < half; i++) {
            const Sum low = sums[i], high = sums[i + half];

            sums[i] = (upper ? high : low) + from_partner(upper ? low : high, half);
        }
    }
#pragma unroll
    for (int mask = Entries; mask < Lanes; mask *= 2)
        sums[0] = sums[0] + from_partner(sums[0], mask);
    return sums[0];
}

/* The sums of a group's entries. Each lane knows the row and column of one. */
template <typename T, typename Shape> struct group_sums {
    using Index = typename Shape::Index;

    Index row, column;
    sum_of<T> sums[Shape::entries];

    /* One pass, in which this lane loads `count` pieces of each row from `first_piece` on: all
     * that it can if the pass is `Full`. */
    template <bool Full>
    DEVICE void add(const problem &problem, int64_t batch, Index first_piece, int count)
    {
        using Reader = row_reader<T, Shape, Full>;
        const Reader a_rows(problem.a, batch, first_piece), b_rows(problem.b, batch, first_piece);
        /* a * conj(b) is conj(conj(a) * b), so only the row that is kept needs changing. */
        const bool conjugate_a = problem.a.conjugate != problem.b.conjugate;
        typename Reader::Piece a[Shape::ahead][Shape::loads] = {},
                               b[Shape::ahead][Shape::loads] = {};
        Index kept_row = 0;

#pragma unroll
        for (int first = 0; first < Shape::entries; first += Shape::ahead) {
            bool is_new[Shape::ahead];

#pragma unroll
            for (int i = 0; i < Shape::ahead; i++) {
                const Index next_row = from_lane(row, first + i, Shape::lanes);

                is_new[i] = next_row != kept_row;
                kept_row = next_row;
                b_rows.template read<Full>(from_lane(column, first + i, Shape::lanes), count, b[i]);
                if (first + i == 0)
                    a_rows.template read<Full>(next_row, count, a[0]);
                else
                    a_rows.template read<false>(next_row, is_new[i] ? count : 0, a[i]);
            }
#pragma unroll
            for (int i = 0; i < Shape::ahead; i++) {
#pragma unroll
                for (int j = 0; j < Shape::loads; j++) {
                    if (i > 0 && is_new[i])
                        a[0][j] = a[i][j];
                }
                sums[first + i] = accumulate(a[0], b[i], conjugate_a, sums[first + i]);
            }
        }
    }
};

/* The dot product of this lane's row and column, computed together with those of its group. */
template <typename T, typename Shape>
DEVICE sum_of<T> group_dot(const problem &problem, int64_t batch, typename Shape::Index row,
                           typename Shape::Index column)
{
    using Index = typename Shape::Index;
    constexpr int pass_pieces = Shape::lanes * Shape::loads;
    const Index pieces = static_cast<Index>(problem.k) / piece<T, Shape::vectors>::count;
    const Index lane = threadIdx.x % Shape::lanes;
    group_sums<T, Shape> group = {row, column, {}};
    Index first = 0;

#pragma unroll 1
    for (; first + pass_pieces <= pieces; first += pass_pieces)
        group.template add<true>(problem, batch, first + lane, Shape::loads);
    if (first < pieces)
        group.template add<false>(
            problem, batch, first + lane,
            static_cast<int>((pieces - first + Shape::lanes - 1 - lane) / Shape::lanes));
    return conjugate_if(problem.b.conjugate, reduce_transposed<Shape::lanes>(group.sums));
}

/*
 * Updates this lane's entry if it is `wanted` and not padding. The other lanes still help their
 * group, on rows that exist.
 */
template <typename T, typename Shape, typename Index>
DEVICE void gather_entry(const problem &problem, int64_t batch, bool wanted, Index row,
                         Index column, Index position)
{
    const bool stores = wanted && column >= 0 && Shape::stores();
    sum_of<T> sum = {};

    if (count_lanes(stores) == 0)
        return;
    if (output<T>(problem, batch).multiplies)
        sum = group_dot<T, Shape>(problem, batch, row, column < 0 ? 0 : column);

    const output<T> c(problem, batch);

    if (stores)
        c.store_if(true, position, c.scaled(position), sum);
}

#endif
