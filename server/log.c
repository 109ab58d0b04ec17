#include "server/log.h"

#include "common/os/clock.h"
#include "common/text.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static int destination = STDERR_FILENO;

void server_log_to(int file)
{
    destination = file;
}

void server_log(const char *format, ...)
{
    struct pollfd log = {destination, POLLOUT, 0};
    char text[768];
    va_list arguments;

    if (poll(&log, 1, 0) != 1)
        return;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dprintf(destination, "%s %s\n", clock_timestamp().text, text_format("%s", text).text);
}
