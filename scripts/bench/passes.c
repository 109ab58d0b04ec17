/* Preloaded into the server, it measures the CPU time from one wait of the loop to the next. After
 * SIGUSR1 it prints the longest such pass, in milliseconds, and starts again. */
#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <time.h>

static volatile sig_atomic_t asked;

static void on_signal(int number)
{
    asked = number;
}

static double cpu_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* The signal is let in only during the wait, so none is missed. */
int epoll_wait(int epfd, struct epoll_event *events, int maxevents, int timeout)
{
    static double began, longest;
    static sigset_t while_waiting;
    double took = cpu_ms() - began;

    if (began == 0) {
        sigset_t blocked;
        sigemptyset(&blocked);
        sigaddset(&blocked, SIGUSR1);
        sigprocmask(SIG_BLOCK, &blocked, &while_waiting);
        sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
    longest = took > longest ? took : longest;
    if (asked) {
        dprintf(1, "%f\n", longest);
        longest = asked = 0;
    }
    int ready = epoll_pwait(epfd, events, maxevents, timeout, &while_waiting);
    began = cpu_ms();
    return ready;
}
