/* Counts what a backend's values were really judged on. */
#ifndef SUITES_COVERAGE_H
#define SUITES_COVERAGE_H

#include "matrices/matrix.h"

struct coverage;

struct coverage *coverage_new(void);
void coverage_free(struct coverage *coverage);

/* `judged` is false for a case that was refused or skipped, or that has no entry. */
void coverage_add(struct coverage *coverage, const char *case_name, const struct matrix *matrix,
                  bool judged);

/* A phrase for a summary, which the caller frees; NULL if no case had values to judge. */
char *coverage_describe(const struct coverage *coverage);

/* Counts a judged case under the backend's name for its way through the library. */
void coverage_add_path(struct coverage *coverage, const char *path);

/* Like coverage_describe; NULL if the backend named no path. */
char *coverage_describe_paths(const struct coverage *coverage);

#endif
