#include "harness/worker/placement.h"

#include <string.h>

enum { STAGING_BYTES = 64 << 20, PIECE_BYTES = 1 << 20 };

static bool place_exactly(struct placement *placement)
{
    for (int i = 0; i < ARRAY_COUNT; i++) {
        const struct region *region = &placement->problem->regions[i];
        const size_t shift = region->start % ALIGNMENT_BYTES;
        if (!region->bytes)
            continue;
        if (!bench_reserve_device(placement->bench, &placement->exact[i], shift + region->bytes))
            return false;
        placement->addresses[i] = placement->exact[i].memory + shift;
        *(i == ARRAY_VALUES ? &placement->output : &placement->inputs[placement->input_count++]) =
            (struct segment){region->start, region->bytes, placement->addresses[i]};
    }
    return true;
}

static bool place_with_guards(struct placement *placement)
{
    const struct problem *problem = placement->problem;
    if (!bench_reserve_device(placement->bench, &placement->bench->arena, problem->image_bytes))
        return false;
    char *arena = placement->bench->arena.memory;
    for (int i = 0; i < ARRAY_COUNT; i++)
        placement->addresses[i] =
            problem->regions[i].bytes ? arena + problem->regions[i].start : NULL;
    const size_t border = problem->regions[ARRAY_VALUES].zone;
    placement->inputs[placement->input_count++] = (struct segment){0, border, arena};
    placement->output = (struct segment){border, problem->image_bytes - border, arena + border};
    return true;
}

bool placement_make(struct placement *placement, struct bench *bench, const struct problem *problem)
{
    *placement = (struct placement){.bench = bench, .problem = problem};
    return (bench->exact_allocations ? place_exactly : place_with_guards)(placement) &&
           bench_reserve_host(&bench->result, placement->output.bytes + 1) &&
           bench_reserve_host(&bench->staging, STAGING_BYTES);
}

void placement_free(struct placement *placement)
{
    for (int i = 0; i < ARRAY_COUNT; i++)
        bench_release_device(placement->bench, &placement->exact[i]);
}

static void upload(const struct placement *placement, const struct segment *segment)
{
    const struct bench *bench = placement->bench;
    if (segment->bytes)
        bench->device->upload(bench->context, segment->copy,
                              placement->problem->image + segment->start, segment->bytes);
}

void placement_restore(struct placement *placement)
{
    const enum phase phase = stopwatch_switch(&placement->bench->stopwatch, PHASE_COPIES);
    for (int i = 0; i < placement->input_count && !placement->inputs_are_intact; i++)
        upload(placement, &placement->inputs[i]);
    placement->inputs_are_intact = true;
    upload(placement, &placement->output);
    stopwatch_switch(&placement->bench->stopwatch, phase);
}

void placement_disguise(struct placement *placement)
{
    static const enum array arrays[] = {ARRAY_A, ARRAY_B, ARRAY_ALPHA, ARRAY_BETA};
    const struct bench *bench = placement->bench;
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        if (placement->addresses[arrays[i]])
            bench->device->fill(bench->context, placement->addresses[arrays[i]], FILLER_BYTE,
                                placement->problem->regions[arrays[i]].bytes);
    placement->inputs_are_intact = false;
}

/* Where C's values begin in a copy of the output segment. */
static size_t values_offset(const struct placement *placement)
{
    const struct segment *output = &placement->output;
    return output->bytes ? placement->problem->regions[ARRAY_VALUES].start - output->start : 0;
}

const void *placement_fetch_values(struct placement *placement)
{
    struct bench *bench = placement->bench;
    const enum phase phase = stopwatch_switch(&bench->stopwatch, PHASE_COPIES);
    if (placement->output.bytes)
        bench->device->download(bench->context, bench->result.memory, placement->output.copy,
                                placement->output.bytes);
    stopwatch_switch(&bench->stopwatch, phase);
    return bench->result.memory + values_offset(placement);
}

static size_t first_difference(const char *left, const char *right, size_t bytes)
{
    size_t first = bytes;
#pragma omp parallel for reduction(min : first) if (bytes > PIECE_BYTES)
    for (size_t start = 0; start < bytes; start += PIECE_BYTES) {
        size_t at = start;
        if (!memcmp(left + at, right + at, bytes - at < PIECE_BYTES ? bytes - at : PIECE_BYTES))
            continue;
        while (left[at] == right[at])
            at++;
        first = at < first ? at : first;
    }
    return first;
}

size_t placement_first_difference(struct bench *bench, const char *device, const char *host,
                                  size_t bytes)
{
    const enum phase phase = stopwatch_switch(&bench->stopwatch, PHASE_COPIES);
    size_t alike = 0;
    for (size_t done = 0; alike == done && done < bytes; done += STAGING_BYTES) {
        const size_t length = bytes - done < STAGING_BYTES ? bytes - done : STAGING_BYTES;
        bench->device->download(bench->context, bench->staging.memory, device + done, length);
        alike += first_difference(bench->staging.memory, host + done, length);
    }
    stopwatch_switch(&bench->stopwatch, phase);
    return alike;
}

bool placement_values_repeat(const struct placement *placement)
{
    const struct segment *output = &placement->output;
    return placement_first_difference(placement->bench, output->copy,
                                      placement->bench->result.memory,
                                      output->bytes) == output->bytes;
}

static bool stray_write(const struct problem *problem, size_t at, struct observation *seen)
{
    int array = 0;
    while (at >= problem->regions[array].zone_end)
        array++;
    const struct region *region = &problem->regions[array];
    const char *name = array_names[array];
    if (at < region->start)
        return observe(seen, SYMPTOM_STRAY_WRITE, "wrote at byte %zu before %s", region->start - at,
                       name);
    if (at >= region->start + region->bytes)
        return observe(seen, SYMPTOM_STRAY_WRITE, "wrote at byte %zu past the end of %s",
                       at - region->start - region->bytes + 1, name);
    return observe(seen, SYMPTOM_STRAY_WRITE, "changed byte %zu of %s", at - region->start, name);
}

static bool check_segment(const struct placement *placement, const struct segment *segment,
                          struct observation *seen)
{
    const size_t at =
        placement_first_difference(placement->bench, segment->copy,
                                   placement->problem->image + segment->start, segment->bytes);
    return at == segment->bytes || stray_write(placement->problem, segment->start + at, seen);
}

bool placement_check_inputs(struct placement *placement, struct observation *seen)
{
    for (int i = 0; i < placement->input_count; i++) {
        if (!check_segment(placement, &placement->inputs[i], seen)) {
            placement->inputs_are_intact = false;
            return false;
        }
    }
    return true;
}

bool placement_check_values_untouched(const struct placement *placement, struct observation *seen)
{
    return check_segment(placement, &placement->output, seen);
}

bool placement_check_fetched_guards(const struct placement *placement, struct observation *seen)
{
    const struct problem *problem = placement->problem;
    const struct segment *output = &placement->output;
    const size_t before = values_offset(placement);
    const size_t edges[][2] = {{0, before},
                               {before + problem->regions[ARRAY_VALUES].bytes, output->bytes}};
    for (int side = 0; side < 2; side++) {
        const size_t start = edges[side][0], bytes = edges[side][1] - start;
        const size_t at = first_difference(placement->bench->result.memory + start,
                                           problem->image + output->start + start, bytes);
        if (at < bytes)
            return stray_write(problem, output->start + start + at, seen);
    }
    return true;
}
