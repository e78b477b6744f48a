/* Which backends can run here, on which devices, and why the others cannot. */
#ifndef HARNESS_ROSTER_H
#define HARNESS_ROSTER_H

#include "harness/protocol.h"
#include "suites/rules.h"
#include "suites/selection.h"

enum { MAX_DEVICES = 64 };

struct roster_request {
    /* Each is [LABEL=]NAME_OR_PLUGIN[@LIBRARY]. With none: all on GPUs, or else cpu. */
    struct chosen backends;
    int ordinals[MAX_DEVICES]; /* with none, the first GPU */
    int ordinal_count;
    bool all_devices, exact_allocations;
};

struct backend {
    const char *spec; /* as the user would name it again */
    char label[WORD_LIMIT];
    char plugin[PATH_MAX], preload[PATH_MAX];
    struct backend_facts facts;
};

struct device {
    char label[WORD_LIMIT + 16];
    int ordinal;
    struct sgb_device_info info;
};

/* Backends that share workers: those of one platform, unless one is another build of a library. */
struct crew {
    struct backend backends[MAX_BACKENDS];
    struct device devices[MAX_DEVICES];
    int backend_count, device_count;
    bool exact_allocations;
};

struct absence {
    char *backend, *reason;
    bool matters; /* it makes the run incomplete */
};

struct roster {
    struct crew *crews;
    struct absence *absences;
    size_t crew_count, absence_count;
};

/* Fails on bad usage only; a missing backend is an absence. Call roster_free either way. */
bool roster_make(struct roster *roster, const struct roster_request *request, struct error *error);
void roster_free(struct roster *roster);

/* Prints the absences to standard error. False, with EXIT_INCOMPLETE, if no backend is left. */
bool roster_explain(const struct roster *roster, struct error *error);
bool roster_is_whole(const struct roster *roster);

void crew_brief(const struct crew *crew, int ordinal, struct briefing *briefing);
bool crew_is_on_host(const struct crew *crew);
struct subject backend_subject(const struct backend *backend);

/* A warning for the caller to free, or NULL if the rules have met this library on such a device. */
char *backend_describe_unmet(const struct backend *backend, const struct device *device,
                             const struct rules *rules);

/*
 * Warns of a site's known faults whose library is neither built in nor in the run. It is no error,
 * because one file may serve runs with and without the site's own plug-in.
 */
void roster_warn_of_strangers(const struct roster *roster, const struct rules *rules,
                              const char *known_path);

#endif
