/* The host's log. Never pass it a token, a key, a password or an action. */
#pragma once

/* In place of standard error. */
void server_log_to(int file);

/* One line with the time. It is dropped if writing it would block. */
__attribute__((format(printf, 1, 2))) void server_log(const char *format, ...);
