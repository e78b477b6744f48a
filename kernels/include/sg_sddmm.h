/*
 * libsg_sddmm: sampled dense-dense matrix multiplication on the host and on GPUs.
 *
 *     C(i,j) <- alpha * (op(A) op(B))(i,j) + beta * C(i,j)    for each stored entry of C
 *
 * C is sparse and m x n, op(A) is dense and m x k, op(B) is dense and k x n. Descriptors borrow
 * their arrays, which live in the memory of the handle's target and need only the alignment of
 * their elements. A refused call changes nothing but the message of sg_last_error().
 */
#ifndef SG_SDDMM_H
#define SG_SDDMM_H

#include <stddef.h>
#include <stdint.h>

#define SG_VERSION_MAJOR 0
#define SG_VERSION_MINOR 1
#define SG_VERSION_PATCH 0

#define SG_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Where an enumeration has a counterpart in rocSPARSE, it has the same numbers. */

typedef enum sg_status {
    sg_status_success = 0,
    sg_status_invalid_handle = 1,
    sg_status_not_implemented = 2,
    sg_status_invalid_pointer = 3,
    sg_status_invalid_size = 4,
    sg_status_memory_error = 5,
    sg_status_internal_error = 6,
    sg_status_invalid_value = 7,
    sg_status_arch_mismatch = 8,
    sg_status_not_initialized = 10,
} sg_status;

typedef enum sg_target {
    sg_target_host = 0,
    sg_target_gpu = 1,
} sg_target;

/* Where alpha and beta live. To a host handle both modes mean host memory. */
typedef enum sg_pointer_mode {
    sg_pointer_mode_host = 0,
    sg_pointer_mode_device = 1,
} sg_pointer_mode;

typedef enum sg_operation {
    sg_operation_none = 111,
    sg_operation_transpose = 112,
    sg_operation_conjugate_transpose = 113,
} sg_operation;

/* Of a dense matrix, or of the values inside a block. */
typedef enum sg_order {
    sg_order_row = 0,
    sg_order_column = 1,
} sg_order;

typedef enum sg_index_type {
    sg_index_u16 = 1, /* Accepted by the constructors, refused by the stages. */
    sg_index_i32 = 2,
    sg_index_i64 = 3,
} sg_index_type;

typedef enum sg_index_base {
    sg_index_base_zero = 0,
    sg_index_base_one = 1,
} sg_index_base;

/*
 * A, B, C and the compute type are all f32, all f64, all cf32 or all cf64; or A and B are both f16
 * or both bf16, the compute type is f32, and C is f32 or has the type of A.
 */
typedef enum sg_datatype {
    sg_datatype_f16 = 150,
    sg_datatype_f32 = 151,
    sg_datatype_f64 = 152,
    sg_datatype_cf32 = 154,
    sg_datatype_cf64 = 155,
    sg_datatype_bf16 = 168,
} sg_datatype;

typedef enum sg_sddmm_alg {
    sg_sddmm_alg_default = 0,
} sg_sddmm_alg;

typedef struct sg_handle_s *sg_handle;
typedef struct sg_dnmat_s *sg_dnmat;
typedef struct sg_spmat_s *sg_spmat;

/* ---- Library ---- */

/* major * 10000 + minor * 100 + patch, of the library that is loaded. */
SG_API int sg_version(void);

/* The enumerator's own name, such as "sg_status_success"; "unknown" for any other number. */
SG_API const char *sg_status_name(sg_status status);

/* Why the calling thread's latest refused call was refused; "" if there was none. */
SG_API const char *sg_last_error(void);

/* The kernels that the calling thread's latest sg_sddmm() chose, such as "pack+list", or "none". */
SG_API const char *sg_last_paths(void);

/* ---- Handles: one thread at a time may use each ---- */

/*
 * A GPU handle belongs to the device that is current now, which must be current in its calls too.
 * not_implemented: the library was built without GPU support. not_initialized: there is no usable
 * driver or device. arch_mismatch: the library holds no code for this device.
 */
SG_API sg_status sg_create_handle(sg_handle *handle, sg_target target);
SG_API sg_status sg_destroy_handle(sg_handle handle);

/* `stream` is a cudaStream_t; NULL, the default, is the default stream. The host ignores it. */
SG_API sg_status sg_set_stream(sg_handle handle, void *stream);
SG_API sg_status sg_get_stream(sg_handle handle, void **stream);
SG_API sg_status sg_set_pointer_mode(sg_handle handle, sg_pointer_mode mode);
SG_API sg_status sg_get_pointer_mode(sg_handle handle, sg_pointer_mode *mode);

/* ---- Dense matrices ---- */

/* `ld` is at least `cols` in row order and at least `rows` in column order. */
SG_API sg_status sg_create_dnmat(sg_dnmat *descr, int64_t rows, int64_t cols, int64_t ld,
                                 const void *values, sg_datatype type, sg_order order);

/* Describes nothing. It can be destroyed; every other use gives not_initialized. */
SG_API sg_status sg_create_uninitialized_dnmat(sg_dnmat *descr);

SG_API sg_status sg_destroy_dnmat(sg_dnmat descr);
SG_API sg_status sg_dnmat_set_values(sg_dnmat descr, const void *values);

/* `stride` counts elements. With a count of 1 or a stride of 0, all batches share the matrix. */
SG_API sg_status sg_dnmat_set_strided_batch(sg_dnmat descr, int64_t count, int64_t stride);

/* ---- Sparse matrices: indices may be unsorted and may repeat, but must be in range ---- */

SG_API sg_status sg_create_csr(sg_spmat *descr, int64_t rows, int64_t cols, int64_t nnz,
                               const void *row_offsets, const void *col_indices, void *values,
                               sg_index_type offset_type, sg_index_type index_type,
                               sg_index_base base, sg_datatype type);

SG_API sg_status sg_create_csc(sg_spmat *descr, int64_t rows, int64_t cols, int64_t nnz,
                               const void *col_offsets, const void *row_indices, void *values,
                               sg_index_type offset_type, sg_index_type index_type,
                               sg_index_base base, sg_datatype type);

SG_API sg_status sg_create_coo(sg_spmat *descr, int64_t rows, int64_t cols, int64_t nnz,
                               const void *row_indices, const void *col_indices, void *values,
                               sg_index_type index_type, sg_index_base base, sg_datatype type);

/* `indices` holds nnz pairs of row and column. */
SG_API sg_status sg_create_coo_aos(sg_spmat *descr, int64_t rows, int64_t cols, int64_t nnz,
                                   const void *indices, void *values, sg_index_type index_type,
                                   sg_index_base base, sg_datatype type);

/*
 * Slot s of row i is at s * rows + i. A slot whose index minus the base is negative is padding, and
 * its value is neither read nor written.
 */
SG_API sg_status sg_create_ell(sg_spmat *descr, int64_t rows, int64_t cols, const void *col_indices,
                               void *values, int64_t width, sg_index_type index_type,
                               sg_index_base base, sg_datatype type);

/* Sizes, offsets and indices count square blocks of block_dim x block_dim values. */
SG_API sg_status sg_create_bsr(sg_spmat *descr, int64_t block_rows, int64_t block_cols,
                               int64_t block_count, sg_order block_order, int64_t block_dim,
                               const void *row_offsets, const void *col_indices, void *values,
                               sg_index_type offset_type, sg_index_type index_type,
                               sg_index_base base, sg_datatype type);

/* Blocked ELL, with sizes in values. The stages refuse it with not_implemented. */
SG_API sg_status sg_create_bell(sg_spmat *descr, int64_t rows, int64_t cols, sg_order block_order,
                                int64_t block_dim, int64_t ell_cols, const void *col_indices,
                                void *values, sg_index_type index_type, sg_index_base base,
                                sg_datatype type);

/* Describes nothing. It can be destroyed; every other use gives not_initialized. */
SG_API sg_status sg_create_uninitialized_spmat(sg_spmat *descr);

SG_API sg_status sg_destroy_spmat(sg_spmat descr);

/* Keeps the plan of sg_sddmm_preprocess(). */
SG_API sg_status sg_spmat_set_values(sg_spmat descr, void *values);

/*
 * Replaces all arrays and drops the plan. `offsets` is the row indices for COO, and is ignored for
 * the formats that have one index array (COO-AoS, ELL, Blocked ELL).
 */
SG_API sg_status sg_spmat_set_pointers(sg_spmat descr, const void *offsets, const void *indices,
                                       void *values);

/*
 * Makes C a batch of `count` matrices of equal sizes, and drops the plan. Each stride counts
 * elements of its own array, named as in sg_spmat_set_pointers(); a COO-AoS pair is two elements.
 * An offsets or indices stride of 0 shares that array. Any other stride that makes batches overlap,
 * and so a values stride of 0, is invalid_value.
 */
SG_API sg_status sg_spmat_set_strided_batch(sg_spmat descr, int64_t count, int64_t offsets_stride,
                                            int64_t indices_stride, int64_t values_stride);

/*
 * ---- SDDMM ----
 *
 * alpha and beta have the compute type. beta = 0 never reads C; alpha = 0 or k = 0 never reads A or
 * B. C sets the batch count, and A and B are each shared or have the same count.
 *
 * The workspace may have any alignment and contents, and may be NULL when its size is 0. Calls that
 * may overlap in time need separate workspaces.
 */

SG_API sg_status sg_sddmm_buffer_size(sg_handle handle, sg_operation op_a, sg_operation op_b,
                                      const void *alpha, sg_dnmat a, sg_dnmat b, const void *beta,
                                      sg_spmat c, sg_datatype compute_type, sg_sddmm_alg alg,
                                      size_t *workspace_bytes);

/*
 * Optional. Writes a plan of C's pattern into the workspace, and notes that in `c`. Later calls of
 * sg_sddmm() with this `c` and this workspace use the plan, so between them the pattern and the
 * workspace must be left as they are. A, B, the scalars and C's values may change. With other
 * shapes, strides or types of A and B the plan stays right, but may be slow: it was chosen for the
 * first, and uses no more workspace than they needed. On a GPU it may wait for the stream.
 */
SG_API sg_status sg_sddmm_preprocess(sg_handle handle, sg_operation op_a, sg_operation op_b,
                                     const void *alpha, sg_dnmat a, sg_dnmat b, const void *beta,
                                     sg_spmat c, sg_datatype compute_type, sg_sddmm_alg alg,
                                     void *workspace);

/*
 * On a GPU it is asynchronous on the handle's stream and can be captured in a graph. It allocates
 * nothing, and the same call gives the same bits each time.
 */
SG_API sg_status sg_sddmm(sg_handle handle, sg_operation op_a, sg_operation op_b, const void *alpha,
                          sg_dnmat a, sg_dnmat b, const void *beta, sg_spmat c,
                          sg_datatype compute_type, sg_sddmm_alg alg, void *workspace);

#ifdef __cplusplus
}
#endif

#endif
