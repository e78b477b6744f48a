/*
 * The dense path, for sm_90a: whole 128 x 128 tiles through wgmma, sampled from shared memory.
 * Three roles overlap: one thread keeps a ring of slabs filled, two warpgroups multiply, and the
 * other warps store the tile before.
 */
#include <type_traits>

#include "cuda/dense_operands.cuh"
#include "cuda/hopper.cuh"
#include "cuda/tile_store.cuh"
#include "gpu/launch.cuh"

namespace
{

constexpr int stages = 4, swizzle_alignment = 1024;

/* The multipliers of f32 need so many registers that fewer threads are left to store. */
template <typename T> constexpr int block_threads = std::is_same_v<T, float> ? 512 : 640;

using dense_sums = tile_sums<float, DENSE_BITS, DENSE_BITS>;

struct alignas(8) tile_row {
    int bias;
    float scale;
};

/* The columns' scales are listed once for each of the four ways in which cells are permuted. */
struct tile_edges {
    tile_row rows[DENSE_SIDE];
    float column_scales[4 * DENSE_SIDE];
};

struct dense_shared {
    char slabs[stages][2][SLAB_BYTES];
    dense_sums sums;
    tile_edges edges[2]; /* of even and odd turns, since storers may be one tile apart */
};

constexpr int shared_bytes = sizeof(dense_shared) + swizzle_alignment;

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

/* The block's last warp is left for the thread that fills the ring. */
constexpr int multiplier_threads = 256;
template <typename T>
constexpr int storer_threads = block_threads<T> - multiplier_threads - team_lanes;

struct ring_barriers {
    phase_barrier filled[stages], emptied[stages], sums_filled, sums_emptied;
};

struct ring_place {
    int stage, parity;

    DEVICE void advance()
    {
        stage = stage + 1 == stages ? 0 : stage + 1;
        parity ^= stage == 0;
    }
};

/* A block's tiles are consecutive, and so mostly share their rows. */
struct tile_span {
    int begin, end;
};

DEVICE void produce(const dense_operands &operands, const tile_list &list, tile_span span,
                    int steps, dense_shared &shared, ring_barriers &ring)
{
    const int copy_of_a = operands.arrays[0].copies > 1 ? blockIdx.y : 0;
    const int copy_of_b = operands.arrays[1].copies > 1 ? blockIdx.y : 0;
    ring_place place = {0, 1};
    tile next = tile_at(list, span.begin);
    int row = -1, slabs_of_row = 0;

    prefetch_map(operands.maps[0]);
    prefetch_map(operands.maps[1]);
    for (int number = span.begin; number < span.end; number++) {
        const tile tile = next;

        if (number + 1 < span.end)
            next = tile_at(list, number + 1);
        if (number == span.begin)
            cudaGridDependencySynchronize();
        slabs_of_row = tile.first_row == row ? slabs_of_row : 0;
        row = tile.first_row;
        for (int step = 0; step < steps; step++, slabs_of_row++, place.advance()) {
            phase_barrier &filled = ring.filled[place.stage];
            /* If the ring turns in step with k, a stage still has its slab of the same rows of A.
             */
            const bool has_a = stages % steps == 0 && slabs_of_row >= stages;
            const int first = step * (SLAB_ROW_BYTES / sizeof(f16));

            ring.emptied[place.stage].wait(place.parity);
            filled.arrive_expecting(has_a ? SLAB_BYTES : 2 * SLAB_BYTES);
            if (!has_a)
                copy_box(shared.slabs[place.stage][0], operands.maps[0], {first, row, copy_of_a},
                         filled);
            copy_box(shared.slabs[place.stage][1], operands.maps[1],
                     {first, tile.first_column, copy_of_b}, filled);
        }
    }
}

/* Tensor cores truncate each sum, so the small cross terms of f32 are summed apart. */
template <typename T> struct dense_product {
    static constexpr bool is_split = std::is_same_v<T, float>;

    warpgroup_sums main, cross;

    DEVICE void hold()
    {
        main.hold();
        if constexpr (is_split)
            cross.hold();
    }

    template <int Units> DEVICE void add(const char (&slabs)[2][SLAB_BYTES], int warp, bool keep)
    {
        /* Descriptors count 16-byte units: an instruction takes two, and low parts start at four.
         */
        constexpr int low = 4;
        const uint64_t a = matrix_descriptor(slabs[0] + warp / 4 * (SLAB_BYTES / 2));
        const uint64_t b = matrix_descriptor(slabs[1]);

        hold();
        begin_products();
#pragma unroll
        for (int unit = 0; unit < Units; unit += 2) {
            main.add<T>(a + unit, b + unit, keep || unit > 0);
            if constexpr (is_split) {
                cross.add<T>(a + unit + low, b + unit, keep || unit > 0);
                cross.add<T>(a + unit, b + unit + low, true);
            }
        }
        finish_products();
        hold();
    }

    DEVICE float total(int fragment, int i) const
    {
        const float sum = main.fragments[fragment][i];

        return is_split ? fmaf(cross.fragments[fragment][i], 0x1p-11F, sum) : sum;
    }
};

template <typename T>
DEVICE void multiply(int tiles, int steps, bool is_short, dense_shared &shared, ring_barriers &ring)
{
    const int warp = from_lane(static_cast<int>(threadIdx.x / team_lanes), 0, team_lanes);
    ring_place place = {0, 0};
    dense_product<T> product = {};

#pragma unroll 1
    for (int number = 0, parity = 1; number < tiles; number++, parity ^= 1) {
#pragma unroll 1
        for (int step = 0; step < steps; step++, place.advance()) {
            ring.filled[place.stage].wait(place.parity);
            if (product.is_split || is_short)
                product.template add<4>(shared.slabs[place.stage], warp, step > 0);
            else
                product.template add<8>(shared.slabs[place.stage], warp, step > 0);
            ring.emptied[place.stage].arrive_warp();
        }
        ring.sums_emptied.wait(parity);
#pragma unroll
        for (int j = 0; j < DENSE_SIDE / 8; j++)
            shared.sums.put(16 * warp, 8 * j,
                            {product.total(j, 0), product.total(j, 1), product.total(j, 2),
                             product.total(j, 3)});
        ring.sums_filled.arrive_warp();
    }
}

/* For store_tile(). */
template <typename T> struct dense_view {
    const dense_sums &sums;
    const tile_edges &edges;
    const tile &corner;

    DEVICE int bias(unsigned cell) const
    {
        return edges.rows[sums.row_of(cell)].bias;
    }

    DEVICE float sum(unsigned cell) const
    {
        if constexpr (!dense_product<T>::is_split)
            return sums.cells[cell];
        return sums.cells[cell] *
               (edges.rows[sums.row_of(cell)].scale * edges.column_scales[cell % (4 * DENSE_SIDE)]);
    }

    DEVICE int row(int cell) const
    {
        return corner.first_row + sums.row_of(cell);
    }

    DEVICE int column(int cell) const
    {
        return corner.first_column + sums.column_of(cell);
    }
};

DEVICE float scale_of(const split_operand &operand, int row)
{
    return __ldcg(operand.scales + (operand.copies > 1 ? blockIdx.y * operand.rows : 0) +
                  min(row, operand.rows - 1));
}

/* What a storer loads of a tile while it stores the one before. */
template <typename T> struct tile_start {
    static constexpr bool is_scaled = dense_product<T>::is_split;

    cell_batch<storer_threads<T>, 8> cells;
    tile_row row;
    float column_scale;

    DEVICE void load_plan(const tile_list &list, int number, const tile &tile, int thread)
    {
        cells.load(list, tile.begin + thread, tile.end);
        row.bias = read_once(list.biases + number * DENSE_SIDE + thread % DENSE_SIDE);
    }

    DEVICE void load_scales(const dense_operands &operands, const tile &tile, bool exist,
                            int thread)
    {
        const bool loads = is_scaled && exist && thread < DENSE_SIDE;

        row.scale = loads ? scale_of(operands.arrays[0], tile.first_row + thread) : 0;
        column_scale = loads ? scale_of(operands.arrays[1], tile.first_column + thread) : 0;
    }

    DEVICE void put(tile_edges &edges, int thread) const
    {
        if (thread >= DENSE_SIDE)
            return;
        edges.rows[thread] = row;
        for (int way = 0; is_scaled && way < 4; way++)
            edges.column_scales[cell_of(way, thread, DENSE_BITS)] = column_scale;
    }
};

template <typename T>
DEVICE void store(const problem &problem, const dense_operands &operands, const tile_list &list,
                  tile_span span, int steps, dense_shared &shared, ring_barriers &ring)
{
    /* How far ahead the plan is asked for. A turn can be shorter than a wait for memory. */
    constexpr int later_entries = 8192, later_tiles = 4;
    const int thread = threadIdx.x - multiplier_threads, last = span.end - 1;
    const int end_of_entries = tile_at(list, last).end;
    tile tile = tile_at(list, span.begin);
    tile_start<T> present;

    present.load_plan(list, span.begin, tile, thread);
    prefetch_entries<storer_threads<T>>(list, tile.begin,
                                        min(tile.begin + later_entries, end_of_entries), thread);
    if (thread < later_tiles * team_lanes)
        prefetch(list.biases + min(span.begin + thread / team_lanes, last) * DENSE_SIDE +
                 thread % team_lanes * 4);
    cudaGridDependencySynchronize();
    present.load_scales(operands, tile, steps > 0, thread);
#pragma unroll 1
    for (int number = span.begin, parity = 0; number <= last; number++, parity ^= 1) {
        const ::tile next_tile = tile_at(list, min(number + 1, last));
        tile_start<T> next;

        present.put(shared.edges[parity], thread);
        next.load_plan(list, min(number + 1, last), next_tile, thread);
        next.load_scales(operands, next_tile, steps > 0, thread);
        prefetch_entries<storer_threads<T>>(list, tile.begin + later_entries,
                                            min(tile.end + later_entries, end_of_entries), thread);
        if (thread < team_lanes)
            prefetch(list.biases + min(number + later_tiles, last) * DENSE_SIDE + thread * 4);
        sync_part<storer_threads<T>>();
        ring.sums_filled.wait(parity);
        store_tile<T>(problem, blockIdx.y, list, tile, thread, present.cells,
                      dense_view<T>{shared.sums, shared.edges[parity], tile});
        ring.sums_emptied.arrive_warp();
        present = next;
        tile = next_tile;
    }
}

#endif

/* Empty for other architectures, which dense_open() sees from its lack of static shared memory. */
template <typename T>
__global__ void BLOCK_BOUNDS(block_threads<T>, 1)
    dense(const tile_list list, const problem problem,
          const __grid_constant__ dense_operands operands)
{
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    /* What each thread starts with, and what the multipliers take over from the others. */
    constexpr int registers = dense_product<T>::is_split ? 128 : 96;
    constexpr int moved = dense_product<T>::is_split ? 32 : 16;
    extern __shared__ char memory[];
    __shared__ ring_barriers ring;
    dense_shared &shared =
        *reinterpret_cast<dense_shared *>(memory + -shared_address(memory) % swizzle_alignment);
    const int steps = output<T>(problem, blockIdx.y).multiplies ? operands.steps : 0;
    const int share = (list.count - 1) / gridDim.x + 1, begin = blockIdx.x * share;
    const tile_span span = {begin, min(begin + share, list.count)};

    if (threadIdx.x == 0) {
        for (int stage = 0; stage < stages; stage++) {
            ring.filled[stage].start(1);
            ring.emptied[stage].start(multiplier_threads / team_lanes);
        }
        ring.sums_filled.start(multiplier_threads / team_lanes);
        ring.sums_emptied.start(storer_threads<T> / team_lanes);
        publish_barriers();
    }
    __syncthreads();
    if (threadIdx.x < multiplier_threads) {
        raise_registers<registers + moved>();
        multiply<T>(span.end - span.begin, steps, operands.is_short, shared, ring);
    } else {
        lower_registers<registers - moved>();
        if (threadIdx.x < multiplier_threads + storer_threads<T>)
            store<T>(problem, operands, list, span, steps, shared, ring);
        else if (threadIdx.x == block_threads<T> - 1)
            produce(operands, list, span, steps, shared, ring);
    }
#endif
}

auto kernel_for(sg_datatype type)
{
    return type == sg_datatype_f32   ? dense<float>
           : type == sg_datatype_f16 ? dense<f16>
                                     : dense<bf16>;
}

} // namespace

sg_status dense_open(context *context)
{
    cudaFuncAttributes attributes = {};
    cudaError_t error = cudaFuncGetAttributes(&attributes, dense<float>);

    if (error == cudaSuccess && attributes.sharedSizeBytes > 0)
        error = find_in_driver("cuTensorMapEncodeTiled", &context->encode_tensor_map);
    for (const sg_datatype type : {sg_datatype_f32, sg_datatype_f16, sg_datatype_bf16}) {
        if (error == cudaSuccess && context->encode_tensor_map)
            error = cudaFuncSetAttribute(kernel_for(type),
                                         cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
    }
    return status_of(error, sg_status_arch_mismatch, "`target`: loading the dense path");
}

sg_status launch_dense(const context *context, const problem *problem, const split_operands *split,
                       const tile_list *list)
{
    dense_operands operands = {};

    if (!describe_both(context, *problem, split, operands))
        return refuse(sg_status_internal_error, "describing A and B to the copy engine failed");

    /* Blocks may start, and read the plan, while the operands are still being split. */
    cudaLaunchAttribute early_start = {};

    early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early_start.val.programmaticStreamSerializationAllowed = 1;

    /* Batches need no more turns than these to overlap the roles, and then balance better. */
    constexpr int enough_turns = 8;
    const int64_t turns =
        max_of(share_of_batch(context, list->count, 1),
               min_of(share_of_batch(context, list->count, problem->batches), enough_turns));
    const int64_t blocks = divide_up(list->count, turns);
    const cudaLaunchConfig_t configuration = {
        dim3(static_cast<unsigned>(blocks), static_cast<unsigned>(problem->batches)),
        dim3(split ? block_threads<float> : block_threads<f16>),
        shared_bytes,
        stream_of(context),
        &early_start,
        split ? 1U : 0U};

    return status_of(cudaLaunchKernelEx(&configuration, kernel_for(problem->input_type), *list,
                                        *problem, operands),
                     sg_status_internal_error, "launching a kernel");
}
