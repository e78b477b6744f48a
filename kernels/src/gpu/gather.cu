/* The gather kernel that reads the caller's own index arrays, and so needs no plan. */
#include <math.h>

#include "gpu/gather.cuh"
#include "gpu/locate.cuh"
#include "gpu/plain.cuh"

namespace
{

constexpr int block_threads = 256, resident_blocks = 4;

template <typename T, typename Shape, typename Form, typename Pattern>
__global__ void BLOCK_BOUNDS(block_threads, resident_blocks)
    gather(const Pattern given_pattern, int block_entries, const Form form, int64_t first_batch)
{
    const problem &problem = whole(form);
    const pattern &pattern = whole(given_pattern);
    const int64_t batch = first_batch + blockIdx.y;
    const int64_t begin = static_cast<int64_t>(blockIdx.x) * block_entries;
    const int count = static_cast<int>(min_of(block_entries, pattern.entries - begin));
    const entry_run run(pattern, batch, begin, count);

#pragma unroll 1
    for (int first = 0; first < count; first += Shape::round_entries(block_threads)) {
        const int place = first + Shape::place();
        const entry entry = run.at(pattern, min(place, count - 1));

        gather_entry<T, Shape>(problem, batch, place < count, entry.row, entry.column,
                               entry.position);
    }
}

/* Longer blocks spread the cost of finding their rows, once the device is full. */
int64_t rounds_of_block(const context *context, const problem &problem, int64_t round)
{
    /* Of A. With more, blocks that run together lie too far apart to share rows of a large B. */
    constexpr double most_bytes = 24 << 10;
    constexpr int long_row_entries = 64;
    const int64_t entries = problem.pattern.entries;
    const double a_bytes =
        static_cast<double>(problem.a.rows) * problem.k * datatype_bytes(problem.input_type);
    const int64_t rounds =
        min_of(entries / long_row_entries >= problem.a.rows ? 8 : 4,
               divide_up(entries, resident_blocks * round * context->processors));

    if (a_bytes <= 2.0 * context->cache_bytes)
        return rounds;
    return static_cast<int64_t>(fmin(rounds, ceil(most_bytes / a_bytes * entries / round)));
}

template <typename T, typename Shape, typename Form, typename Pattern>
sg_status launch_shape(const context *context, const problem &problem, const Form &form,
                       const Pattern &pattern)
{
    const int64_t entries = problem.pattern.entries, round = Shape::round_entries(block_threads);
    const int64_t block_entries =
        round_up(divide_up(entries, most_blocks), rounds_of_block(context, problem, round) * round);

    return launch_batches(context, gather<T, Shape, Form, Pattern>,
                          {divide_up(entries, block_entries), block_threads, problem.batches},
                          pattern, static_cast<int>(block_entries), form);
}

template <typename T, typename Shape>
sg_status launch_whole(const context *context, const problem &problem)
{
    return launch_shape<T, Shape>(context, problem, problem, problem.pattern);
}

} // namespace

sg_status launch_gather(const context *context, const problem *problem)
{
    return with_type(problem->input_type, [&](auto value) {
        using T = decltype(value);

        return with_shape<T>(*problem, [&](auto shape) {
            using Shape = std::decay_t<decltype(shape)>;

            if (is_plain(*problem) && is_plain(problem->pattern))
                return launch_shape<T, Shape>(context, *problem, plain_form(*problem),
                                              plain_form(problem->pattern));
            return launch_whole<T, Shape>(context, *problem);
        });
    });
}

sg_status launch_gather_strided(const context *context, const problem *problem)
{
    return with_type(problem->input_type, [&](auto value) {
        using T = decltype(value);

        if (problem->k <= 8)
            return launch_whole<T, gather_shape<1, 1, 2, false>>(context, *problem);
        return launch_whole<T, gather_shape<16, 4, 2, false>>(context, *problem);
    });
}
