#include "client/net/local_server.h"

#include "common/memory.h"
#include "common/os/descriptor.h"
#include "common/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *after(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

/* With --child the server writes its addresses or its complaint, and then closes its output. */
static bool read_greeting(struct local_server *server, int greeting, struct why *why)
{
    FILE *output = allocated(fdopen(greeting, "r"));
    char line[1024];
    const char *rest;
    struct address web;
    bool listening = false;

    why_set(why, "the server ended without a word");
    while (fgets(line, sizeof line, output)) {
        line[strcspn(line, "\n")] = '\0';
        if ((rest = after(line, "listening on "))) {
            listening = address_parse(rest, 0, &server->address, why);
        } else if ((rest = after(line, "web on http://"))) {
            line[strlen(line) - 1] = '\0';
            server->web_port = address_parse(rest, 0, &web, why) ? web.port : 0;
        } else if ((rest = after(line, "fingerprint "))) {
            fingerprint_parse(rest, &server->address.fingerprint, NULL);
        } else if ((rest = after(line, "host key "))) {
            text_clean(server->host_key.text, sizeof server->host_key.text, rest);
        } else if ((rest = after(line, "highwave-server: "))) {
            why_set(why, "%s", rest);
        }
    }
    fclose(output);
    return listening;
}

static pid_t spawn(const char *const *arguments, bool with_password, const char *log_path,
                   int input, int *output, struct why *why)
{
    char *program = process_sibling("highwave-server");
    size_t given = 0, count = 0;

    while (arguments[given])
        given++;
    const char **argv = xcalloc(given + 5, sizeof *argv);
    argv[count++] = program;
    argv[count++] = "--child";
    argv[count++] = log_path ? log_path : "/dev/null";
    if (with_password)
        argv[count++] = "--password-file=/dev/stdin";
    while (*arguments)
        argv[count++] = *arguments++;
    pid_t process =
        process_start(argv, (struct child_streams){input, CHILD_PIPE, CHILD_PIPE, output}, why);
    free((void *)argv);
    free(program);
    return process;
}

bool local_server_start(struct local_server *server, const char *const *arguments,
                        const char *password, const char *log_path, struct why *why)
{
    int lifeline[2], greeting;

    *server = (struct local_server){0};
    if (!pipe_open(lifeline, why))
        return false;

    dprintf(lifeline[1], "%s\n", password);
    server->lifeline = lifeline[1];
    server->process = spawn(arguments, *password, log_path, lifeline[0], &greeting, why);
    close(lifeline[0]);

    bool ok = server->process > 0 && read_greeting(server, greeting, why);
    int status = ok ? 0 : local_server_stop(server);
    if (status > CHILD_EXIT_KINDS)
        why_set_kind(why, (enum why_kind)(status - CHILD_EXIT_KINDS));
    return ok;
}

bool local_server_start_private(struct local_server *server, const char *data, const char *log_path,
                                struct why *why)
{
    const char *const arguments[] = {
        "--listen=127.0.0.1:0",
        "--no-discovery",
        "--grace=0",
        "--max-wait=0",
        "--name=this computer",
        data ? "--data" : "--temporary",
        data,
        NULL,
    };
    const struct secret password = secret_new();
    bool ok = local_server_start(server, arguments, password.text, log_path, why);

    server->password = password;
    return ok;
}

/* macOS reports nothing, not even a hangup, unless some event is asked for. */
bool local_server_has_died(const struct local_server *server)
{
    struct pollfd lifeline = {server->lifeline, POLLOUT};

    return server->process > 0 && poll(&lifeline, 1, 0) > 0 && (lifeline.revents & ~POLLOUT);
}

int local_server_stop(struct local_server *server)
{
    if (server->process == 0)
        return 0;
    close(server->lifeline);
    int status = process_wait(server->process);
    server->process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}
