/* The workers of a roster: hands out cases, replaces workers that die, and settles the blame. */
#ifndef HARNESS_POOL_H
#define HARNESS_POOL_H

#include "harness/roster.h"
#include "harness/shared_matrix.h"
#include "suites/selection.h"

/* One case on one backend and device. */
struct task {
    const struct listed_case *listed;
    const struct backend *backend;
    const struct device *device;
};

struct pool_client {
    void *context;
    /* Asked of each task in the order of the list. NULL wants all. */
    bool (*wants)(void *context, const struct task *task);
    /* Whether a fatal symptom is a finding, and so worth a second try alone. NULL says no. */
    bool (*doubts)(void *context, const struct task *task, const struct observation *seen);
    /* `timing` is NULL unless the task was timed. */
    void (*take)(void *context, const struct task *task, const struct observation *seen,
                 const struct timing *timing);
    /*
     * Called at least every few tenths of a second. False ends the list early, and after an
     * interrupt drops the cases under way too. NULL goes on.
     */
    bool (*goes_on)(void *context);
    /* Comes before `take` whenever the worker lived to reply. May be NULL. */
    void (*notice)(void *context, const struct task *task, const struct vitals *vitals);
};

struct pool_settings {
    int64_t jobs; /* workers on each device; 0 chooses */
    double timeout_seconds;
    int log;
    struct soak_order soak;
};

struct pool;

/* Borrows the roster. Workers start when they are first needed. */
struct pool *pool_new(const struct roster *roster, const struct pool_settings *settings);
void pool_free(struct pool *pool);

/* Runs each case on each device, one crew after another. Fails if workers no longer start. */
bool pool_run(struct pool *pool, const struct case_list *cases, const struct shared_matrix *matrix,
              const struct pool_client *client, struct error *error);

/* Whether a record is that of a task skipped because its worker died by no library's fault. */
bool pool_lost_task(const struct record *record);

#endif
