#include "harness/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "core/statistics.h"
#include "harness/interrupt.h"
#include "harness/progress.h"
#include "harness/resume.h"
#include "harness/retime.h"
#include "harness/run_facts.h"
#include "matrices/thumbnail.h"

struct run {
    const struct run_settings *settings;
    const struct run_listener *listener;
    struct rules rules;
    struct roster roster;
    struct attendance attendance;
    struct plan plan;
    struct ledger *ledger;
    struct run_folder *folder; /* made for the first case, so that a typing error leaves none */
    struct stored_run earlier; /* what it held when this sitting began */
    struct pool *pool;
    struct judging judging;
    struct progress progress;
    struct stopwatch stopwatch; /* with the times of all workers added */
    double listed_work, input_work;
    int64_t tasks_run, tasks_lost, new_results, new_findings;
    size_t recalled;
    enum exit_code code;
    bool stopped;
};

/* Of several reasons not to exit with 0, the gravest counts. */
static void raise_code(struct run *run, enum exit_code code)
{
    run->code = code > run->code ? code : run->code;
}

static void complain(struct run *run, const struct error *error)
{
    progress_clear(&run->progress);
    raise_code(run, error_report(error));
}

static void stop(struct run *run, const struct error *error)
{
    if (!run->stopped)
        complain(run, error);
    run->stopped = true;
}

static void save_facts(struct run *run)
{
    struct error error;
    if (!run_folder_save_facts(run->folder, &error))
        stop(run, &error);
}

/* A record that is in the folder, from this sitting or an earlier one. */
static void count(struct run *run, const struct task *task, const struct record *record,
                  const struct rule *shown)
{
    ledger_add(run->ledger, &run->judging, task, record, shown);
    run->listener->record(run->listener->context, record);
    if (record->verdict == VERDICT_PASS)
        attendance_find(&run->attendance, record->device)->worked = true;
    run->tasks_run += record->verdict != VERDICT_SKIPPED && record->verdict != VERDICT_UNSUPPORTED;
    run->progress.results++;
    if (verdict_is_finding(record->verdict)) {
        run->progress.findings++;
        raise_code(run, EXIT_FINDINGS);
    }
}

static void take(void *context, const struct task *task, const struct observation *seen,
                 const struct timing *timing)
{
    struct run *run = context;
    struct record record;
    const struct rule *shown = task_record(&run->judging, task, seen, &record);
    /* With no row it is not committed, so a resumed run takes it up again. */
    if (pool_lost_task(&record)) {
        progress_clear(&run->progress);
        fprintf(stderr, "%s on %s has no result for %s: %s\n", record.backend, record.device,
                record.case_name, record.detail);
        run->tasks_lost++;
        return;
    }
    const bool finding = verdict_is_finding(record.verdict);
    char *repro =
        finding ? task_repro_command(&run->judging, task, run->settings->repro_options) : NULL;
    record.repro = repro;
    struct timing named;
    if (timing) {
        named = *timing;
        text_put(named.matrix, sizeof named.matrix, "%s", run->judging.input->name);
        record.timing = &named;
    }
    struct error error;
    if (run_folder_add(run->folder, &record, &error))
        count(run, task, &record, shown);
    else
        stop(run, &error);
    free(repro);

    run->new_results++;
    run->progress.done += plan_work(task->listed);
    if (finding && ++run->new_findings == run->settings->max_failures) {
        error_set(&error, EXIT_FINDINGS, "stopping early, as --max-failures asks");
        stop(run, &error);
    }
}

static bool is_done(struct run *run, const struct task *task)
{
    struct recalled recalled;
    if (!resume_recall(&run->earlier, &run->rules, task, &recalled))
        return false;
    count(run, task, &recalled.record, recalled.shown);
    run->recalled++;
    run->listed_work -= plan_work(task->listed);
    run->progress.total -= plan_work(task->listed);
    return true;
}

static void end_sitting(struct run *run, const char *reason)
{
    struct error error;
    if (run->folder)
        error_set(&error, EXIT_INCOMPLETE, "%s; the same arguments with --resume --out %s go on",
                  reason, run_folder_path(run->folder));
    else
        error_set(&error, EXIT_INCOMPLETE, "%s", reason);
    stop(run, &error);
}

/* Each sitting gets at least one result, so that resuming again and again comes to an end. */
static bool has_time(struct run *run)
{
    const double minutes = run->settings->max_minutes;
    if (minutes > 0 && run->new_results &&
        monotonic_seconds() - run->progress.started > 60 * minutes)
        end_sitting(run, "stopping, as --max-minutes asks");
    return !run->stopped;
}

static bool wants(void *context, const struct task *task)
{
    struct run *run = context;
    const struct rule *fault = ledger_spares(run->ledger, &run->judging, task);
    if (!plan_owns(&run->plan, task->listed) || is_done(run, task) || !has_time(run))
        return false;
    if (!fault)
        return true;
    struct observation seen = {0};
    observe(&seen, SYMPTOM_NOT_RUN, "only a sample runs of known fault %s", fault->id);
    take(run, task, &seen, NULL);
    return false;
}

static bool doubts(void *context, const struct task *task, const struct observation *seen)
{
    return task_is_finding(&((struct run *)context)->judging, task, seen);
}

static bool goes_on(void *context)
{
    struct run *run = context;
    if (interrupt_came())
        end_sitting(run, "interrupted");
    progress_show(&run->progress);
    return !run->stopped;
}

/* Saved before the case's record, so that no kill separates a time from what disturbed it. */
static void notice(void *context, const struct task *task, const struct vitals *vitals)
{
    struct run *run = context;
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        run->stopwatch.spent.seconds[phase] += vitals->spent.seconds[phase];
    if (task->listed->suite != SUITE_TIMING)
        return;
    struct attendee *attendee = attendance_find(&run->attendance, task->device->label);
    health_add(&attendee->health, &vitals->health);
    if (run_facts_set_health(run->folder, attendee, HEALTH_FIRST_DISTURBANCE))
        save_facts(run);
}

static bool open_folder(struct run *run, struct error *error)
{
    const struct run_settings *settings = run->settings;
    if (run->folder)
        return true;
    const bool resuming = settings->resume && run_folder_has_begun(settings->out);
    struct run_folder *folder =
        (resuming ? run_folder_reopen : run_folder_create)(settings->out, error);
    if (!folder)
        return false;
    run_facts_set(folder, settings, &run->roster);
    run_facts_set_selection(folder, settings);
    if (resuming && !resume_folder(folder, &run->attendance, &run->earlier, error)) {
        run_folder_close(folder);
        return false;
    }
    if (resuming)
        fprintf(stderr, "Resuming %s after %zu results\n", settings->out,
                run->earlier.result_count);
    struct pool_settings pool = settings->pool;
    pool.log = run_folder_log(folder);
    run->folder = folder;
    run->pool = pool_new(&run->roster, &pool);
    return run_folder_save_facts(folder, error);
}

/* Inputs are loaded one at a time, so those to come are taken to be like those so far. */
static void expect_work(struct run *run)
{
    int tasks_per_case = 0;
    for (size_t i = 0; i < run->roster.crew_count; i++)
        tasks_per_case += run->roster.crews[i].backend_count * run->roster.crews[i].device_count;
    double work = 0;
    for (size_t i = 0; i < run->plan.cases.count; i++)
        work += run->plan.is_own[i] ? plan_work(&run->plan.cases.items[i]) * tasks_per_case : 0;
    const struct input_list *inputs = &run->settings->inputs;
    const double seen = run->judging.input ? (double)(run->judging.input - inputs->items + 1) : 0;
    run->listed_work += work;
    run->input_work += seen > 0 ? work : 0;
    const double each =
        seen > 0 ? run->input_work / seen : plan_work(&(struct listed_case){.suite = SUITE_TIMING});
    run->progress.total = run->listed_work + ((double)inputs->count - seen) * each;
}

static bool add_thumbnail(struct run *run, struct error *error)
{
    const char *name = run->plan.cases.items[0].name;
    char label[FIELD_TEXT_BYTES], cells[THUMBNAIL_BYTES];
    case_name_value(name, "matrix", label);
    if (!run->judging.input || stored_table_value(&run->earlier.thumbnails, label)[0])
        return true;
    thumbnail_draw(run->judging.matrix, cells);
    return run_folder_add_thumbnail(run->folder, name, cells, error);
}

static void run_cases(struct run *run, const struct input *input,
                      const struct shared_matrix *matrix)
{
    run->judging = (struct judging){&run->rules, input, shared_matrix_pattern(matrix)};
    plan_next(&run->plan, input, run->judging.matrix);
    if (!run->plan.cases.count)
        return;
    expect_work(run);
    const struct pool_client client = {run, wants, doubts, take, goes_on, notice};
    struct error error;
    const bool ready = open_folder(run, &error) && add_thumbnail(run, &error);
    const enum phase phase = stopwatch_switch(&run->stopwatch, PHASE_NONE);
    if (!ready || !pool_run(run->pool, &run->plan.cases, matrix, &client, &error))
        stop(run, &error);
    stopwatch_switch(&run->stopwatch, phase);
}

static void run_input(struct run *run, const struct input *input)
{
    struct shared_matrix matrix;
    struct error error, folder_error;
    if (shared_matrix_load(&matrix, input, &error)) {
        run_cases(run, input, &matrix);
        shared_matrix_close(&matrix);
        return;
    }
    complain(run, &error);
    if (run->settings->inputs.count == 1)
        return;
    if (open_folder(run, &folder_error))
        run_facts_set_one(run->folder, "input", input->path ? input->path : input->name, "error",
                          error.message);
    else
        stop(run, &folder_error);
}

static bool is_whole(const struct run *run, struct error *error)
{
    if (run->tasks_lost)
        return error_set(error, EXIT_INCOMPLETE,
                         "%" PRId64
                         " results are missing because a worker died; --resume tries them again",
                         run->tasks_lost);
    if (run->stopped)
        return true;
    if (run->recalled < run->earlier.result_count && run->code <= EXIT_FINDINGS)
        return error_set(
            error, EXIT_INCOMPLETE,
            "%zu earlier results are of cases that this run lacks; an input has changed",
            run->earlier.result_count - run->recalled);
    if (!run->tasks_run && !run->code)
        return error_set(error, EXIT_INCOMPLETE, "no case ran, or all were refused%s",
                         run->folder && !run->progress.results ? "; use fewer shards" : "");
    return attendance_check(&run->attendance, &run->roster, error);
}

static bool is_complete(const struct run *run)
{
    return !run->stopped && run->code <= EXIT_FINDINGS;
}

/* Adds those of earlier sittings, and returns the sum. */
static double set_seconds(struct run *run, const char *key, double seconds)
{
    const double sum = strtod(stored_run_fact(&run->earlier, "%s", key), NULL) + seconds;
    run_folder_fact(run->folder, key, "%.1f", sum);
    return sum;
}

static void set_phase_seconds(struct run *run)
{
    for (int phase = PHASE_NONE + 1; phase < PHASE_COUNT; phase++) {
        char key[32];
        text_put(key, sizeof key, "seconds.%s", phase_names[phase]);
        set_seconds(run, key, run->stopwatch.spent.seconds[phase]);
    }
}

static void time_again(struct run *run, const struct run_judge *judge)
{
    const struct suspects suspects = judge->suspect(judge->context, run_folder_path(run->folder));
    struct error error;
    if (!suspects.count)
        return;
    fprintf(stderr, "Timing %zu suspect%s again\n", suspects.count, suspects.count > 1 ? "s" : "");
    if (!retime_suspects(run->settings, &run->roster, &run->rules, run->folder, suspects, &error))
        complain(run, &error);
}

static void conclude(struct run *run, const struct run_judge *judge)
{
    struct error error;
    if (!is_whole(run, &error))
        complain(run, &error);
    progress_clear(&run->progress);
    pool_free(run->pool);
    if (!run->folder)
        return;
    if (judge && is_complete(run)) {
        run->code = EXIT_CLEAN;
        time_again(run, judge);
    }
    run_facts_set_unmet(run->folder, &run->roster, &run->rules);
    const double seconds = set_seconds(run, "seconds", monotonic_seconds() - run->progress.started);
    set_phase_seconds(run);
    run_folder_fact(run->folder, "complete", "%s", is_complete(run) ? "true" : "false");
    save_facts(run);
    ledger_remark(run->ledger, run->listener->remark, run->listener->context);
    attendance_warn(&run->attendance);
    run->listener->end(run->listener->context, run_folder_path(run->folder), seconds);
    if (judge && is_complete(run))
        raise_code(run, judge->decide(judge->context, run_folder_path(run->folder)));
}

static void release(struct run *run)
{
    run_folder_close(run->folder);
    stored_run_free(&run->earlier);
    plan_free(&run->plan);
    ledger_free(run->ledger);
    attendance_free(&run->attendance);
    roster_free(&run->roster);
    rules_free(&run->rules);
}

enum exit_code run_all(const struct run_settings *settings, const struct run_listener *listener,
                       const struct run_judge *judge)
{
    struct run run = {.settings = settings,
                      .listener = listener,
                      .plan = plan_new(&settings->selection, settings->shard),
                      .progress = progress_start()};
    struct error error;
    stopwatch_switch(&run.stopwatch, PHASE_STARTING);
    if (rules_load(&run.rules, settings->known, &error) &&
        roster_make(&run.roster, &settings->roster, &error) &&
        roster_explain(&run.roster, &error) &&
        attendance_make(&run.attendance, &run.roster, settings->required_gpus, &error)) {
        roster_warn_of_strangers(&run.roster, &run.rules, settings->known);
        run.ledger = ledger_new(&run.rules);
        stopwatch_switch(&run.stopwatch, PHASE_INPUTS);
        interrupt_catch();
        run_cases(&run, NULL, &(struct shared_matrix){0});
        for (size_t i = 0; i < settings->inputs.count && goes_on(&run); i++)
            run_input(&run, &settings->inputs.items[i]);
        interrupt_release();
        stopwatch_switch(&run.stopwatch, PHASE_NONE);
        conclude(&run, judge);
    } else {
        complain(&run, &error);
    }
    release(&run);
    return run.code;
}
