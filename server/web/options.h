/* How browsers reach the web port, as the host gave it. */
#pragma once

#include "common/os/command_line.h"
#include "proto/public_url.h"

struct web_options {
    struct word_list names; /* from --http-name */
    struct word_list trusted_proxies;
    struct public_url public_url;
};
