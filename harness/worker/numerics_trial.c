#include <inttypes.h>
#include <string.h>

#include "core/memory.h"
#include "harness/worker/trials.h"

/* A plan may depend on the pattern only, so it is made and used once with other numbers. */
static bool plan_with_other_values(struct calls *calls)
{
    struct sgb_call *call = &calls->arguments.call;
    const struct sgb_call own = *call;
    _Alignas(16) char other_scalar[16];
    memset(other_scalar, FILLER_BYTE, sizeof other_scalar);
    if (calls->placement->problem->c.scalars == SCALARS_HOST)
        call->alpha = call->beta = other_scalar;
    placement_disguise(calls->placement);
    const bool ok = calls_make(calls, STAGE_PREPROCESS) && calls_make(calls, STAGE_COMPUTE);
    const bool finished = calls_finish(calls);
    *call = own;
    if (finished)
        placement_restore(calls->placement);
    return ok && finished;
}

static bool make_plan(struct calls *calls)
{
    const enum plan plan = calls->placement->problem->c.plan;
    if (plan == PLAN_REUSE)
        return plan_with_other_values(calls);
    return plan == PLAN_NONE || calls_make(calls, STAGE_PREPROCESS);
}

static bool judge_values(const struct calls *calls, struct reference *reference)
{
    struct observation *seen = calls->seen;
    const void *values = placement_fetch_values(calls->placement);
    const enum phase phase = stopwatch_switch(&calls->bench->stopwatch, PHASE_REFERENCE);
    const struct judgement judgement = reference_judge(reference, values);
    stopwatch_switch(&calls->bench->stopwatch, phase);
    seen->judged = judgement.judged;
    seen->error_ratio = judgement.ratio;
    if (judgement.wrong) {
        seen->symptom = judgement.wrong == judgement.wrong_as_nan ? SYMPTOM_NAN : SYMPTOM_WRONG;
        reference_explain(reference, &judgement, values, seen->detail, sizeof seen->detail);
    }
    /* A stray write comes last and replaces the symptom, so no waiver of wrong values hides it. */
    if (judgement.padding_changed)
        return observe(seen, SYMPTOM_STRAY_WRITE,
                       "changed %" PRId64 " values of C that are padding",
                       judgement.padding_changed);
    return placement_check_fetched_guards(calls->placement, seen) && !judgement.wrong;
}

static bool repeats_alike(struct calls *calls, struct reference *reference)
{
    for (int64_t run = 2; run <= calls->placement->problem->c.repeats; run++) {
        placement_restore(calls->placement);
        if (!calls_compute(calls) || !calls_finish(calls))
            return false;
        if (!placement_values_repeat(calls->placement))
            return judge_values(calls, reference) &&
                   observe(calls->seen, SYMPTOM_UNREPEATABLE,
                           "run %" PRId64 " of the same call gave other bits", run);
    }
    return true;
}

bool trial_numerics(struct calls *calls, struct reference *reference)
{
    struct placement *placement = calls->placement;
    placement_restore(placement);
    if (!calls_make_up_to(calls, STAGE_BUFFER_SIZE) || !calls_provide_workspace(calls) ||
        !make_plan(calls) || !calls_compute(calls) || !calls_finish(calls)) {
        calls_check_refusal(calls);
        return false;
    }
    const bool right = judge_values(calls, reference) && repeats_alike(calls, reference);
    if (symptom_is_fatal(calls->seen->symptom))
        return false;
    /* Also after wrong values, because the next library needs clean inputs. */
    return placement_check_inputs(placement, calls->seen) && calls_check_workspace_guards(calls) &&
           right;
}

void trial_once_more(struct calls *calls, struct reference *reference)
{
    placement_restore(calls->placement);
    if (calls_compute(calls) && calls_finish(calls) && !judge_values(calls, reference))
        text_put_more(calls->seen->detail, sizeof calls->seen->detail, ", after being timed");
}
