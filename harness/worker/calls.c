#include "harness/worker/calls.h"

#include <string.h>

#include "core/memory.h"

/* No machine has this much, so a larger size is an overflow and not a need. */
static const size_t most_workspace_bytes = (size_t)1 << 50;

struct calls calls_new(struct placement *placement, struct library *library, int algorithm,
                       struct observation *seen)
{
    struct calls calls = {placement->bench, library, placement, seen,
                          .arguments = problem_arguments(placement->problem, placement->addresses)};
    calls.arguments.call.handle = library->handle;
    calls.arguments.call.algorithm = algorithm;
    if (placement->problem->c.scalars == SCALARS_HOST) {
        struct sgb_call *call = &calls.arguments.call;
        const size_t bytes = placement->problem->regions[ARRAY_ALPHA].bytes;
        call->alpha = memcpy(library->scalars[0], call->alpha, bytes);
        call->beta = memcpy(library->scalars[1], call->beta, bytes);
    }
    return calls;
}

static void *unless_withheld(const struct calls *calls, enum withheld argument, const void *pointer)
{
    return calls->arguments.withheld & argument ? NULL : (void *)pointer;
}

static struct sgb_call call_as_passed(const struct calls *calls)
{
    struct sgb_call call = calls->arguments.call;
    call.handle = unless_withheld(calls, WITHHELD_HANDLE, call.handle);
    call.a = unless_withheld(calls, WITHHELD_A, call.a);
    call.b = unless_withheld(calls, WITHHELD_B, call.b);
    call.c = unless_withheld(calls, WITHHELD_C, call.c);
    call.alpha = unless_withheld(calls, WITHHELD_ALPHA, call.alpha);
    call.beta = unless_withheld(calls, WITHHELD_BETA, call.beta);
    return call;
}

/* Only the call under test lacks its output, and not the constructors that come before it. */
static void *output_of(const struct calls *calls, enum stage stage, void *output)
{
    return calls->placement->problem->c.call == stage
               ? unless_withheld(calls, WITHHELD_OUTPUT, output)
               : output;
}

static sgb_status create_spare_handle(const struct calls *calls)
{
    const struct sgb_backend *hooks = calls->library->hooks;
    void *spare = NULL;
    const sgb_status status = hooks->create_handle(output_of(calls, STAGE_CREATE_HANDLE, &spare),
                                                   calls->bench->info.stream);
    return status || !spare ? status : hooks->destroy_handle(spare);
}

static sgb_status create_dense(struct calls *calls)
{
    struct arguments *arguments = &calls->arguments;
    const struct sgb_backend *hooks = calls->library->hooks;
    const sgb_status status = hooks->create_dense(
        output_of(calls, STAGE_CREATE_DENSE, &arguments->call.a), &arguments->a);
    return status ? status : hooks->create_dense(&arguments->call.b, &arguments->b);
}

/* A count of 1 is what a new descriptor has. */
static sgb_status set_dense_batches(const struct calls *calls, const struct sgb_call *call)
{
    const struct arguments *arguments = &calls->arguments;
    const struct sgb_backend *hooks = calls->library->hooks;
    if (calls->placement->problem->c.batch > 1 &&
        !(hooks->set_dense_batch && hooks->set_sparse_batch))
        return SGB_INEXPRESSIBLE;
    const sgb_status status =
        arguments->a_batch.count == 1 ? 0 : hooks->set_dense_batch(call->a, &arguments->a_batch);
    return status || arguments->b_batch.count == 1
               ? status
               : hooks->set_dense_batch(call->b, &arguments->b_batch);
}

static sgb_status destroy(sgb_status (*hook)(void *), void *passed, void **descriptor)
{
    if (passed)
        *descriptor = NULL;
    return hook(passed);
}

static sgb_status call_stage(struct calls *calls, enum stage stage)
{
    struct arguments *arguments = &calls->arguments;
    const struct sgb_backend *hooks = calls->library->hooks;
    const struct sgb_call call = call_as_passed(calls);
    void *workspace = unless_withheld(calls, WITHHELD_WORKSPACE, calls->workspace);
    switch (stage) {
    case STAGE_CREATE_HANDLE:
        return create_spare_handle(calls);
    case STAGE_SET_POINTER_MODE:
        return hooks->set_pointer_mode(calls->library->handle,
                                       calls->placement->problem->c.scalars == SCALARS_DEVICE);
    case STAGE_CREATE_DENSE:
        return create_dense(calls);
    case STAGE_CREATE_SPARSE:
        return hooks->create_sparse(output_of(calls, stage, &arguments->call.c), &arguments->c);
    case STAGE_SET_DENSE_BATCH:
        return set_dense_batches(calls, &call);
    case STAGE_SET_SPARSE_BATCH:
        return arguments->c_batch.count == 1
                   ? 0
                   : hooks->set_sparse_batch(call.c, arguments->c.format, &arguments->c_batch);
    case STAGE_BUFFER_SIZE:
        return hooks->buffer_size(&call, output_of(calls, stage, &calls->workspace_bytes));
    case STAGE_PREPROCESS:
        return hooks->preprocess(&call, workspace);
    case STAGE_DESTROY_DENSE:
        return destroy(hooks->destroy_dense, call.a, &arguments->call.a);
    case STAGE_DESTROY_SPARSE:
        return destroy(hooks->destroy_sparse, call.c, &arguments->call.c);
    default:
        return hooks->compute(&call, workspace);
    }
}

bool calls_make(struct calls *calls, enum stage stage)
{
    struct observation *seen = calls->seen;
    bench_announce(calls->bench, calls->library, stage);
    seen->status = call_stage(calls, stage);
    if (stage == STAGE_COMPUTE && !seen->status && !seen->judged && calls->library->path)
        text_put(seen->path, sizeof seen->path, "%s", calls->library->path());
    bench_announce(calls->bench, NULL, STAGE_NONE);
    seen->stage = stage;
    seen->returned = seen->status != SGB_INEXPRESSIBLE;
    if (!seen->returned)
        return observe(seen, SYMPTOM_INEXPRESSIBLE, "the API has no such call");
    if (seen->status && calls->has_computed && !seen->spoilt)
        return observe(seen, SYMPTOM_WRONG, "refused a call that it had carried out before");
    if (seen->status)
        seen->symptom = SYMPTOM_REFUSED;
    else if (stage == STAGE_COMPUTE)
        calls->has_computed = true;
    return !seen->status;
}

bool calls_make_up_to(struct calls *calls, enum stage last)
{
    for (enum stage stage = STAGE_SET_POINTER_MODE; stage <= last; stage++)
        if (!calls_make(calls, stage))
            return false;
    return true;
}

void calls_end(struct calls *calls)
{
    struct sgb_call *call = &calls->arguments.call;
    const struct sgb_backend *hooks = calls->library->hooks;
    if (symptom_is_fatal(calls->seen->symptom))
        return;
    bench_announce(calls->bench, calls->library, STAGE_DESTROY_DENSE);
    if (call->a)
        hooks->destroy_dense(call->a);
    if (call->b)
        hooks->destroy_dense(call->b);
    bench_announce(calls->bench, calls->library, STAGE_DESTROY_SPARSE);
    if (call->c)
        hooks->destroy_sparse(call->c);
    bench_announce(calls->bench, NULL, STAGE_NONE);
    call->a = call->b = call->c = NULL;
}

bool calls_provide_workspace(struct calls *calls)
{
    const struct bench *bench = calls->bench;
    struct buffer *buffer = &calls->library->workspaces[calls->arguments.call.algorithm];
    const size_t bytes = calls->workspace_bytes, guard = bench->exact_allocations ? 0 : GUARD_BYTES;
    const size_t before = guard + problem_workspace_shift(calls->placement->problem);
    calls->workspace = NULL;
    if (!bytes)
        return true;
    if (bench->exact_allocations)
        bench_release_device(bench, buffer);
    if (bytes > most_workspace_bytes)
        return observe(calls->seen, SYMPTOM_WRONG, "asks for a workspace of %zu bytes", bytes);
    if (!bench_reserve_device(bench, buffer, before + bytes + guard))
        return observe(calls->seen, SYMPTOM_NOT_RUN,
                       DETAIL_NO_MEMORY " for a workspace of %zu bytes", bytes);
    calls->workspace = buffer->memory + before;
    if (guard) {
        bench->device->fill(bench->context, buffer->memory, FILLER_BYTE, before + bytes + guard);
        bench->device->fill(bench->context, calls->workspace, POISON_BYTE, bytes);
    }
    return true;
}

bool calls_check_workspace_guards(const struct calls *calls)
{
    if (!calls->workspace || calls->bench->exact_allocations)
        return true;
    char intact[GUARD_BYTES];
    memset(intact, FILLER_BYTE, sizeof intact);
    const char *const guards[] = {calls->workspace - GUARD_BYTES,
                                  calls->workspace + calls->workspace_bytes};
    for (int side = 0; side < 2; side++)
        if (placement_first_difference(calls->bench, guards[side], intact, GUARD_BYTES) <
            GUARD_BYTES)
            return observe(calls->seen, SYMPTOM_STRAY_WRITE, "wrote %s the workspace of %zu bytes",
                           side ? "past the end of" : "before", calls->workspace_bytes);
    return true;
}

bool calls_compute(struct calls *calls)
{
    const struct sgb_device *device = calls->bench->device;
    if (calls->placement->problem->c.launch != LAUNCH_GRAPH || !device->begin_capture)
        return calls_make(calls, STAGE_COMPUTE);
    device->begin_capture(calls->bench->context);
    const bool ok = calls_make(calls, STAGE_COMPUTE);
    device->end_capture(calls->bench->context);
    if (ok)
        device->replay_capture(calls->bench->context);
    return ok;
}

bool calls_finish(struct calls *calls)
{
    bench_announce(calls->bench, calls->library, calls->seen->stage);
    const char *failure = calls->bench->device->finish(calls->bench->context);
    bench_announce(calls->bench, NULL, STAGE_NONE);
    return !failure ||
           observe(calls->seen, SYMPTOM_DEVICE_ERROR, "then the device reported %s", failure);
}

void calls_check_refusal(struct calls *calls)
{
    struct observation *seen = calls->seen;
    if (seen->symptom != SYMPTOM_REFUSED || !calls_finish(calls))
        return;
    /* No earlier stage has a stream or a workspace to write through. */
    if (seen->stage >= STAGE_BUFFER_SIZE &&
        placement_check_values_untouched(calls->placement, seen))
        placement_check_inputs(calls->placement, seen);
}
