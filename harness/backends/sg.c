/* libsg_sddmm. The build sets BACKEND_NAME, BACKEND_PLATFORM and BACKEND_TARGET. */
#include <sg_sddmm.h>
#include <sparsegauge/backend.h>

enum { INVALID = 99 };

static const sg_datatype types[] = {sg_datatype_f32,     sg_datatype_f64, sg_datatype_cf32,
                                    sg_datatype_cf64,    sg_datatype_f16, sg_datatype_bf16,
                                    (sg_datatype)INVALID};
static const sg_index_type index_types[] = {sg_index_i32, sg_index_i64, sg_index_u16,
                                            (sg_index_type)INVALID};
static const sg_index_base bases[] = {sg_index_base_zero, sg_index_base_one,
                                      (sg_index_base)INVALID};
static const sg_order orders[] = {sg_order_row, sg_order_column, (sg_order)INVALID};
static const sg_operation ops[] = {sg_operation_none, sg_operation_transpose,
                                   sg_operation_conjugate_transpose, (sg_operation)INVALID};

static sgb_status create_handle(void **handle, void *stream)
{
    const sg_status status = sg_create_handle((sg_handle *)handle, BACKEND_TARGET);
    return (sgb_status)(status ? status : sg_set_stream(*handle, stream));
}

static sgb_status destroy_handle(void *handle)
{
    return (sgb_status)sg_destroy_handle(handle);
}

static sgb_status get_version(void *handle, int major_minor_patch[3])
{
    (void)handle;
    major_minor_patch[0] = sg_version() / 10000;
    major_minor_patch[1] = sg_version() / 100 % 100;
    major_minor_patch[2] = sg_version() % 100;
    return sg_status_success;
}

static sgb_status set_pointer_mode(void *handle, bool scalars_on_device)
{
    return (sgb_status)sg_set_pointer_mode(handle, scalars_on_device ? sg_pointer_mode_device
                                                                     : sg_pointer_mode_host);
}

static sgb_status create_dense(void **descriptor, const struct sgb_dense *m)
{
    return (sgb_status)sg_create_dnmat((sg_dnmat *)descriptor, m->rows, m->cols, m->ld, m->values,
                                       types[m->type], orders[m->order]);
}

static sgb_status create_sparse(void **descriptor, const struct sgb_sparse *m)
{
    sg_spmat *out = (sg_spmat *)descriptor;
    const sg_index_type offset = index_types[m->offset_type], index = index_types[m->index_type];
    const sg_index_base base = bases[m->base];
    const sg_datatype type = types[m->type];
    switch (m->format) {
    case SGB_CSR:
    case SGB_CSC:
        return (sgb_status)(m->format == SGB_CSR ? sg_create_csr : sg_create_csc)(
            out, m->rows, m->cols, m->count, m->offsets, m->indices, m->values, offset, index, base,
            type);
    case SGB_COO:
        return (sgb_status)sg_create_coo(out, m->rows, m->cols, m->count, m->offsets, m->indices,
                                         m->values, index, base, type);
    case SGB_COO_AOS:
        return (sgb_status)sg_create_coo_aos(out, m->rows, m->cols, m->count, m->indices, m->values,
                                             index, base, type);
    case SGB_ELL:
        return (sgb_status)sg_create_ell(out, m->rows, m->cols, m->indices, m->values, m->count,
                                         index, base, type);
    case SGB_BSR:
        return (sgb_status)sg_create_bsr(out, m->rows, m->cols, m->count, orders[m->block_order],
                                         m->block, m->offsets, m->indices, m->values, offset, index,
                                         base, type);
    default:
        return (sgb_status)sg_create_bell(out, m->rows, m->cols, orders[m->block_order], m->block,
                                          m->count, m->indices, m->values, index, base, type);
    }
}

static sgb_status destroy_dense(void *descriptor)
{
    return (sgb_status)sg_destroy_dnmat(descriptor);
}

static sgb_status destroy_sparse(void *descriptor)
{
    return (sgb_status)sg_destroy_spmat(descriptor);
}

static sgb_status set_dense_batch(void *descriptor, const struct sgb_batch *batch)
{
    return (sgb_status)sg_dnmat_set_strided_batch(descriptor, batch->count, batch->values_stride);
}

static sgb_status set_sparse_batch(void *descriptor, enum sgb_format format,
                                   const struct sgb_batch *batch)
{
    (void)format;
    return (sgb_status)sg_spmat_set_strided_batch(descriptor, batch->count, batch->offsets_stride,
                                                  batch->indices_stride, batch->values_stride);
}

/* A run may compare with an older build of the library, which lacks the function. */
#pragma weak sg_last_paths

const char *sparsegauge_path(void)
{
    return sg_last_paths ? sg_last_paths() : "";
}

/* The arguments that the three stages have in common. */
#define SDDMM_ARGUMENTS(call)                                                                      \
    (call)->handle, ops[(call)->op_a], ops[(call)->op_b], (call)->alpha, (call)->a, (call)->b,     \
        (call)->beta, (call)->c, types[(call)->compute_type],                                      \
        (call)->algorithm == SGB_ALGORITHM_INVALID ? (sg_sddmm_alg)INVALID : sg_sddmm_alg_default

#define SDDMM_BUFFER_SIZE sg_sddmm_buffer_size
#define SDDMM_PREPROCESS sg_sddmm_preprocess
#define SDDMM_COMPUTE sg_sddmm
#define BACKEND_IDENTITY                                                                           \
    .name = BACKEND_NAME, .library = "sg", .platform = BACKEND_PLATFORM, .algorithms = {"default"}

#include "table.h"
