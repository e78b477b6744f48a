#include "harness/worker/execute.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "harness/worker/soak.h"
#include "harness/worker/timing.h"
#include "harness/worker/trials.h"

/* Below this, asking the system how much memory is free costs more than the case. */
static const double bytes_worth_checking = 0x1p27;

/* One case under way. */
struct execution {
    struct bench *bench;
    const struct soak_order *soak;
    unsigned pending; /* the backends that have no reply yet */
    bool lost;        /* the device, or the supervisor */
    struct reply replies[MAX_BACKENDS];
    struct contender contenders[MAX_BACKENDS * SGB_MAX_ALGORITHMS];
    int contender_count;
};

static bool is_pending(const struct execution *run, int backend)
{
    return run->pending >> backend & 1;
}

static void send_reply(struct execution *run, int backend)
{
    struct reply *reply = &run->replies[backend];
    reply->backend = backend;
    reply->vitals.spent = stopwatch_take(&run->bench->stopwatch);
    run->pending &= ~(1U << backend);
    const size_t bytes = reply->timed ? sizeof *reply : offsetof(struct reply, timing);
    if (!message_send(SOCKET_DESCRIPTOR, reply, bytes, -1) || symptom_is_fatal(reply->seen.symptom))
        run->lost = true;
}

static void skip_pending(struct execution *run, const char *reason)
{
    for (int backend = 0; backend < MAX_BACKENDS; backend++) {
        if (!is_pending(run, backend))
            continue;
        run->replies[backend].seen = (struct observation){0};
        observe(&run->replies[backend].seen, SYMPTOM_NOT_RUN, "%s", reason);
        send_reply(run, backend);
    }
}

static bool fits_in_memory(struct execution *run, double bytes)
{
    if (bytes < bytes_worth_checking || bytes < (double)memory_available())
        return true;
    char *reason = text_format(DETAIL_NO_MEMORY ": it needs %.1f GB more", bytes / 1e9);
    skip_pending(run, reason);
    free(reason);
    return false;
}

static double growth(const struct buffer *buffer, size_t bytes)
{
    return bytes > buffer->bytes ? (double)(bytes - buffer->bytes) : 0;
}

/* The reference works behind the image, so that one buffer serves whichever is the larger. */
static size_t image_and_reference_bytes(const struct problem *problem)
{
    return problem->image_bytes + reference_bytes(&problem->inputs);
}

static double host_bytes_needed(const struct bench *bench, const struct problem *problem)
{
    const double copies = bench->is_host ? growth(&bench->arena, problem->image_bytes) : 0;
    return growth(&bench->image, image_and_reference_bytes(problem)) + copies +
           growth(&bench->result, problem->regions[ARRAY_VALUES].bytes);
}

static void enter_for_timing(struct execution *run, const struct calls *calls, int algorithm)
{
    struct timing *timing = &run->replies[calls->library->position].timing;
    struct algorithm_timing *own = &timing->algorithms[timing->algorithm_count++];
    text_put(own->name, sizeof own->name, "%s", calls->library->hooks->algorithms[algorithm]);
    run->contenders[run->contender_count++] = (struct contender){*calls, own};
}

/* Bits that vary, and NaN, count least, because contracts often leave them open. */
static int gravity(enum symptom symptom)
{
    if (symptom < SYMPTOM_WRONG)
        return 0;
    return symptom == SYMPTOM_UNREPEATABLE ? 1 : symptom == SYMPTOM_NAN ? 2 : (int)symptom;
}

/* Only the default algorithm has to accept a case and to fit in memory. */
static void keep_gravest(struct observation *seen, const struct observation *before,
                         const char *algorithm)
{
    const double ratio = fmax(before->error_ratio, seen->error_ratio);
    if (gravity(seen->symptom) > gravity(before->symptom))
        text_put_more(seen->detail, sizeof seen->detail, " (algorithm %s)", algorithm);
    else
        *seen = *before;
    seen->error_ratio = ratio;
}

/* Every algorithm must be right. Only the default has to work in a graph. */
static void try_algorithms(struct execution *run, struct placement *placement,
                           struct library *library, struct reference *reference)
{
    struct observation *seen = &run->replies[library->position].seen;
    const int count = placement->problem->c.launch == LAUNCH_GRAPH ? 1 : library->algorithm_count;
    for (int algorithm = 0; algorithm < count; algorithm++) {
        const struct observation before = *seen;
        *seen = (struct observation){0};
        struct calls calls = calls_new(placement, library, algorithm, seen);
        const bool right = trial_numerics(&calls, reference);
        if (right && !algorithm && run->soak->seconds > 0)
            soak_run(&calls, run->soak, &run->replies[library->position].vitals);
        if (right && placement->problem->c.suite == SUITE_TIMING)
            enter_for_timing(run, &calls, algorithm);
        else
            calls_end(&calls);
        if (algorithm)
            keep_gravest(seen, &before, library->hooks->algorithms[algorithm]);
        if (symptom_is_fatal(seen->symptom) || (seen->symptom && !gravity(seen->symptom)))
            return;
    }
}

static bool is_device_lost(const struct execution *run)
{
    for (int backend = 0; backend < MAX_BACKENDS; backend++)
        if (symptom_is_fatal(run->replies[backend].seen.symptom))
            return true;
    return false;
}

/* Against the fastest other backend. */
static void note_break_even(struct execution *run, int backend)
{
    struct timing *own = &run->replies[backend].timing;
    struct call_cost fastest = {.cold_us = INFINITY};
    for (int other = 0; other < MAX_BACKENDS; other++) {
        const struct reply *reply = &run->replies[other];
        if (other != backend && reply->timed &&
            timing_cost(&reply->timing).cold_us < fastest.cold_us)
            fastest = timing_cost(&reply->timing);
    }
    if (isfinite(fastest.cold_us))
        own->break_even_calls = calls_to_break_even(timing_cost(own), fastest);
}

static void time_contenders(struct execution *run, struct placement *placement,
                            struct reference *reference)
{
    struct stopwatch *stopwatch = &run->bench->stopwatch;
    stopwatch_switch(stopwatch, PHASE_TIMING);
    if (!timing_prepare(run->bench)) {
        skip_pending(run, DETAIL_NO_MEMORY " to empty the cache");
        return;
    }
    placement_restore(placement);
    timing_measure(run->contenders, run->contender_count);
    stopwatch_switch(stopwatch, PHASE_CALLS);
    for (int i = 0; i < run->contender_count && !is_device_lost(run); i++)
        if (!run->contenders[i].calls.seen->symptom)
            trial_once_more(&run->contenders[i].calls, reference);
    for (int backend = 0; backend < MAX_BACKENDS; backend++)
        if (is_pending(run, backend) && symptom_is_fatal(run->replies[backend].seen.symptom))
            send_reply(run, backend);
    stopwatch_switch(stopwatch, PHASE_TIMING);
    /* Between cases, so that asking the driver is in no sample. */
    struct health health = {0};
    if (!run->lost)
        watch_read(&run->bench->watch, run->bench->info.pci_address, false, &health);
    for (int backend = 0; backend < MAX_BACKENDS && !run->lost; backend++) {
        struct reply *reply = &run->replies[backend];
        if (!is_pending(run, backend))
            continue;
        reply->vitals.health = health;
        reply->timed = !reply->seen.symptom;
        reply->timing.floor_us =
            problem_describe(placement->problem, &reply->timing) / run->bench->copy_bytes_per_us;
    }
    for (int backend = 0; backend < MAX_BACKENDS; backend++)
        if (run->replies[backend].timed)
            note_break_even(run, backend);
}

static void run_trials(struct execution *run, struct placement *placement)
{
    const struct problem *problem = placement->problem;
    struct stopwatch *stopwatch = &run->bench->stopwatch;
    stopwatch_switch(stopwatch, PHASE_REFERENCE);
    struct reference *reference =
        problem->c.suite == SUITE_STATUS
            ? NULL
            : reference_new_in(&problem->inputs, problem->image + problem->image_bytes);
    stopwatch_switch(stopwatch, PHASE_CALLS);
    for (int backend = 0; backend < MAX_BACKENDS && !run->lost; backend++) {
        struct library *library = &run->bench->libraries[backend];
        struct observation *seen = &run->replies[backend].seen;
        if (!is_pending(run, backend))
            continue;
        if (reference) {
            try_algorithms(run, placement, library, reference);
        } else {
            struct calls calls = calls_new(placement, library, 0, seen);
            trial_status(&calls);
            calls_end(&calls);
        }
        if (problem->c.suite != SUITE_TIMING || seen->symptom)
            send_reply(run, backend);
    }
    if (run->pending && !run->lost)
        time_contenders(run, placement, reference);
    reference_free(reference);
    for (int i = 0; i < run->contender_count && !run->lost; i++)
        calls_end(&run->contenders[i].calls);
    for (int backend = 0; backend < MAX_BACKENDS && !run->lost; backend++)
        if (is_pending(run, backend))
            send_reply(run, backend);
}

static void run_problem(struct execution *run, struct problem *problem)
{
    struct bench *bench = run->bench;
    struct placement placement;
    if (placement_make(&placement, bench, problem) &&
        bench_reserve_host(&bench->image, image_and_reference_bytes(problem))) {
        problem_fill(problem, bench->image.memory);
        run_trials(run, &placement);
    } else {
        skip_pending(run, DETAIL_NO_MEMORY " for the arrays");
    }
    if (!run->lost)
        placement_free(&placement);
}

bool execute_request(struct bench *bench, const struct request *request,
                     const struct matrix *matrix)
{
    struct execution run = {.bench = bench, .soak = &request->soak, .pending = request->backends};
    struct sddmm_case c;
    struct error error;
    if (!case_read(request->case_name, matrix, &c, &error)) {
        skip_pending(&run, error.message);
    } else if (bench->info.runs_no_kernels && c.suite != SUITE_STATUS) {
        skip_pending(&run, "there is no device, so nothing is computed");
    } else if (fits_in_memory(&run, problem_pattern_bytes(&c, matrix))) {
        struct problem problem;
        const char *obstacle = problem_plan(&problem, &c, matrix);
        if (obstacle)
            skip_pending(&run, obstacle);
        else if (fits_in_memory(&run, host_bytes_needed(bench, &problem)))
            run_problem(&run, &problem);
        problem_free(&problem);
    }
    return !run.lost;
}
