/* A log, as `replay` reads, checks and tells it. */
#include "tests/fuzz/fuzz.h"

#include "client/plain/plain.h"
#include "proto/log_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct transcript log = {0};
    struct why why;
    bool parsed = log_parse((const char *)data, size, &log, &why);

    if (!parsed || !log_verify(&log, &why))
        require_printable(why.text);
    if (parsed) {
        require(!strchr(log_file_name(log.start).text, '/'));
        plain_replay(&log);
    }
    transcript_clear(&log);
    return 0;
}
