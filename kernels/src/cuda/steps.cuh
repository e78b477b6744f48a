/* The steps that planning is made of. Each does nothing once planning has failed. */
#ifndef SG_CUDA_STEPS_CUH
#define SG_CUDA_STEPS_CUH

#include "cuda/survey.h"
#include "gpu/launch.cuh"

constexpr int step_threads = 256;

/* Sorts the first `count` pairs, stably, by the keys' bits from `first_bit` up to `largest_key`'s.
 */
void sort_pairs(planning &planning, int count, int first_bit, uint32_t largest_key);

/* Replaces each value by the sum of it and those before it. */
void sum_prefixes(planning &planning, uint32_t *values, int count);

void fill(planning &planning, void *memory, uint8_t byte, size_t bytes);

/* Both wait for the stream. */
void fetch(planning &planning, void *to_host, const void *from_device, size_t bytes);
void fetch_survey(planning &planning);

/* Lists all entries in `sorted`: by the ranks of their rows if there are any, or as they come. */
void order_by_row(planning &planning);

/* For kernels with one thread for each i below `count`, their first parameter. */
template <typename Kernel, typename... Arguments>
void for_each(planning &planning, Kernel kernel, int count, Arguments... arguments)
{
    if (!planning.status)
        planning.status =
            launch(planning.context, kernel, {divide_up(count, step_threads), step_threads}, count,
                   arguments...);
}

DEVICE int thread_number()
{
    return blockIdx.x * step_threads + threadIdx.x;
}

DEVICE int rank_of(const int32_t *ranks, int row)
{
    return ranks ? ranks[row] : row;
}

#endif
