/* What a worker saw when it put one case to one library. The rules turn it into a verdict. */
#ifndef SUITES_OBSERVATION_H
#define SUITES_OBSERVATION_H

#include "core/record.h"

enum stage {
    STAGE_NONE,
    STAGE_CREATE_HANDLE,
    STAGE_SET_POINTER_MODE,
    STAGE_CREATE_DENSE,
    STAGE_CREATE_SPARSE,
    STAGE_SET_DENSE_BATCH,
    STAGE_SET_SPARSE_BATCH,
    STAGE_BUFFER_SIZE,
    STAGE_PREPROCESS,
    STAGE_COMPUTE,
    STAGE_DESTROY_DENSE,
    STAGE_DESTROY_SPARSE,
    STAGE_COUNT
};
extern const char *const stage_names[];

enum symptom {
    SYMPTOM_NONE,
    SYMPTOM_REFUSED,       /* a status other than success, and nothing changed */
    SYMPTOM_INEXPRESSIBLE, /* the API has no way to make the call */
    SYMPTOM_NOT_RUN,       /* for a reason that is not the library's doing */
    SYMPTOM_WRONG,
    SYMPTOM_NAN, /* wrong, and every wrong entry is NaN */
    SYMPTOM_STRAY_WRITE,
    SYMPTOM_UNREPEATABLE,
    SYMPTOM_SLOWER, /* these three show only beside an earlier run */
    SYMPTOM_VANISHED,
    SYMPTOM_CHANGED,
    SYMPTOM_DEVICE_ERROR,
    SYMPTOM_CRASH,
    SYMPTOM_TIMEOUT,
};
extern const char *const symptom_names[];

/* Whether the worker's process or device context is lost with it. */
static inline bool symptom_is_fatal(enum symptom symptom)
{
    return symptom >= SYMPTOM_DEVICE_ERROR;
}

struct observation {
    enum symptom symptom;
    enum stage stage;
    sgb_status status;
    bool returned; /* the call of `stage` came back, with `status` */
    bool spoilt;   /* a status case got past its unspoilt call */
    int64_t judged;
    double error_ratio;
    char path[PATH_NAME_BYTES]; /* of the call that was judged, if the backend names it */
    char detail[DETAIL_BYTES];
};

/* Sets the symptom and its detail. Always returns false, for `return observe(...)`. */
bool observe(struct observation *seen, enum symptom symptom, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
