/* Where the time of a run goes. */
#ifndef HARNESS_STOPWATCH_H
#define HARNESS_STOPWATCH_H

enum phase {
    PHASE_NONE,
    PHASE_STARTING,
    PHASE_INPUTS,
    PHASE_OPERANDS,
    PHASE_REFERENCE,
    PHASE_COPIES,
    PHASE_CALLS,
    PHASE_TIMING,
    PHASE_COUNT
};
extern const char *const phase_names[PHASE_COUNT];

struct phase_times {
    double seconds[PHASE_COUNT];
};

/* Starts zeroed. */
struct stopwatch {
    struct phase_times spent;
    enum phase phase;
    double since; /* monotonic_seconds */
};

/* Returns the phase that ends, for a caller that goes back to it. */
enum phase stopwatch_switch(struct stopwatch *stopwatch, enum phase phase);

/* The times up to now, which then start again from 0. */
struct phase_times stopwatch_take(struct stopwatch *stopwatch);

#endif
