#include "harness/roster.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/paths.h"
#include "harness/process.h"

static const struct built_in {
    const char *name, *toolkit; /* without which it is not built; NULL on the host */
} built_ins[] = {
    {"cpu", NULL},
    {"sg", "the CUDA toolkit"},
    {"cusparse", "the CUDA toolkit"},
    {"sg-hip", "ROCm"},
    {"rocsparse", "ROCm"},
    {"hipsparse", "ROCm"},
    {0},
};

bool crew_is_on_host(const struct crew *crew)
{
    return !strcmp(crew->backends[0].facts.platform, "host");
}

struct subject backend_subject(const struct backend *backend)
{
    return (struct subject){backend->facts.library, backend->facts.version};
}

char *backend_describe_unmet(const struct backend *backend, const struct device *device,
                             const struct rules *rules)
{
    const struct subject subject = backend_subject(backend);
    const char *platform = backend->facts.platform;
    return rules_describe_unmet(rules, &subject,
                                strcmp(platform, "host") ? device->info.name : platform);
}

void crew_brief(const struct crew *crew, int ordinal, struct briefing *briefing)
{
    *briefing = (struct briefing){.backend_count = crew->backend_count,
                                  .ordinal = ordinal,
                                  .supervisor = getpid(),
                                  .exact_allocations = crew->exact_allocations};
    for (int i = 0; i < crew->backend_count; i++)
        memcpy(briefing->plugins[i], crew->backends[i].plugin, PATH_MAX);
    memcpy(briefing->preload, crew->backends[0].preload, PATH_MAX);
}

static bool probe(const struct crew *crew, int ordinal, struct greeting *greeting,
                  struct error *error)
{
    struct briefing briefing;
    crew_brief(crew, ordinal, &briefing);
    return process_probe(&briefing, greeting, error);
}

static void add_absence(struct roster *roster, const char *backend, const char *reason,
                        bool matters)
{
    roster->absences =
        memory_grow(roster->absences, roster->absence_count, sizeof *roster->absences);
    roster->absences[roster->absence_count++] =
        (struct absence){text_format("%s", backend), text_format("%s", reason), matters};
}

static bool find_plugin(struct backend *backend, const char *name, struct error *error)
{
    if (strchr(name, '/')) {
        text_put(backend->plugin, sizeof backend->plugin, "%s", name);
        return true;
    }
    int position = 0;
    if (!choice_parse((struct choices)CHOICES(built_ins), name, &position, error))
        return error_prefix(error, "a backend is a plug-in's path, with a slash, or a name");
    const struct built_in *built_in = &built_ins[position];
    char *file = text_format("backend-%s.so", built_in->name), *path = path_of_plugin(file);
    text_put(backend->plugin, sizeof backend->plugin, "%s", path);
    if (!backend->label[0])
        text_put(backend->label, sizeof backend->label, "%s", built_in->name);
    if (built_in->toolkit && access(path, F_OK) != 0)
        text_put(backend->facts.problem, sizeof backend->facts.problem,
                 "not built; the build lacked %s, or a part of it", built_in->toolkit);
    free(path);
    free(file);
    return true;
}

static bool parse_spec(const char *spec, struct backend *backend, struct error *error)
{
    *backend = (struct backend){.spec = spec};
    char *copy = text_format("%s", spec), *name = copy;
    const size_t label_length = strcspn(copy, "=/@");
    if (copy[label_length] == '=')
        text_put(backend->label, sizeof backend->label, "%s", strsep(&name, "="));
    /* A path may hold an @ of its own, so only a built-in backend takes another build. */
    const size_t name_length = strcspn(name, "/@");
    if (name[name_length] == '@') {
        name[name_length] = '\0';
        text_put(backend->preload, sizeof backend->preload, "%s", name + name_length + 1);
    }
    const bool ok = find_plugin(backend, name, error);
    free(copy);
    return ok;
}

static bool is_listed(const struct roster *roster, const char *label)
{
    for (size_t c = 0; c < roster->crew_count; c++)
        for (int i = 0; i < roster->crews[c].backend_count; i++)
            if (!strcmp(roster->crews[c].backends[i].label, label))
                return true;
    return false;
}

static void join_crew(struct roster *roster, const struct crew *alone)
{
    const struct backend *backend = &alone->backends[0];
    for (struct crew *crew = roster->crews; crew != roster->crews + roster->crew_count; crew++) {
        if (crew->backend_count < MAX_BACKENDS && !backend->preload[0] &&
            !crew->backends[0].preload[0] &&
            !strcmp(crew->backends[0].facts.platform, backend->facts.platform)) {
            crew->backends[crew->backend_count++] = *backend;
            return;
        }
    }
    roster->crews = memory_grow(roster->crews, roster->crew_count, sizeof *roster->crews);
    roster->crews[roster->crew_count++] = *alone;
}

static bool add_backend(struct roster *roster, const struct roster_request *request,
                        const char *spec, struct error *error)
{
    struct crew alone = {.backend_count = 1, .exact_allocations = request->exact_allocations};
    struct backend *backend = &alone.backends[0];
    if (!parse_spec(spec, backend, error))
        return false;
    if (!backend->facts.problem[0]) {
        struct greeting greeting;
        if (!probe(&alone, -1, &greeting, error))
            return false;
        backend->facts = greeting.backends[0];
        if (!backend->facts.name[0] && !backend->facts.problem[0])
            memcpy(backend->facts.problem, greeting.reason, REASON_BYTES);
    }
    if (backend->facts.problem[0]) {
        add_absence(roster, spec, backend->facts.problem, request->backends.count > 0);
        return true;
    }
    if (!backend->label[0])
        memcpy(backend->label, backend->facts.name, sizeof backend->label);
    if (is_listed(roster, backend->label))
        return error_set(error, EXIT_BAD_INPUT,
                         "two backends are called %s; give one a label, as in other=%s",
                         backend->label, spec);
    join_crew(roster, &alone);
    return true;
}

/* Keeps the backends that have no problem. Returns whether that is all of them. */
static bool keep_ready(struct roster *roster, struct crew *crew, const struct greeting *greeting)
{
    const int before = crew->backend_count;
    crew->backend_count = 0;
    for (int i = 0; i < before; i++) {
        if (greeting->backends[i].problem[0]) {
            add_absence(roster, crew->backends[i].label, greeting->backends[i].problem, true);
            continue;
        }
        struct backend *kept = &crew->backends[crew->backend_count++];
        *kept = crew->backends[i];
        if (greeting->presence == SGB_DEVICE_READY)
            kept->facts.version = greeting->backends[i].version;
    }
    return crew->backend_count == before;
}

static void add_device(struct crew *crew, int ordinal, const struct greeting *greeting)
{
    struct device *device = &crew->devices[crew->device_count++];
    *device = (struct device){.ordinal = ordinal, .info = greeting->device};
    if (crew_is_on_host(crew))
        text_put(device->label, sizeof device->label, "host");
    else if (device->info.runs_no_kernels)
        text_put(device->label, sizeof device->label, "no-device");
    else
        text_put(device->label, sizeof device->label, "%s:%d", crew->backends[0].facts.platform,
                 ordinal);
}

static void miss_device(struct roster *roster, const struct crew *crew, int ordinal,
                        const struct greeting *greeting, bool asked)
{
    const bool unusable = greeting->presence == SGB_DEVICE_UNUSABLE;
    char *reason = unusable  ? text_format("device %d is unusable: %s", ordinal, greeting->reason)
                   : ordinal ? text_format("device %d: %s", ordinal, greeting->reason)
                             : text_format("%s", greeting->reason);
    for (int i = 0; i < crew->backend_count; i++)
        add_absence(roster, crew->backends[i].label, reason, asked || unusable);
    free(reason);
}

/* Numbers in --devices do not ask for a kind of GPU that the machine lacks altogether. */
static bool has_any_device(const struct crew *crew)
{
    struct greeting greeting;
    struct error error;
    return crew->device_count || !probe(crew, 0, &greeting, &error) ||
           greeting.presence != SGB_DEVICE_ABSENT;
}

static bool find_devices(struct roster *roster, struct crew *crew,
                         const struct roster_request *request, struct error *error)
{
    const bool on_host = crew_is_on_host(crew), all = request->all_devices && !on_host;
    const bool listed = request->ordinal_count && !on_host;
    const int count = all ? MAX_DEVICES : listed ? request->ordinal_count : 1;
    for (int i = 0; i < count && crew->backend_count; i++) {
        const int ordinal = listed ? request->ordinals[i] : i;
        struct greeting greeting;
        /* One backend that crashes while starting must not take the others with it. */
        do {
            if (!probe(crew, ordinal, &greeting, error))
                return false;
        } while (!keep_ready(roster, crew, &greeting) && crew->backend_count);
        if (greeting.presence == SGB_DEVICE_READY)
            add_device(crew, ordinal, &greeting);
        else if (!all || !i || greeting.presence == SGB_DEVICE_UNUSABLE)
            miss_device(roster, crew, ordinal, &greeting,
                        request->backends.count > 0 || (listed && has_any_device(crew)));
        if (all && greeting.presence == SGB_DEVICE_ABSENT)
            break;
        /* With a broken driver every number fails alike. */
        if (all && i && !crew->device_count)
            break;
    }
    return true;
}

static bool find_all_devices(struct roster *roster, const struct roster_request *request,
                             struct error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < roster->crew_count; i++) {
        if (!find_devices(roster, &roster->crews[i], request, error))
            return false;
        if (roster->crews[i].backend_count && roster->crews[i].device_count)
            roster->crews[kept++] = roster->crews[i];
    }
    roster->crew_count = kept;
    return true;
}

static bool add_built_ins(struct roster *roster, const struct roster_request *request, bool on_gpus,
                          struct error *error)
{
    for (const struct built_in *built_in = built_ins; built_in->name; built_in++)
        if ((built_in->toolkit != NULL) == on_gpus &&
            !add_backend(roster, request, built_in->name, error))
            return false;
    return find_all_devices(roster, request, error);
}

static bool add_defaults(struct roster *roster, const struct roster_request *request,
                         struct error *error)
{
    if (!add_built_ins(roster, request, true, error))
        return false;
    if (roster->crew_count)
        return true;
    for (size_t i = 0; request->ordinal_count && i < roster->absence_count; i++)
        roster->absences[i].matters = true;
    return add_built_ins(roster, request, false, error);
}

bool roster_make(struct roster *roster, const struct roster_request *request, struct error *error)
{
    *roster = (struct roster){0};
    if (!request->backends.count)
        return add_defaults(roster, request, error);
    for (int i = 0; i < request->backends.count; i++)
        if (!add_backend(roster, request, request->backends.items[i], error))
            return false;
    return find_all_devices(roster, request, error);
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->absence_count; i++) {
        free(roster->absences[i].backend);
        free(roster->absences[i].reason);
    }
    free(roster->absences);
    free(roster->crews);
}

bool roster_explain(const struct roster *roster, struct error *error)
{
    const struct absence *const absences = roster->absences;
    for (size_t first = 0, i = 1; i <= roster->absence_count; i++) {
        if (i < roster->absence_count && !strcmp(absences[i].reason, absences[first].reason))
            continue;
        const bool several = i - first > 1;
        for (; first < i - 1; first++)
            fprintf(stderr, "%s%s", absences[first].backend, first < i - 2 ? ", " : " and ");
        fprintf(stderr, "%s %s left out: %s\n", absences[first].backend, several ? "are" : "is",
                absences[first].reason);
        first = i;
    }
    return roster->crew_count || error_set(error, EXIT_INCOMPLETE, "no backend can run here");
}

bool roster_is_whole(const struct roster *roster)
{
    for (size_t i = 0; i < roster->absence_count; i++)
        if (roster->absences[i].matters)
            return false;
    return true;
}

static bool runs_library(const struct roster *roster, const char *library)
{
    for (const struct crew *crew = roster->crews; crew < roster->crews + roster->crew_count; crew++)
        for (int i = 0; i < crew->backend_count; i++)
            if (!strcmp(crew->backends[i].facts.library, library))
                return true;
    return false;
}

void roster_warn_of_strangers(const struct roster *roster, const struct rules *rules,
                              const char *known_path)
{
    for (const struct rule *rule = rules->items + rules->shipped_count;
         rule < rules->items + rules->count; rule++)
        if (!rules_ship_for(rules, rule->library) && !runs_library(roster, rule->library))
            fprintf(stderr,
                    "Warning: %s: known fault %s matches nothing: \"%s\" is neither a built-in "
                    "library nor that of a backend in this run\n",
                    known_path, rule->id, rule->library);
}
