/* The host's description of the dense path's operands to the copy engine. */
#ifndef SG_CUDA_DENSE_OPERANDS_CUH
#define SG_CUDA_DENSE_OPERANDS_CUH

#include <cudaTypedefs.h>

#include "cuda/tiles.h"
#include "gpu/values.cuh"

namespace
{

/* A and B as the copy engine sees them: 16-bit elements by k, row and copy. */
struct dense_operands {
    CUtensorMap maps[2];
    split_operand arrays[2];
    int steps;
    bool is_short; /* the second half of each slab is zeros */
};

/* The library is not linked to the driver, so that it also loads where there is none. */
cudaError_t find_in_driver(const char *name, void **function)
{
#if CUDART_VERSION >= 13000
    return cudaGetDriverEntryPointByVersion(name, function, 12000, cudaEnableDefault);
#else
    return cudaGetDriverEntryPoint(name, function, cudaEnableDefault);
#endif
}

/* `rows` has the strides of 16-bit elements. */
bool describe(const context *context, const operand &rows, int64_t length, int64_t copies,
              CUtensorMap &map)
{
    const auto encode =
        reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(context->encode_tensor_map);
    const cuuint64_t sizes[] = {static_cast<cuuint64_t>(length), static_cast<cuuint64_t>(rows.rows),
                                static_cast<cuuint64_t>(copies)};
    const cuuint64_t stride_bytes[] = {rows.row_stride * sizeof(f16),
                                       (copies > 1 ? rows.batch_stride : rows.row_stride) *
                                           sizeof(f16)};
    const cuuint32_t box[] = {SLAB_ROW_BYTES / sizeof(f16), DENSE_SIDE, 1}, steps[] = {1, 1, 1};

    return encode(&map, CU_TENSOR_MAP_DATA_TYPE_UINT16, 3, const_cast<void *>(rows.values), sizes,
                  stride_bytes, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                  CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
                  CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) == CUDA_SUCCESS;
}

bool describe_both(const context *context, const problem &problem, const split_operands *split,
                   dense_operands &operands)
{
    constexpr int slab_length = SLAB_ROW_BYTES / sizeof(f16);
    const int64_t length = split ? split->steps * slab_length : problem.k;

    operands.steps = static_cast<int>(divide_up(length, slab_length));
    operands.is_short = length <= slab_length / 2;
    for (int i = 0; i < 2; i++) {
        operand rows = i == 0 ? problem.a : problem.b;
        split_operand &arrays = operands.arrays[i];

        arrays.copies = static_cast<int32_t>(operand_copies(&rows, problem.batches));
        if (split) {
            arrays = i == 0 ? split->a : split->b;
            rows = {arrays.values, rows.rows, length, 1, rows.rows * length, false};
        }
        if (!describe(context, rows, length, arrays.copies, operands.maps[i]))
            return false;
    }
    return true;
}

} // namespace

#endif
