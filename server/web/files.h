/* The files of client/web, which are built in. */
#pragma once

#include <event2/http.h>

/* Answers with the file at that path, or that there is none. The path may be NULL. */
void files_serve(struct evhttp_request *request, const char *path);
