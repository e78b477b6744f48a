/* Batches that each have their own indices mostly repeat one pattern, and can share a plan. */
#include "cuda/steps.cuh"

namespace
{

__global__ void compare_batches(int count, const index_array array, int64_t batches,
                                int32_t *differs)
{
    const int i = thread_number();
    bool same = true;

    for (int64_t batch = 1; i < count && batch < batches; batch++)
        same &= index_at(&array, batch, i) == index_at(&array, 0, i);
    if (!same)
        *differs = 1;
}

} // namespace

sg_status find_copies(const context *context, const problem *problem, void *scratch_word,
                      bool *are_copies)
{
    const pattern &pattern = problem->pattern;
    const int64_t blocks = block_of_entry(&pattern, pattern.entries);
    const struct {
        const index_array &array;
        int64_t count;
    } arrays[] = {{pattern.columns, blocks},
                  {pattern.rows, pattern.kind == PATTERN_COMPRESSED ? pattern.row_count : blocks}};
    planning planning = {};
    int32_t differs = 1;

    *are_copies = false;
    if (stream_is_capturing(context))
        return sg_status_success;
    planning.context = context;
    fill(planning, scratch_word, 0, sizeof differs);
    for (const auto &each : arrays) {
        if (each.array.batch_stride)
            for_each(planning, compare_batches, static_cast<int>(each.count), each.array,
                     problem->batches, static_cast<int32_t *>(scratch_word));
    }
    fetch(planning, &differs, scratch_word, sizeof differs);
    *are_copies = !differs;
    return planning.status;
}
