#include "harness/stopwatch.h"

#include "core/statistics.h"

const char *const phase_names[] = {"",          "starting", "inputs", "operands",
                                   "reference", "copies",   "calls",  "timing"};

enum phase stopwatch_switch(struct stopwatch *stopwatch, enum phase phase)
{
    const enum phase ended = stopwatch->phase;
    const double now = monotonic_seconds();
    if (ended != PHASE_NONE)
        stopwatch->spent.seconds[ended] += now - stopwatch->since;
    stopwatch->phase = phase;
    stopwatch->since = now;
    return ended;
}

struct phase_times stopwatch_take(struct stopwatch *stopwatch)
{
    stopwatch_switch(stopwatch, stopwatch->phase);
    const struct phase_times spent = stopwatch->spent;
    stopwatch->spent = (struct phase_times){0};
    return spent;
}
