#include "harness/pool.h"

#include <math.h>
#include <omp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "core/statistics.h"
#include "harness/interrupt.h"
#include "harness/process.h"

enum { POLL_MS = 100, MOST_HOST_JOBS = 32 };

/* Starting a worker takes about as long as this much work. */
static const double cost_per_worker = 5e8;
static const double slowest_seconds_per_cost = 2e-8;
static const double pause_seconds = 1;

static const char nobody_to_blame[] = "no call of this library is to blame";

struct worker {
    struct process process;
    bool greeted;
    int device;
    const struct listed_case *listed; /* NULL while it is idle */
    unsigned pending, asked;          /* backends without a result; those of the open request */
    bool retrying;                    /* `asked` is one backend, alone in a new process */
    struct observation first_try;
};

/* The workers of one crew. */
struct gang {
    const struct pool *pool;
    const struct crew *crew;
    struct pool_settings settings;
    struct worker *workers; /* `jobs` for each device, device by device */
    struct pollfd *sockets;
    int jobs, worker_count;
    double last_look; /* monotonic_seconds */

    /* Of the pass under way. */
    const struct case_list *cases;
    const struct shared_matrix *matrix;
    const struct pool_client *client;
    size_t next_case[MAX_DEVICES];
    int active_jobs;
    bool alone;
};

struct pool {
    struct gang *gangs;
    size_t count;
};

static void form_gang(struct gang *gang)
{
    const struct crew *crew = gang->crew;
    gang->jobs = (int)gang->settings.jobs;
    /* Processes take turns on a GPU and gain nothing, and faults beside busy ones can wedge it. */
    if (!gang->jobs)
        gang->jobs = crew_is_on_host(crew) ? (int)fmin(omp_get_max_threads(), MOST_HOST_JOBS) : 1;
    gang->worker_count = gang->jobs * crew->device_count;
    gang->workers = memory_new((size_t)gang->worker_count, sizeof *gang->workers);
    gang->sockets = memory_new((size_t)gang->worker_count, sizeof *gang->sockets);
    for (int i = 0; i < gang->worker_count; i++)
        gang->workers[i].device = i / gang->jobs;
}

struct pool *pool_new(const struct roster *roster, const struct pool_settings *settings)
{
    struct pool *pool = memory_new(1, sizeof *pool);
    *pool = (struct pool){memory_new(roster->crew_count, sizeof *pool->gangs), roster->crew_count};
    for (size_t i = 0; i < pool->count; i++) {
        pool->gangs[i] =
            (struct gang){.pool = pool, .crew = &roster->crews[i], .settings = *settings};
        form_gang(&pool->gangs[i]);
    }
    return pool;
}

void pool_free(struct pool *pool)
{
    if (!pool)
        return;
    for (struct gang *gang = pool->gangs; gang < pool->gangs + pool->count; gang++) {
        for (int i = 0; i < gang->worker_count; i++)
            process_end(&gang->workers[i].process, gang->workers[i].listed ? 0 : EXIT_SECONDS);
        free(gang->workers);
        free(gang->sockets);
    }
    free(pool->gangs);
    free(pool);
}

bool pool_lost_task(const struct record *record)
{
    return record->verdict == VERDICT_SKIPPED && strstr(record->detail, nobody_to_blame);
}

static int processes_on(const struct pool *pool, const struct device *device)
{
    int count = 0;
    for (const struct gang *gang = pool->gangs; gang < pool->gangs + pool->count; gang++)
        for (int i = 0; i < gang->worker_count; i++)
            count += gang->workers[i].process.pid &&
                     !strcmp(gang->crew->devices[gang->workers[i].device].label, device->label);
    return count;
}

static struct task task_of(const struct gang *gang, const struct worker *worker, int backend)
{
    return (struct task){worker->listed, &gang->crew->backends[backend],
                         &gang->crew->devices[worker->device]};
}

static void take_next_case(struct gang *gang, struct worker *worker)
{
    const struct pool_client *client = gang->client;
    for (size_t *next = &gang->next_case[worker->device];
         !worker->pending && *next < gang->cases->count; ++*next) {
        worker->listed = &gang->cases->items[*next];
        for (int i = 0; i < gang->crew->backend_count && worker->listed->alone == gang->alone;
             i++) {
            const struct task task = task_of(gang, worker, i);
            worker->pending |= (unsigned)(!client->wants || client->wants(client->context, &task))
                               << i;
        }
    }
    if (!worker->pending)
        worker->listed = NULL;
}

static bool ask(struct gang *gang, struct worker *worker, unsigned backends, struct error *error)
{
    if (!worker->process.pid) {
        struct briefing briefing;
        crew_brief(gang->crew, gang->crew->devices[worker->device].ordinal, &briefing);
        worker->greeted = false;
        if (!process_start(&worker->process, &briefing, gang->settings.log, error))
            return false;
    }
    const int threads = omp_get_max_threads() / gang->active_jobs / gang->crew->device_count;
    struct request request = {
        .backends = backends, .threads = threads ? threads : 1, .soak = gang->settings.soak};
    text_put(request.case_name, sizeof request.case_name, "%s", worker->listed->name);
    worker->asked = backends;
    worker->process.beacon->since = monotonic_seconds();
    /* If it fails the worker is dead, which the next receive shows. */
    message_send(worker->process.socket, &request, sizeof request,
                 gang->matrix && gang->matrix->mapping ? gang->matrix->descriptor : -1);
    return true;
}

static void conclude(struct gang *gang, struct worker *worker, int backend,
                     const struct observation *seen, const struct timing *timing)
{
    const struct task task = task_of(gang, worker, backend);
    struct observation first_try = worker->first_try;
    if (worker->retrying && !symptom_is_fatal(seen->symptom)) {
        observe(&first_try, first_try.symptom, "%s; it did not happen again when retried alone",
                worker->first_try.detail);
        seen = &first_try;
        timing = NULL;
    }
    gang->client->take(gang->client->context, &task, seen, timing);
    worker->retrying = false;
    worker->pending &= ~(1U << backend);
    worker->asked &= ~(1U << backend);
}

/* The worker's process has ended. */
static bool blame(struct gang *gang, struct worker *worker, int backend,
                  const struct observation *seen, struct error *error)
{
    const struct task task = task_of(gang, worker, backend);
    worker->asked = 0;
    if (worker->retrying || !gang->client->doubts ||
        !gang->client->doubts(gang->client->context, &task, seen)) {
        conclude(gang, worker, backend, seen, NULL);
        return true;
    }
    worker->retrying = true;
    worker->first_try = *seen;
    return ask(gang, worker, 1U << backend, error);
}

static bool cannot_go_on(const struct gang *gang, const struct worker *worker, const char *reason,
                         struct error *error)
{
    return error_set(error, EXIT_INCOMPLETE, "a new worker on %s failed to start: %s",
                     gang->crew->devices[worker->device].label, reason);
}

static bool handle_death(struct gang *gang, struct worker *worker, bool overdue,
                         struct error *error)
{
    const struct death death = process_end(&worker->process, overdue ? 0 : EXIT_SECONDS);
    if (!worker->greeted)
        return cannot_go_on(gang, worker, death.cause, error);
    struct observation seen = {.stage = death.stage, .spoilt = death.spoilt};
    if (death.backend != NO_BACKEND && worker->asked >> death.backend & 1 && !death.killed) {
        if (overdue)
            observe(&seen, SYMPTOM_TIMEOUT, "no answer within %g s",
                    gang->settings.timeout_seconds);
        else
            observe(&seen, SYMPTOM_CRASH, "the process %s", death.cause);
        return blame(gang, worker, death.backend, &seen, error);
    }
    seen.stage = STAGE_NONE;
    observe(&seen, SYMPTOM_NOT_RUN, "the worker %s, and %s", death.cause, nobody_to_blame);
    for (int backend = 0; worker->asked; backend++)
        if (worker->asked >> backend & 1)
            conclude(gang, worker, backend, &seen, NULL);
    return true;
}

static bool receive_greeting(struct gang *gang, struct worker *worker, struct error *error)
{
    struct greeting greeting;
    if (!message_receive(worker->process.socket, &greeting, sizeof greeting, NULL))
        return handle_death(gang, worker, false, error);
    if (greeting.presence != SGB_DEVICE_READY)
        return cannot_go_on(gang, worker, greeting.reason, error);
    for (int i = 0; i < gang->crew->backend_count; i++)
        if (greeting.backends[i].problem[0])
            return cannot_go_on(gang, worker, greeting.backends[i].problem, error);
    worker->greeted = true;
    return true;
}

static bool receive(struct gang *gang, struct worker *worker, struct error *error)
{
    if (!worker->greeted)
        return receive_greeting(gang, worker, error);
    struct reply reply;
    if (!message_receive(worker->process.socket, &reply, sizeof reply, NULL))
        return handle_death(gang, worker, false, error);
    const struct task task = task_of(gang, worker, reply.backend);
    health_discount(&reply.vitals.health, processes_on(gang->pool, task.device));
    if (gang->client->notice)
        gang->client->notice(gang->client->context, &task, &reply.vitals);
    if (symptom_is_fatal(reply.seen.symptom)) {
        process_end(&worker->process, 0);
        return blame(gang, worker, reply.backend, &reply.seen, error);
    }
    conclude(gang, worker, reply.backend, &reply.seen, reply.timed ? &reply.timing : NULL);
    return true;
}

/* Between a library's calls a worker can hang too, in a device that has stopped answering. */
static bool is_overdue(const struct gang *gang, const struct worker *worker)
{
    const struct beacon *beacon = worker->process.beacon;
    const double own_seconds = fmax(START_SECONDS, gang->settings.timeout_seconds) +
                               worker->listed->cost * slowest_seconds_per_cost;
    return monotonic_seconds() - beacon->since > (worker->greeted && beacon->backend != NO_BACKEND
                                                      ? gang->settings.timeout_seconds
                                                      : own_seconds);
}

/* A run that was suspended, as by Ctrl-Z or a scheduler, gives its workers their time again. */
static void forgive_pause(struct gang *gang)
{
    const double now = monotonic_seconds();
    for (int i = 0; i < gang->worker_count && now - gang->last_look > pause_seconds; i++)
        if (gang->workers[i].process.pid)
            gang->workers[i].process.beacon->since = now;
    gang->last_look = now;
}

static bool wait_for_workers(struct gang *gang, struct error *error)
{
    for (int i = 0; i < gang->worker_count; i++)
        gang->sockets[i] = (struct pollfd){
            gang->workers[i].asked ? gang->workers[i].process.socket : -1, POLLIN, 0};
    poll(gang->sockets, (nfds_t)gang->worker_count, POLL_MS);
    forgive_pause(gang);
    for (int i = 0; i < gang->worker_count; i++) {
        struct worker *worker = &gang->workers[i];
        if (gang->sockets[i].revents ? !receive(gang, worker, error)
                                     : worker->asked && is_overdue(gang, worker) &&
                                           !handle_death(gang, worker, true, error))
            return false;
    }
    return true;
}

static int jobs_worth_starting(const struct gang *gang)
{
    double cost = 0;
    for (size_t i = 0; i < gang->cases->count; i++)
        cost += gang->cases->items[i].alone ? 0 : gang->cases->items[i].cost;
    return gang->alone ? 1 : (int)fmin(gang->jobs, 1 + cost / cost_per_worker);
}

static bool run_pass(struct gang *gang, bool alone, struct error *error)
{
    gang->alone = alone;
    gang->active_jobs = jobs_worth_starting(gang);
    memset(gang->next_case, 0, sizeof gang->next_case);
    for (;;) {
        const bool goes_on = !gang->client->goes_on || gang->client->goes_on(gang->client->context);
        if (!goes_on && interrupt_came())
            return true;
        bool busy = false;
        for (int i = 0; i < gang->worker_count; i++) {
            struct worker *worker = &gang->workers[i];
            if (!worker->pending)
                worker->listed = NULL;
            if (!worker->pending && goes_on && i % gang->jobs < gang->active_jobs)
                take_next_case(gang, worker);
            if (worker->pending && !worker->asked && !ask(gang, worker, worker->pending, error))
                return false;
            busy = busy || worker->pending;
        }
        if (!busy)
            return true;
        if (!wait_for_workers(gang, error))
            return false;
    }
}

bool pool_run(struct pool *pool, const struct case_list *cases, const struct shared_matrix *matrix,
              const struct pool_client *client, struct error *error)
{
    for (struct gang *gang = pool->gangs; gang < pool->gangs + pool->count; gang++) {
        gang->cases = cases;
        gang->matrix = matrix;
        gang->client = client;
        if (!run_pass(gang, false, error) || !run_pass(gang, true, error))
            return false;
    }
    return true;
}
