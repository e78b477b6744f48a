/* What a run keeps of one case on one backend. */
#ifndef CORE_RECORD_H
#define CORE_RECORD_H

#include <stdbool.h>
#include <stdint.h>

#include <sparsegauge/backend.h>

#include "core/status_codes.h"

enum suite { SUITE_NUMERICS, SUITE_STATUS, SUITE_TIMING, SUITE_COUNT };
extern const char *const suite_names[];

enum verdict {
    VERDICT_PASS,
    VERDICT_UNSUPPORTED,
    VERDICT_NOTE,
    VERDICT_KNOWN,
    VERDICT_SKIPPED,
    VERDICT_FAIL,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_COUNT
};
extern const char *const verdict_names[];

/* Whether the verdict makes a run exit with EXIT_FINDINGS. */
bool verdict_is_finding(enum verdict verdict);

/* Whether it is a finding or a known fault. */
bool verdict_is_fault(enum verdict verdict);

/* The key in run.csv for a case that passed, and then failed when it was timed again. */
#define FACT_LATE_FAILURE "failed_when_timed_again"

enum { MAX_SAMPLES = 60, DETAIL_BYTES = 640, PATH_NAME_BYTES = 48 };

enum cache_state { CACHE_COLD, CACHE_HOT, CACHE_STATE_COUNT };

struct algorithm_timing {
    char name[48];
    double preprocess_us;
    uint64_t workspace_bytes;
    int sample_count;
    double samples_us[CACHE_STATE_COUNT][MAX_SAMPLES];
};

struct timing {
    char matrix[256], type[16], format[16], layout[4];
    int64_t m, n, nnz, k;
    double flops, floor_us;
    double break_even_calls; /* against the fastest other backend of the worker; 0 without one */
    struct algorithm_timing algorithms[SGB_MAX_ALGORITHMS];
    int algorithm_count;
};

/* The algorithm with the least median cold time, which stands for its backend. */
const struct algorithm_timing *timing_best(const struct timing *timing);
double timing_median_us(const struct algorithm_timing *algorithm, enum cache_state cache);

struct call_cost {
    double preprocess_us, cold_us;
};

struct call_cost timing_cost(const struct timing *timing);

/* A smaller gain is within what two timings of the same thing differ by. */
#define LEAST_GAIN 0.01

/* The first call after which `own` has taken no longer in all than `other`; infinite if none. */
double calls_to_break_even(struct call_cost own, struct call_cost other);

struct record {
    const char *case_name, *backend, *device;
    enum suite suite;
    enum verdict verdict;
    const char *stage; /* the call that decided the verdict */
    char status[STATUS_NAME_BYTES], expected[2 * STATUS_NAME_BYTES + 16];
    int64_t judged;             /* entries whose values were checked */
    double error_ratio;         /* of the worst of them */
    char path[PATH_NAME_BYTES]; /* that those values took through the library, or "" */
    char detail[2 * DETAIL_BYTES];
    const char *repro;           /* a command, for findings; else NULL */
    const struct timing *timing; /* only of a timed case that passed; else NULL */
};

/* Whether it was skipped for that reason, of which a folder keeps only these words. */
#define DETAIL_NO_MEMORY "too little memory"
#define DETAIL_LIBRARY_NO_MEMORY "the library ran out of memory"
bool record_lacked_memory(const struct record *record);

#endif
