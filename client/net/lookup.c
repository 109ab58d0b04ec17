/* Only getaddrinfo() knows every source of names (the hosts file, DNS, mDNS), and it blocks, so it
 * runs on a thread. The thread shares no memory with the loop: it owns a copy of the question, and
 * writes the result in one piece to a socket, whose other end is simply closed to cancel. */
#include "client/net/lookup.h"

#include "common/memory.h"
#include "common/os/descriptor.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct host_lookup {
    int socket;
    struct event *answered;
    lookup_done *done;
    void *context;
};

struct question {
    struct address address;
    int socket;
};

static void *answer(void *argument)
{
    struct question *question = argument;
    struct lookup_result result = {0};
    struct addrinfo *found = address_resolve(&question->address, &result.why);

    for (const struct addrinfo *each = found; each; each = each->ai_next)
        if (result.count < LOOKUP_ADDRESSES_MAX && each->ai_addrlen <= sizeof *result.addresses)
            memcpy(&result.addresses[result.count++], each->ai_addr, each->ai_addrlen);
    if (found)
        freeaddrinfo(found);
    send(question->socket, &result, sizeof result, 0);
    close(question->socket);
    free(question);
    return NULL;
}

/* The thread blocks every signal, so that they all go to the event loop's. */
static bool start_thread(struct question *question)
{
    sigset_t all, before;
    pthread_t thread;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&thread, NULL, answer, question) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

static void on_answered(evutil_socket_t socket, short what, void *argument)
{
    const struct host_lookup *lookup = argument;
    struct lookup_result result;

    (void)what;
    if (recv(socket, &result, sizeof result, 0) != sizeof result)
        result = (struct lookup_result){.why = {"cannot look up the host: too many open files"}};
    lookup->done(lookup->context, &result);
}

struct host_lookup *lookup_start(struct event_base *base, const struct address *address,
                                 lookup_done *done, void *context)
{
    struct host_lookup *lookup = xmalloc(sizeof *lookup);
    int ends[2] = {-1, -1};
    bool paired = socket_open_pair(ends);

    *lookup = (struct host_lookup){
        ends[0], allocated(event_new(base, ends[0], EV_READ, on_answered, lookup)), done, context};
    if (!paired) {
        event_active(lookup->answered, EV_READ, 0);
        return lookup;
    }
    event_add(lookup->answered, NULL);

    struct question *question = xmalloc(sizeof *question);
    *question = (struct question){*address, ends[1]};
    if (address_is_numeric(address->host) || !start_thread(question))
        answer(question);
    return lookup;
}

void lookup_free(struct host_lookup *lookup)
{
    if (!lookup)
        return;
    event_free(lookup->answered);
    if (lookup->socket >= 0)
        close(lookup->socket);
    free(lookup);
}
