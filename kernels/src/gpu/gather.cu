/* The gather kernel that reads the caller's own index arrays, and so needs no plan. */
#include <math.h>

#include "gpu/gather.cuh"
#include "gpu/locate.cuh"

namespace
{

constexpr int block_threads = 256, resident_blocks = 4, most_rounds = 8;

/* Of A, for each block. With more, blocks that run together lie too far apart to share rows of B.
 */
constexpr double most_block_bytes = 24 << 10;

template <typename T, typename Shape>
__global__ void BLOCK_BOUNDS(block_threads, resident_blocks)
    gather(const problem problem, int block_entries, int64_t first_batch)
{
    const int64_t batch = first_batch + blockIdx.y;
    const int64_t begin = static_cast<int64_t>(blockIdx.x) * block_entries;
    const int count = static_cast<int>(min_of(block_entries, problem.pattern.entries - begin));
    const entry_run<block_threads> run(problem.pattern, batch, begin, count);

#pragma unroll 1
    for (int first = 0; first < count; first += Shape::round_entries(block_threads)) {
        const int place = first + Shape::place();
        const entry entry = run.at(problem.pattern, min(place, count - 1));

        gather_entry<T, Shape>(problem, batch, place < count, entry.row, entry.column,
                               entry.position);
    }
}

template <typename T, typename Shape>
sg_status launch_shape(const context *context, const problem &problem)
{
    const int64_t entries = problem.pattern.entries, round = Shape::round_entries(block_threads);
    const double round_bytes =
        static_cast<double>(round * problem.k * sizeof(T)) * problem.a.rows / entries;
    /* Longer blocks spread the cost of finding their rows, once the device is full. */
    const int64_t rounds =
        min_of(static_cast<int64_t>(fmin(most_rounds, ceil(most_block_bytes / (round_bytes + 1)))),
               divide_up(entries, resident_blocks * round * context->processors));
    const int64_t block_entries = round_up(divide_up(entries, most_blocks), rounds * round);

    return launch_batches(context, gather<T, Shape>,
                          {divide_up(entries, block_entries), block_threads, problem.batches},
                          problem, static_cast<int>(block_entries));
}

} // namespace

sg_status launch_gather(const context *context, const problem *problem)
{
    return with_type(problem->input_type, [&](auto value) {
        using T = decltype(value);

        return with_shape<T>(*problem, [&](auto shape) {
            return launch_shape<T, decltype(shape)>(context, *problem);
        });
    });
}

sg_status launch_gather_strided(const context *context, const problem *problem)
{
    return with_type(problem->input_type, [&](auto value) {
        using T = decltype(value);

        if (problem->k <= 8)
            return launch_shape<T, gather_shape<1, 1, 2, false>>(context, *problem);
        return launch_shape<T, gather_shape<16, 4, 2, false>>(context, *problem);
    });
}
