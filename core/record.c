#include "core/record.h"

#include <math.h>
#include <string.h>

#include "core/statistics.h"

const char *const suite_names[] = {"numerics", "status", "timing", NULL};
const char *const verdict_names[] = {"pass", "unsupported", "note",    "known", "skipped",
                                     "fail", "crash",       "timeout", NULL};

bool verdict_is_finding(enum verdict verdict)
{
    return verdict == VERDICT_FAIL || verdict == VERDICT_CRASH || verdict == VERDICT_TIMEOUT;
}

bool verdict_is_fault(enum verdict verdict)
{
    return verdict == VERDICT_KNOWN || verdict_is_finding(verdict);
}

double timing_median_us(const struct algorithm_timing *algorithm, enum cache_state cache)
{
    return statistics_of(algorithm->samples_us[cache], algorithm->sample_count).median;
}

const struct algorithm_timing *timing_best(const struct timing *timing)
{
    const struct algorithm_timing *best = &timing->algorithms[0];
    for (int i = 1; i < timing->algorithm_count; i++)
        if (timing_median_us(&timing->algorithms[i], CACHE_COLD) <
            timing_median_us(best, CACHE_COLD))
            best = &timing->algorithms[i];
    return best;
}

struct call_cost timing_cost(const struct timing *timing)
{
    const struct algorithm_timing *best = timing_best(timing);
    return (struct call_cost){best->preprocess_us, timing_median_us(best, CACHE_COLD)};
}

double calls_to_break_even(struct call_cost own, struct call_cost other)
{
    const double gain_us = other.cold_us - own.cold_us;
    if (gain_us <= LEAST_GAIN * own.cold_us)
        return INFINITY;
    return fmax(1, ceil((own.preprocess_us - other.preprocess_us) / gain_us));
}

bool record_lacked_memory(const struct record *record)
{
    return record->verdict == VERDICT_SKIPPED && (strstr(record->detail, DETAIL_NO_MEMORY) ||
                                                  strstr(record->detail, DETAIL_LIBRARY_NO_MEMORY));
}
