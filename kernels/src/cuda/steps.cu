#include "cuda/steps.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

namespace
{

void note(planning &planning, cudaError_t error)
{
    planning.status = status_of(error, sg_status_internal_error, "planning");
}

__global__ void key_by_rank(int count, const entry_list list, const int32_t *ranks,
                            const sort_arrays to)
{
    const int i = thread_number();

    if (i >= count)
        return;
    if (ranks)
        to.keys[i] = ranks[list.rows[i]];
    to.numbers[i] = i;
}

} // namespace

bool stream_is_capturing(const context *context)
{
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;

    return cudaStreamIsCapturing(stream_of(context), &capture) != cudaSuccess ||
           capture != cudaStreamCaptureStatusNone;
}

void sort_pairs(planning &planning, int count, int first_bit, uint32_t largest_key)
{
    sort_arrays &arrays = planning.sorted;
    cub::DoubleBuffer<uint32_t> keys(arrays.keys, arrays.spare_keys),
        numbers(arrays.numbers, arrays.spare_numbers);
    size_t bytes = planning.sort_space.bytes;

    if (planning.status || largest_key >> first_bit == 0)
        return;
    note(planning, cub::DeviceRadixSort::SortPairs(
                       planning.sort_space.start, bytes, keys, numbers, count, first_bit,
                       32 - __builtin_clz(largest_key), stream_of(planning.context)));
    arrays = {keys.Current(), numbers.Current(), keys.Alternate(), numbers.Alternate()};
}

void sum_prefixes(planning &planning, uint32_t *values, int count)
{
    size_t bytes = planning.sort_space.bytes;

    if (!planning.status)
        note(planning, cub::DeviceScan::InclusiveSum(planning.sort_space.start, bytes, values,
                                                     count, stream_of(planning.context)));
}

void fill(planning &planning, void *memory, uint8_t byte, size_t bytes)
{
    if (!planning.status)
        note(planning, cudaMemsetAsync(memory, byte, bytes, stream_of(planning.context)));
}

void fetch(planning &planning, void *to_host, const void *from_device, size_t bytes)
{
    if (!planning.status)
        note(planning, cudaMemcpyAsync(to_host, from_device, bytes, cudaMemcpyDeviceToHost,
                                       stream_of(planning.context)));
    if (!planning.status)
        note(planning, cudaStreamSynchronize(stream_of(planning.context)));
}

void fetch_survey(planning &planning)
{
    fetch(planning, &planning.survey, planning.on_device, sizeof(survey));
}

void order_by_row(planning &planning)
{
    const int count = planning.list.count;

    for_each(planning, key_by_rank, count, planning.list, planning.ranks, planning.sorted);
    if (planning.ranks)
        sort_pairs(planning, count, 0, planning.rows - 1);
}
