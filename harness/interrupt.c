#include "harness/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t came;

static void note(int number)
{
    (void)number;
    came = true;
}

static void handle_with(void (*handler)(int))
{
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) != 0 || action.sa_handler == SIG_IGN)
        return;
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, NULL);
}

void interrupt_catch(void)
{
    handle_with(note);
}

void interrupt_release(void)
{
    handle_with(SIG_DFL);
}

bool interrupt_came(void)
{
    return came;
}
