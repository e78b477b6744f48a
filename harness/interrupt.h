/* Ctrl-C, put off for long enough to sum a run up. A second one ends the program at once. */
#ifndef HARNESS_INTERRUPT_H
#define HARNESS_INTERRUPT_H

#include <stdbool.h>

/* Neither changes anything for a program that was started with the signal ignored. */
void interrupt_catch(void);
void interrupt_release(void);

bool interrupt_came(void);

#endif
