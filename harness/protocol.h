/* What passes between the supervisor and a worker. Both come from one build, so structs do. */
#ifndef HARNESS_PROTOCOL_H
#define HARNESS_PROTOCOL_H

#include <limits.h>
#include <stdatomic.h>

#include "core/fields.h"
#include "harness/health.h"
#include "harness/stopwatch.h"
#include "suites/observation.h"

/* A worker finds these open. Its standard output and error belong to the libraries. */
enum { SOCKET_DESCRIPTOR = 3, BEACON_DESCRIPTOR = 4 };

enum { MAX_BACKENDS = 8, NO_BACKEND = -1, REASON_BYTES = 512, WORD_LIMIT = 48 };

/* A shared page on which a worker announces each library call before making it. */
struct beacon {
    atomic_int backend; /* NO_BACKEND between calls */
    atomic_int stage;
    atomic_bool spoilt;
    _Atomic double since; /* monotonic_seconds */
};

/* Work to do before the greeting. */
enum errand { ERRAND_NONE, ERRAND_MEASURE, ERRAND_COMPANION };

struct errand_report {
    char problem[REASON_BYTES]; /* "" unless it could not be done */
    double copy_bytes_per_us;
    struct health health;
    char file[WORD_LIMIT];  /* of the companion; "" if it is not installed */
    struct version version; /* all 0 if it does not tell */
    int status;             /* from creating and destroying its handle */
};

/* The supervisor's first message. */
struct briefing {
    char plugins[MAX_BACKENDS][PATH_MAX];
    char preload[PATH_MAX]; /* another build of the library, or "" */
    int backend_count;
    int ordinal; /* of the device; negative asks only what the plug-ins are */
    int supervisor;
    bool exact_allocations;
    enum errand errand;
    int companion; /* a position in `companions` */
};

struct backend_facts {
    char name[WORD_LIMIT], library[WORD_LIMIT], platform[WORD_LIMIT];
    struct version version;
    char problem[REASON_BYTES]; /* "" if it is ready */
};

/* The worker's answer to the briefing. */
struct greeting {
    enum sgb_presence presence;
    char reason[REASON_BYTES]; /* unless READY */
    struct sgb_device_info device;
    struct backend_facts backends[MAX_BACKENDS];
    struct errand_report errand;
};

/* To repeat a case that passed, on copies of its arrays that fill a share of the free memory. */
struct soak_order {
    double seconds; /* for each backend; 0 for no soak */
    double memory_share;
};

struct soak {
    int64_t calls;
    uint64_t bytes, wrong_bits;
    double busy_seconds;              /* by the device's clock */
    double first_gflops, last_gflops; /* over the first and the last third, checks included */
};

/* How the device fared while a case was timed or soaked, and what the worker did meanwhile. */
struct vitals {
    struct health health;
    struct soak soak;
    struct phase_times spent; /* since its previous reply */
};

/* Comes with the descriptor of a shared matrix if the case names one. */
struct request {
    unsigned backends; /* a bit for each */
    int threads;
    struct soak_order soak;
    char case_name[CASE_NAME_BYTES];
};

/* One for each backend asked. After a fatal symptom the worker sends no more, and exits. */
struct reply {
    int backend;
    struct observation seen;
    struct vitals vitals;
    bool timed;
    struct timing timing; /* sent only if timed */
};

/* `descriptor` travels with the message unless it is negative. False if the other end is gone. */
bool message_send(int socket, const void *message, size_t bytes, int descriptor);

/* False if the other end is gone. `*descriptor`, if wanted, is -1 where none came. */
bool message_receive(int socket, void *message, size_t capacity, int *descriptor);

#endif
