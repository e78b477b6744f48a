/*
 * The strip path: a warp multiplies 16 or 32 rows by 32 of the columns that they use, with
 * fragments loaded straight from global memory. Each row of B is loaded once for all of them.
 */
#include "cuda/mma.cuh"
#include "cuda/tile_store.cuh"
#include "gpu/launch.cuh"
#include "gpu/plain.cuh"

namespace
{

constexpr int block_strips = 4, block_threads = block_strips * team_lanes;

/* More than run at once: a warp asks for the part of the plan that one this much later will need.
 */
constexpr int later_strips = 4096;

/* Four lanes share a row, so a lane has every eighth row of A and of B. */
constexpr int row_lanes = 4, b_rows = STRIP_COLUMNS / 8;

template <typename T, int RowBits> struct strip_shared {
    tile_sums<sum_of<T>, RowBits, STRIP_COLUMN_BITS> sums;
    int biases[1 << RowBits];
};

/* For store_tile(). */
template <typename T, int RowBits> struct strip_view {
    const strip_shared<T, RowBits> &shared;
    const int32_t *columns;
    int first_row;

    DEVICE int bias(unsigned cell) const
    {
        return shared.biases[shared.sums.row_of(cell)];
    }

    DEVICE sum_of<T> sum(unsigned cell) const
    {
        return shared.sums.cells[cell];
    }

    DEVICE int row(int cell) const
    {
        return first_row + shared.sums.row_of(cell);
    }

    DEVICE int column(int cell) const
    {
        return columns[strip_column_place(shared.sums.column_of(cell))];
    }
};

template <typename Vector> DEVICE void exchange_if(bool wanted, Vector &x, Vector &y)
{
#pragma unroll
    for (int i = 0; i < Vector::count; i++) {
        const auto first = x.elements[i], second = y.elements[i];

        x.elements[i] = wanted ? second : first;
        y.elements[i] = wanted ? first : second;
    }
}

/* `Depth` vectors of each row are in flight together. */
template <typename T, int RowBits, int Depth> struct strip_product {
    using Vector = piece<T, true>;

    static constexpr int a_rows = (1 << RowBits) / 8, all_rows = a_rows + b_rows;

    const char *rows[all_rows];
    bool conjugate_b; /* and not A, whose conjugate is applied to the sums */
    accumulator<T> sums[a_rows / 2][b_rows];

    DEVICE void aim(const problem &problem, int64_t batch, int first_row, int4 listed)
    {
        const int lane = threadIdx.x % team_lanes,
                  rows_below = static_cast<int>(problem.a.rows) - 1 - first_row;
        const int columns[] = {listed.x, listed.y, listed.z, listed.w};

        conjugate_b = problem.a.conjugate != problem.b.conjugate;
#pragma unroll
        for (int i = 0; i < all_rows; i++) {
            const operand &operand = i < a_rows ? problem.a : problem.b;
            const unsigned row = i < a_rows ? first_row + min(8 * i + lane / row_lanes, rows_below)
                                            : columns[i - a_rows];
            const unsigned row_bytes = operand.row_stride * sizeof(T);

            rows[i] = reinterpret_cast<const char *>(batch_of<T>(operand, batch)) +
                      lane % row_lanes * VECTOR_BYTES + static_cast<uint64_t>(row) * row_bytes;
        }
    }

    template <int Rows> DEVICE void multiply(const Vector (&vectors)[Rows])
    {
#pragma unroll
        for (int l = 0; l < vector_factors<T>; l += 2) {
#pragma unroll
            for (int i = 0; i < a_rows; i += 2) {
                const factor<real_of<T>> a[] = {
                    factor_at(vectors[i], l), factor_at(vectors[i + 1], l),
                    factor_at(vectors[i], l + 1), factor_at(vectors[i + 1], l + 1)};

#pragma unroll
                for (int j = a_rows; j < Rows; j++)
                    sums[i / 2][j - a_rows].add(
                        conjugate_b, a, {factor_at(vectors[j], l), factor_at(vectors[j], l + 1)});
            }
        }
    }

    /* Takes the next `Count` vectors of the first `Rows` rows, or zeros if this lane has none left.
     */
    template <int Count, int Rows> DEVICE void advance(bool loads)
    {
        /*
         * The half lines of neighbouring rows would meet in the same banks, so odd rows load their
         * halves in the opposite order. Only doubles leave the time to exchange them again.
         */
        const bool exchanges = Count == 2 && sizeof(T) == sizeof(double) && threadIdx.x & row_lanes;
        Vector vectors[Count][Rows] = {};

#pragma unroll
        for (int i = 0; i < Rows; i++) {
#pragma unroll
            for (int step = 0; step < Count; step++) {
                if (loads)
                    vectors[step][i] =
                        Vector::at(rows[i] + (step ^ exchanges) * row_lanes * VECTOR_BYTES);
            }
            rows[i] += Count * row_lanes * VECTOR_BYTES;
        }
#pragma unroll
        for (int i = 0; i < Rows; i++)
            exchange_if(exchanges, vectors[0][i], vectors[Count - 1][i]);
#pragma unroll
        for (int step = 0; step < Count; step++)
            multiply(vectors[step]);
    }

    /* `is_full`: whether the strip uses more than half of its columns. */
    DEVICE void run(int row_vectors, bool is_full)
    {
        int left = row_vectors;

#pragma unroll 1
        for (; is_full && left >= Depth * row_lanes; left -= Depth * row_lanes)
            advance<Depth, all_rows>(true);
#pragma unroll 1
        for (; left >= Depth * row_lanes; left -= Depth * row_lanes)
            advance<Depth, all_rows - b_rows / 2>(true);
#pragma unroll 1
        for (; left > 0; left -= row_lanes)
            advance<1, all_rows>(static_cast<int>(threadIdx.x % row_lanes) < left);
    }

    template <typename Sums> DEVICE void put(Sums &to, bool conjugate) const
    {
#pragma unroll
        for (int i = 0; i < a_rows / 2 * b_rows; i++) {
            const accumulator<T> &from = sums[i / b_rows][i % b_rows];
            const auto total = [&](int j) { return conjugate_if(conjugate, from.total(j)); };

            to.put(i / b_rows * 16, i % b_rows * 8, {total(0), total(1), total(2), total(3)});
        }
    }
};

template <typename T, int Depth>
constexpr int resident_blocks = sizeof(T) == 2       ? (Depth == 1 ? 7 : 5)
                                : is_complex_type<T> ? 3
                                                     : 4;

template <typename T, int RowBits, int Depth, typename Form>
__global__ void BLOCK_BOUNDS(block_threads, (resident_blocks<T, Depth>))
    strips(const tile_list list, const Form form, int64_t first_batch)
{
    __shared__ strip_shared<T, RowBits> block_shared[block_strips];
    /* The exchange shows the compiler that the whole warp has the same number. */
    const int warp = from_lane(static_cast<int>(threadIdx.x / team_lanes), 0, team_lanes);
    const int number = blockIdx.x * block_strips + warp, lane = threadIdx.x % team_lanes;

    if (number >= list.count)
        return;
    if (number + later_strips < list.count && lane < 3)
        prefetch(lane == 0   ? static_cast<const void *>(list.tiles + number + later_strips)
                 : lane == 1 ? list.columns + (number + later_strips) * STRIP_COLUMNS
                             : list.biases + ((number + later_strips) << RowBits));

    const problem &problem = whole(form);
    const int64_t batch = first_batch + blockIdx.y;
    strip_shared<T, RowBits> &shared = block_shared[warp];
    const int32_t *const columns = list.columns + number * STRIP_COLUMNS;
    const int4 listed = read_once(reinterpret_cast<const int4 *>(columns) + lane / row_lanes);
    const tile tile = tile_at(list, number);
    strip_product<T, RowBits, Depth> product = {};
    cell_batch<team_lanes, 4> cells;

    product.aim(problem, batch, tile.first_row, listed);
    if (lane < 1 << RowBits)
        shared.biases[lane] = read_once(list.biases + (number << RowBits) + lane);
    cells.load(list, tile.begin + lane, tile.end);
    prefetch_entries<team_lanes>(list, tile.begin + (list.positions ? 0 : cells.stride), tile.end,
                                 lane);
    /* Columns ascend, so any but the first that is 0 only fills the strip up. */
    if (output<T>(problem, batch).multiplies)
        product.run(static_cast<int>(problem.k) / piece<T, true>::count,
                    count_lanes(listed.z != 0) > 0);
    product.put(shared.sums, problem.a.conjugate);
    __syncwarp();
    store_tile<T>(problem, batch, list, tile, lane, cells,
                  strip_view<T, RowBits>{shared, columns, tile.first_row});
}

template <typename T, int RowBits, int Depth>
sg_status launch_shape(const context *context, const problem &problem, const tile_list &list)
{
    return with_form(problem, [&](auto form) {
        return launch_batches(context, strips<T, RowBits, Depth, decltype(form)>,
                              {divide_up(list.count, block_strips), block_threads, problem.batches},
                              list, form);
    });
}

} // namespace

sg_status launch_strips(const context *context, const problem *problem, const tile_list *list)
{
    if (list->row_bits == TALL_STRIP_ROW_BITS)
        return launch_shape<double, TALL_STRIP_ROW_BITS, 1>(context, *problem, *list);
    return with_type(problem->input_type, [&](auto value) {
        using T = decltype(value);

        /* One vector is enough if there is much work for each, or if more warps make up for it. */
        if constexpr (sizeof(T) == 2) {
            const bool fills_device = list->count * problem->batches >
                                      resident_blocks<T, 2> * block_strips * context->processors;

            if (problem->k < (fills_device ? 256 : 64))
                return launch_shape<T, STRIP_ROW_BITS, 1>(context, *problem, *list);
        }
        return launch_shape < T, STRIP_ROW_BITS,
               is_complex_type<T> ? 1 : 2 > (context, *problem, *list);
    });
}
