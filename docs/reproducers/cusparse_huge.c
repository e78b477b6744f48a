/*
 * One large SDDMM on constant operands, which needs only cuSPARSE:
 *
 *     nvcc -w cusparse_huge.c -lcusparse
 *     ./a.out VALUE_BITS INDEX_BITS ROWS COLS NNZ [LDA [LDB [BLOCK]]]
 *
 * C is CSR with k = 2, or with BLOCK is BSR with k = BLOCK, and its three sizes count blocks. A is
 * stored by rows; B by columns, or by rows if it has an LDB. 0 leaves an argument out.
 * Rows of C are filled evenly from column 0 with zeros, and every entry must become positive.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cuda_runtime_api.h>
#include <cusparse.h>

enum { OPERAND_BYTE = 0x3c };

static void check(int status, const char *what)
{
    if (status != 0) {
        printf("status %d from %s\n", status, what);
        exit(1);
    }
}

static char *filled(size_t bytes, int byte)
{
    void *memory = NULL;
    check(cudaMalloc(&memory, bytes), "cudaMalloc");
    check(cudaMemset(memory, byte, bytes), "cudaMemset");
    return memory;
}

/* Element i is min(i * step, limit) for the first `period` elements, and then they repeat. */
static char *indices(int64_t count, size_t width, int64_t period, int64_t step, int64_t limit)
{
    char *host = malloc((size_t)period * width), *device = filled((size_t)count * width, 0);
    for (int64_t i = 0; i < period; i++) {
        const int64_t value = i * step < limit ? i * step : limit;
        memcpy(host + (size_t)i * width, &value, width);
    }
    check(cudaMemcpy(device, host, (size_t)period * width, cudaMemcpyDefault), "cudaMemcpy");
    for (int64_t done = period; done < count; done *= 2) {
        const int64_t more = count - done < done ? count - done : done;
        check(cudaMemcpy(device + (size_t)done * width, device, (size_t)more * width,
                         cudaMemcpyDefault),
              "cudaMemcpy");
    }
    free(host);
    return device;
}

static int64_t optional(int argc, char **argv, int i)
{
    return i < argc ? atoll(argv[i]) : 0;
}

int main(int argc, char **argv)
{
    if (argc < 6)
        return 2;
    const size_t size = (size_t)atoi(argv[1]) / 8, width = (size_t)atoi(argv[2]) / 8;
    const int64_t m = atoll(argv[3]), n = atoll(argv[4]), nnz = atoll(argv[5]);
    const int64_t ldb = optional(argc, argv, 7), block = optional(argc, argv, 8);
    const int64_t side = block ? block : 1, k = block ? block : 2, entries = nnz * side * side;
    const int64_t lda = optional(argc, argv, 6) ? optional(argc, argv, 6) : k;
    const int64_t row_length = (nnz + m - 1) / m;
    const cudaDataType type = size == 2 ? CUDA_R_16F : CUDA_R_32F;
    const cusparseIndexType_t index = width == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
    const cusparseOperation_t op = CUSPARSE_OPERATION_NON_TRANSPOSE;
    const cusparseSDDMMAlg_t alg = CUSPARSE_SDDMM_ALG_DEFAULT;
    const float alpha = 1, beta = 0;
    char *values = filled((size_t)entries * size, 0);
    char *offsets = indices(m + 1, width, m + 1, row_length, nnz);
    char *columns = indices(nnz, width, row_length, 1, n);
    char *a_values = filled((size_t)(m * side * lda) * size, OPERAND_BYTE);
    char *b_values = filled((size_t)(k * (ldb ? ldb : n * side)) * size, OPERAND_BYTE);

    cusparseHandle_t handle;
    cusparseDnMatDescr_t a, b;
    cusparseSpMatDescr_t c;
    size_t bytes = 0;
    check(cusparseCreate(&handle), "cusparseCreate");
    check(cusparseCreateDnMat(&a, m * side, k, lda, a_values, type, CUSPARSE_ORDER_ROW), "A");
    check(cusparseCreateDnMat(&b, k, n * side, ldb ? ldb : k, b_values, type,
                              ldb ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL),
          "B");
    check(block ? cusparseCreateBsr(&c, m, n, nnz, block, block, offsets, columns, values, index,
                                    index, CUSPARSE_INDEX_BASE_ZERO, type, CUSPARSE_ORDER_ROW)
                : cusparseCreateCsr(&c, m, n, nnz, offsets, columns, values, index, index,
                                    CUSPARSE_INDEX_BASE_ZERO, type),
          "C");
    check(cusparseSDDMM_bufferSize(handle, op, op, &alpha, a, b, &beta, c, CUDA_R_32F, alg, &bytes),
          "bufferSize");
    char *workspace = filled(bytes + 1, 0);
    check(cusparseSDDMM_preprocess(handle, op, op, &alpha, a, b, &beta, c, CUDA_R_32F, alg,
                                   workspace),
          "preprocess");
    check(cusparseSDDMM(handle, op, op, &alpha, a, b, &beta, c, CUDA_R_32F, alg, workspace),
          "cusparseSDDMM");
    check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");

    uint32_t first = 0, last = 0;
    check(cudaMemcpy(&first, values, size, cudaMemcpyDefault), "cudaMemcpy");
    check(cudaMemcpy(&last, values + (size_t)(entries - 1) * size, size, cudaMemcpyDefault),
          "cudaMemcpy");
    printf("the first entry is 0x%x and the last 0x%x\n", first, last);
    return !first || first != last;
}
