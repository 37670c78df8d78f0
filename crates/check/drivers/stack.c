// Tells a stack overflow from any other bad access, in C and C++. Both end in the same signal.
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// The lowest address that the stack may grow to, give or take this much.
static uintptr_t stack_end;
static const uintptr_t SLACK = 4 << 20;

static void name_overflow(int number, siginfo_t *fault, void *context) {
    uintptr_t address = (uintptr_t)fault->si_addr;
    if (address > stack_end - SLACK && address < stack_end + SLACK) {
        write(STDERR_FILENO, "stack overflow\n", 15);
    }
    // The access is tried again, and this time the signal ends the program.
    signal(number, SIG_DFL);
}

__attribute__((constructor)) static void watch_stack(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    stack_end = (uintptr_t)&limit - limit.rlim_cur;

    // The handler needs a stack of its own, since the usual one is full.
    static char spare[1 << 17];
    stack_t stack;
    memset(&stack, 0, sizeof stack);
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    sigaltstack(&stack, NULL);

    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_sigaction = name_overflow;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, NULL);
}
