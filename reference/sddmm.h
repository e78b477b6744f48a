/* Judges every entry of an SDDMM result, from the very bytes that the library was given. */
#ifndef REFERENCE_SDDMM_H
#define REFERENCE_SDDMM_H

#include "matrices/format.h"
#include "reference/operand.h"

/* All arrays are in host memory, and C's values are those before the call. */
struct sddmm_inputs {
    struct operand a, b;
    struct sgb_sparse c;
    struct sgb_batch c_batch;
    enum sgb_scalar compute_type;
    double alpha[2], beta[2];
    bool whole_numbers; /* A, B and C hold nothing else, so small results must be exact */
};

/* What one element of C's values must become. */
struct expectation {
    double value[2];
    double bound; /* negative for padding, which must keep its bits */
};

struct judgement {
    int64_t judged, wrong;
    int64_t wrong_as_nan, wrong_as_before; /* among the wrong */
    int64_t padding_changed;
    double ratio;  /* the worst error over its bound */
    int64_t worst; /* the first element of C's values with that ratio */
};

struct reference;

/* An upper limit on what reference_new allocates. Looks at no array. */
uint64_t reference_bytes(const struct sddmm_inputs *inputs);

/* Borrows the arrays. */
struct reference *reference_new(const struct sddmm_inputs *inputs);

/* Also borrows reference_bytes of memory, because faulting in new pages outlasts the arithmetic. */
struct reference *reference_new_in(const struct sddmm_inputs *inputs, void *memory);
void reference_free(struct reference *reference);

/* The length of C's values, over all batches and with the gaps between them. */
int64_t reference_element_count(const struct sddmm_inputs *inputs);
struct expectation reference_expect(const struct reference *reference, int64_t element);
struct judgement reference_judge(struct reference *reference, const void *values);

/* Says how many entries are wrong, and how the worst one is. */
void reference_explain(const struct reference *reference, const struct judgement *judgement,
                       const void *values, char *text, size_t text_bytes);

#endif
