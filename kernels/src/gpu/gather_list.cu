/* The gather kernel that follows a plan's list of entries. */
#include "gpu/gather.cuh"
#include "gpu/plain.cuh"

namespace
{

constexpr int small_block = 128, large_block = 1024;

template <typename T, typename Shape, typename Form>
__global__ void BLOCK_BOUNDS(large_block, 1)
    gather_list(const entry_list list, int block_entries, const Form form, int64_t first_batch)
{
    const problem &problem = whole(form);
    const int begin = blockIdx.x * block_entries, end = min(begin + block_entries, list.count);
    const int round = Shape::round_entries(blockDim.x);

#pragma unroll 1
    for (int first = begin; first < end; first += round) {
        const int number = min(first + Shape::place(), end - 1);
        const int row = read_once(list.rows + number), column = read_once(list.columns + number);
        const int position = list.positions ? read_once(list.positions + number) : number;

        if (number + round < end) {
            prefetch(list.rows + number + round);
            prefetch(list.columns + number + round);
        }
        gather_entry<T, Shape>(problem, first_batch + blockIdx.y, first + Shape::place() < end, row,
                               column, position);
    }
}

/* Further rounds pay with short rows, since their part of the list is fetched during the first. */
template <typename Shape> int64_t small_block_entries(int64_t share)
{
    constexpr int round_vectors = Shape::lanes * Shape::loads;
    constexpr int64_t most_entries = round_vectors <= 8 ? 512 : round_vectors <= 16 ? 256 : 0;
    const int64_t wanted = share > 3 * MOST_RUN_ENTRIES ? most_entries
                           : share > MOST_RUN_ENTRIES   ? most_entries / 2
                                                        : 0;

    return round_up(max_of(wanted, 1), Shape::round_entries(small_block));
}

template <typename T, typename Shape, typename Form>
sg_status launch_shape(const context *context, const Form &form, int64_t batches,
                       const entry_list &list)
{
    const int64_t share = share_of_batch(context, list.count, batches);
    const int64_t waves = divide_up(share, MOST_RUN_ENTRIES);
    const bool large = list.in_long_runs;
    const int64_t block_entries =
        large ? round_up(divide_up(share, waves), team_lanes)
              : round_up(divide_up(list.count, most_blocks), small_block_entries<Shape>(share));

    return launch_batches(
        context, gather_list<T, Shape, Form>,
        {divide_up(list.count, block_entries), large ? large_block : small_block, batches}, list,
        static_cast<int>(block_entries), form);
}

} // namespace

sg_status launch_gather_list(const context *context, const problem *problem, const entry_list *list)
{
    return with_type(problem->input_type, [&](auto value) {
        using T = decltype(value);

        if (problem->k * sizeof(T) < VECTOR_BYTES)
            return launch_shape<T, gather_shape<1, 1, 1, false>>(context, *problem,
                                                                 problem->batches, *list);
        return with_shape<T>(*problem, [&](auto shape) {
            using Shape = std::decay_t<decltype(shape)>;

            return with_form(*problem, [&](const auto &form) {
                return launch_shape<T, Shape>(context, form, problem->batches, *list);
            });
        });
    });
}
