#include "gpu/launch.cuh"
#include "gpu/locate.cuh"

namespace
{

constexpr int block_threads = 256, block_entries = 1024;

__global__ void write_list(const pattern pattern, const entry_list list)
{
    const int begin = blockIdx.x * block_entries, end = min(begin + block_entries, list.count);
    const entry_run run(pattern, 0, begin, end - begin);

    for (int number = begin + threadIdx.x; number < end; number += block_threads) {
        const entry entry = run.at(pattern, number - begin);

        list.rows[number] = static_cast<int32_t>(entry.row);
        list.columns[number] = static_cast<int32_t>(max_of(entry.column, -1));
        if (list.positions)
            list.positions[number] = static_cast<int32_t>(entry.position);
    }
}

} // namespace

sg_status launch_list(const context *context, const pattern *pattern, const entry_list *list)
{
    return launch(context, write_list, {divide_up(list->count, block_entries), block_threads},
                  *pattern, *list);
}
