/*
 * Copies A and B of f32 into the form that the dense path multiplies.
 *
 * Each row is scaled by a power of two that brings its largest element just under 2^15. An element
 * then becomes two f16, high + low / 2^11, which err by at most two roundings. A row in which this
 * fails, because it spans over 2^27, is extreme or is not finite, gets NaN for its scale, and its
 * entries are computed from the operands themselves.
 *
 * Each SLAB_ROW_BYTES of a copy's row hold 32 high parts and then their 32 low parts.
 */
#include "cuda/tiles.h"
#include "gpu/launch.cuh"
#include "gpu/values.cuh"

namespace
{

constexpr int block_threads = 256, unit_elements = 8;

struct unit {
    float values[unit_elements];
};

struct unit_reader {
    using Vector = piece<float, true>;

    const float *row;
    int64_t stride;
    int length; /* 0 for a row that only fills the last block */

    DEVICE unit read(int number) const
    {
        const int first = number * unit_elements;
        const float *const start = row + first * stride;
        unit unit = {};

        if (stride == 1 && first + unit_elements <= length &&
            reinterpret_cast<uintptr_t>(row) % VECTOR_BYTES == 0) {
#pragma unroll
            for (int i = 0; i < unit_elements; i += Vector::count) {
                const Vector vector = Vector::at(reinterpret_cast<const char *>(start + i));

#pragma unroll
                for (int j = 0; j < Vector::count; j++)
                    unit.values[i + j] = vector.elements[j];
            }
            return unit;
        }
#pragma unroll
        for (int i = 0; i < unit_elements; i++) {
            if (first + i < length)
                unit.values[i] = start[i * stride];
        }
        return unit;
    }
};

/* Of a row's magnitudes, as bits, which order them and put NaN on top. */
struct extremes {
    unsigned largest, below_smallest; /* zeros wrap round, and so do not count */

    DEVICE void note(const unit &unit)
    {
#pragma unroll
        for (const float value : unit.values) {
            largest = max(largest, __float_as_uint(value) & 0x7fffffff);
            below_smallest = min(below_smallest, (__float_as_uint(value) & 0x7fffffff) - 1);
        }
    }

    /* The power of two that undoes the scaling. The product of any two is an f32. */
    DEVICE float scale() const
    {
        const int top = static_cast<int>(largest >> 23),
                  bottom = static_cast<int>((below_smallest + 1) >> 23);

        if (largest == 0)
            return 1;
        return abs(top - 127) <= 60 && top - bottom <= 27 ? __int_as_float((top - 14) << 23) : NAN;
    }
};

constexpr int step_units = SLAB_ROW_BYTES / sizeof(unit);

DEVICE void write_unit(char *row, int number, const unit &unit, float factor)
{
    uint4 *const high_parts =
        reinterpret_cast<uint4 *>(row) + number / step_units * step_units + number;
    __half2 parts[2][unit_elements / 2];
    uint4 bits[2];

#pragma unroll
    for (int i = 0; i < unit_elements / 2; i++) {
        const float x = unit.values[2 * i] * factor, y = unit.values[2 * i + 1] * factor;
        const __half2 high = __floats2half2_rn(x, y);

        parts[0][i] = high;
        parts[1][i] = __floats2half2_rn((x - __low2float(high)) * 0x1p11F,
                                        (y - __high2float(high)) * 0x1p11F);
    }
    memcpy(bits, parts, sizeof bits);
    high_parts[0] = bits[0];
    high_parts[step_units] = bits[1];
}

DEVICE void split_rows(const operand &from, const split_operand &to, int k, int steps, int first,
                       int share_bits)
{
    __shared__ extremes found[block_threads];
    const int row_threads = 1 << share_bits, block_rows = block_threads >> share_bits;
    /* Neighbouring lanes read neighbouring memory. */
    const int place =
        from.k_stride == 1 ? threadIdx.x >> share_bits : threadIdx.x & (block_rows - 1);
    const int share = from.k_stride == 1 ? threadIdx.x & (row_threads - 1)
                                         : (threadIdx.x << share_bits) / block_threads;
    const int copy = (first + place) / to.rows, row = (first + place) % to.rows;
    const unit_reader reader = {batch_of<float>(from, copy) + row * from.row_stride, from.k_stride,
                                copy < to.copies ? k : 0};
    const int units = steps * step_units;
    /* Most rows are read once, and wait in registers for their scale. */
    const unit kept[] = {reader.read(share), reader.read(share + row_threads)};
    extremes seen = {0, ~0U};

    seen.note(kept[0]);
    seen.note(kept[1]);
#pragma unroll 2
    for (int number = share + 2 * row_threads; number < units; number += row_threads)
        seen.note(reader.read(number));
    found[share * block_rows + place] = seen;
    __syncthreads();
    if (copy >= to.copies)
        return;
    for (int i = place; i < block_threads; i += block_rows)
        seen = {max(seen.largest, found[i].largest),
                min(seen.below_smallest, found[i].below_smallest)};

    const float scale = seen.scale(), factor = __frcp_rn(scale);
    char *const values = to.values + static_cast<int64_t>(first + place) * steps * SLAB_ROW_BYTES;

    if (share == 0)
        to.scales[first + place] = scale;
#pragma unroll
    for (int i = 0; i < 2; i++) {
        if (share + i * row_threads < units)
            write_unit(values, share + i * row_threads, kept[i], factor);
    }
#pragma unroll 1
    for (int number = share + 2 * row_threads; number < units; number += row_threads)
        write_unit(values, number, reader.read(number), factor);
}

__host__ __device__ int blocks_of(const split_operand &operand, int share_bits)
{
    return (operand.copies * operand.rows - 1) / (block_threads >> share_bits) + 1;
}

__global__ void __launch_bounds__(block_threads)
    split(const problem problem, const split_operands to, int share_bits)
{
    const int blocks_of_a = blocks_of(to.a, share_bits);
    const bool of_a = static_cast<int>(blockIdx.x) < blocks_of_a;
    const operand from = of_a ? problem.a : problem.b;
    const split_operand target = of_a ? to.a : to.b;

#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    if (output<float>(problem, 0).multiplies)
        split_rows(from, target, static_cast<int>(problem.k), to.steps,
                   (blockIdx.x - (of_a ? 0 : blocks_of_a)) * (block_threads >> share_bits),
                   share_bits);
}

} // namespace

sg_status launch_split(const context *context, const problem *problem, const split_operands *to)
{
    const bool contiguous = problem->a.k_stride == 1 && problem->b.k_stride == 1;
    /* 2^share_bits threads share a row. If k is strided, a warp's loads go across rows instead. */
    const int share_bits = problem->k <= 32 ? 2 : problem->k <= 128 || !contiguous ? 3 : 4;

    return launch(context, split,
                  {blocks_of(to->a, share_bits) + blocks_of(to->b, share_bits), block_threads},
                  *problem, *to, share_bits);
}
