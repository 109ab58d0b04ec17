#include "client/app/host_options.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/os/folder.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HOSTED_GRACE_SECONDS = 1800 };

struct server_flags host_options_unset(void)
{
    struct server_flags flags = SERVER_FLAGS_UNSET;

    flags.grace_seconds = HOSTED_GRACE_SECONDS;
    return flags;
}

/* The page is served no more widely than the game, and gets a free port if that does. */
static struct phrase usual_http(const char *listen)
{
    struct address address = {"*", GAME_PORT};

    if (listen)
        address_parse(listen, GAME_PORT, &address, NULL);
    address.port = address.port ? WEB_PORT : 0;
    return address_text(&address);
}

bool host_options_check(const struct server_flags *flags, struct why *why)
{
    struct server_flags whole = *flags;

    whole.http = whole.http ? whole.http : "*";
    return server_flags_check(&whole, "server-name", why);
}

/* `continue` may be typed in another folder. */
static json_t *absolute(const char *path)
{
    char *here = *path != '/' ? getcwd(NULL, 0) : NULL;
    json_t *whole = here ? json_sprintf("%s/%s", here, path) : json_string(path);

    free(here);
    return whole;
}

/* NULL for what cannot be read a second time, such as a pipe. */
static char *lasting_path(const char *path)
{
    char *real = path ? realpath(path, NULL) : NULL;
    struct stat status;

    if (real && stat(real, &status) == 0 && S_ISREG(status.st_mode))
        return real;
    free(real);
    return NULL;
}

/* False for text that is not UTF-8. */
static bool write_flag(json_t *options, const struct flag *flag)
{
    bool is_path = text_listed(flag->value, (const char *[]){"FILE", "DIR", NULL});

    if (flag->on && *flag->on)
        json_object_set_new(options, flag->name, json_true());
    if (flag->number && *flag->number >= flag->min && *flag->number <= flag->max)
        json_object_set_new(options, flag->name, json_integer(*flag->number));
    if (flag->list && flag->list->count > 0) {
        json_t *words = json_array();
        json_object_set_new(options, flag->name, words);
        for (int i = 0; i < flag->list->count; i++)
            if (json_array_append_new(words, json_string(flag->list->words[i])) != 0)
                return false;
    }
    return !flag->text || !*flag->text ||
           json_object_set_new(options, flag->name,
                               is_path ? absolute(*flag->text) : json_string(*flag->text)) == 0;
}

json_t *host_options_write(const struct server_flags *flags, struct why *why)
{
    struct server_flags whole = *flags;
    const struct flag table[] = {SERVER_FLAGS(whole, "name")};
    const struct phrase http = usual_http(flags->listen);
    char *usual_data = user_path(USER_DATA, "server");
    char *password_file = lasting_path(flags->password_file);
    json_t *options = json_object();

    whole.http = whole.http ? whole.http : http.text;
    whole.data = whole.data || whole.temporary ? whole.data : usual_data;
    whole.password_file = password_file;
    for (size_t i = 0; options && i < COUNT_OF(table); i++)
        if (!write_flag(options, &table[i])) {
            why_set(why, "the server's names and paths must be UTF-8 text");
            json_replace(&options, NULL);
        }
    free(password_file);
    free(usual_data);
    return options;
}

static void add_argument(json_t *arguments, const char *name, const json_t *value)
{
    if (json_is_true(value))
        json_array_append_new(arguments, json_sprintf("--%s", name));
    else if (json_is_integer(value))
        json_array_append_new(
            arguments, json_sprintf("--%s=%" JSON_INTEGER_FORMAT, name, json_integer_value(value)));
    else if (json_string_length(value) > 0)
        json_array_append_new(arguments, json_sprintf("--%s=%s", name, json_string_value(value)));
}

json_t *host_options_arguments(const json_t *options)
{
    struct server_flags unused;
    const struct flag table[] = {SERVER_FLAGS(unused, "name")};
    /* Release 0.1 did not save the grace time. A later argument takes the place of this one. */
    json_t *arguments = json_pack("[o]", json_sprintf("--grace=%d", HOSTED_GRACE_SECONDS));

    for (const struct flag *flag = table; flag < table + COUNT_OF(table); flag++) {
        const json_t *value = json_object_get(options, flag->name), *word;
        size_t i;
        if (flag->text == &unused.password_file || flag->on == &unused.temporary)
            continue;
        add_argument(arguments, flag->name, value);
        json_array_foreach (value, i, word)
            add_argument(arguments, flag->name, word);
    }
    return arguments;
}
