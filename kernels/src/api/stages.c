#include <inttypes.h>
#include <stdio.h>

#include "api/call.h"
#include "api/report.h"

enum { TEXT_BYTES = 160 };

static _Thread_local unsigned last_paths;

static sg_status preprocess(const struct call *call, const struct problem *problem,
                            const struct workspace *workspace, unsigned *paths)
{
    const struct sg_handle_s *const handle = call->handle;
    struct plan plan = {.workspace = *workspace};
    const sg_status status = handle->engine->plan(&handle->context, problem, &plan);

    /* A failure may have overwritten an earlier plan in the same workspace. */
    call->c->plan = status ? (struct plan){0} : plan;
    *paths = call->c->plan.path;
    return status;
}

static sg_status compute(const struct call *call, const struct problem *problem,
                         const struct workspace *workspace, unsigned *paths)
{
    const struct sg_handle_s *const handle = call->handle;
    const struct plan *const noted = &call->c->plan;
    const struct plan unplanned = {.workspace = *workspace};
    const bool planned = workspace->start && noted->workspace.start == workspace->start;

    return handle->engine->compute(&handle->context, problem, planned ? noted : &unplanned, paths);
}

static sg_status run_stage(const struct call *call, unsigned *paths)
{
    const sg_status status = call_validate(call);

    if (status)
        return status;

    const struct problem problem = call_problem(call);
    const bool empty = problem.pattern.entries == 0;
    const size_t needed =
        empty ? 0 : call->handle->engine->workspace_bytes(&call->handle->context, &problem);

    if (call->stage == STAGE_BUFFER_SIZE) {
        *call->workspace_bytes = workspace_with_slack(needed);
        return sg_status_success;
    }
    if (empty)
        return sg_status_success;
    if (needed > 0 && !call->workspace)
        return refuse_null("workspace");

    const struct workspace workspace = workspace_at(call->workspace, needed);

    return (call->stage == STAGE_PREPROCESS ? preprocess : compute)(call, &problem, &workspace,
                                                                    paths);
}

static const char *describe_dense(char text[TEXT_BYTES], const struct sg_dnmat_s *matrix)
{
    if (!matrix || !matrix->initialized)
        return matrix ? "uninitialized" : "NULL";
    snprintf(text, TEXT_BYTES, "{%s %" PRId64 "x%" PRId64 " %s ld=%" PRId64 " batches=%" PRId64 "}",
             datatype_name(matrix->type), matrix->rows, matrix->cols,
             matrix->order == sg_order_row ? "row" : "column", matrix->ld, matrix->batches);
    return text;
}

static const char *describe_sparse(char text[TEXT_BYTES], const struct sg_spmat_s *matrix)
{
    if (!matrix || !matrix->initialized)
        return matrix ? "uninitialized" : "NULL";
    snprintf(text, TEXT_BYTES,
             "{%s %" PRId64 "x%" PRId64 " %s entries=%" PRId64 " batches=%" PRId64 "}",
             datatype_name(matrix->type), spmat_rows(matrix), spmat_cols(matrix),
             format_name(matrix->format), spmat_entries(matrix), matrix->batches);
    return text;
}

static const char *describe_paths(char text[TEXT_BYTES], const char *before, unsigned paths)
{
    int length = snprintf(text, TEXT_BYTES, "%s%s", before, paths ? "" : "none");

    for (unsigned path = 1; path <= paths; path *= 2) {
        if (paths & path)
            length += snprintf(text + length, (size_t)(TEXT_BYTES - length), "%s%s",
                               paths & (path - 1) ? "+" : "", path_name((enum path)path));
    }
    return text;
}

static const char *describe_outcome(char text[TEXT_BYTES], const struct call *call, unsigned paths)
{
    if (call->stage != STAGE_BUFFER_SIZE)
        return describe_paths(text, " paths=", paths);
    snprintf(text, TEXT_BYTES, " bytes=%zu", *call->workspace_bytes);
    return text;
}

const char *sg_last_paths(void)
{
    static _Thread_local char text[TEXT_BYTES];

    return describe_paths(text, "", last_paths);
}

static sg_status run(const char *function, const struct call *call)
{
    unsigned paths = 0;
    const sg_status status = run_stage(call, &paths);
    char a[TEXT_BYTES], b[TEXT_BYTES], c[TEXT_BYTES], outcome[TEXT_BYTES];

    if (call->stage == STAGE_COMPUTE && !status)
        last_paths = paths;
    if (!tracing())
        return status;
    return traced(status,
                  "%s(handle=%p, op_a=%d, op_b=%d, alpha=%p, a=%s, b=%s, beta=%p, c=%s, "
                  "compute_type=%d, alg=%d, workspace=%p)%s",
                  function, (void *)call->handle, (int)call->op_a, (int)call->op_b, call->alpha,
                  describe_dense(a, call->a), describe_dense(b, call->b), call->beta,
                  describe_sparse(c, call->c), (int)call->compute_type, (int)call->alg,
                  call->workspace, status ? "" : describe_outcome(outcome, call, paths));
}

sg_status sg_sddmm_buffer_size(sg_handle handle, sg_operation op_a, sg_operation op_b,
                               const void *alpha, sg_dnmat a, sg_dnmat b, const void *beta,
                               sg_spmat c, sg_datatype compute_type, sg_sddmm_alg alg,
                               size_t *workspace_bytes)
{
    struct call call = {STAGE_BUFFER_SIZE, handle, op_a, op_b, alpha, a, b, beta, c,
                        compute_type,      alg,    NULL, NULL};

    call.workspace_bytes = workspace_bytes;
    return run(__func__, &call);
}

sg_status sg_sddmm_preprocess(sg_handle handle, sg_operation op_a, sg_operation op_b,
                              const void *alpha, sg_dnmat a, sg_dnmat b, const void *beta,
                              sg_spmat c, sg_datatype compute_type, sg_sddmm_alg alg,
                              void *workspace)
{
    return run(__func__, &(struct call){STAGE_PREPROCESS, handle, op_a, op_b, alpha, a, b, beta, c,
                                        compute_type, alg, workspace, NULL});
}

sg_status sg_sddmm(sg_handle handle, sg_operation op_a, sg_operation op_b, const void *alpha,
                   sg_dnmat a, sg_dnmat b, const void *beta, sg_spmat c, sg_datatype compute_type,
                   sg_sddmm_alg alg, void *workspace)
{
    return run(__func__, &(struct call){STAGE_COMPUTE, handle, op_a, op_b, alpha, a, b, beta, c,
                                        compute_type, alg, workspace, NULL});
}
