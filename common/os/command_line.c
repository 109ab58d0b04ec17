#include "common/os/command_line.h"

#include "common/os/system.h"
#include "common/text.h"
#include "common/version.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_WIDTH = 79, HELP_INDENT = 26 };

void command_print_wrapped(FILE *out, const char *text, int indent)
{
    for (int column = indent; *text; text += *text == ' ' || *text == '\n') {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > HELP_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = fprintf(out, "\n%*s", indent, "") - 1;
    }
    fputc('\n', out);
}

static void print_flag(FILE *out, const char *name, const char *value, const char *help)
{
    int column = fprintf(out, "  --%s%s%s", name, value ? " " : "", value ? value : "");

    if (column + 2 > HELP_INDENT)
        column = fprintf(out, "\n") - 1;
    fprintf(out, "%*s", HELP_INDENT - column, "");
    command_print_wrapped(out, help, HELP_INDENT);
}

static void print_help(const struct command_line *command, FILE *out)
{
    fprintf(out, "Usage: %s %s\n\n", command->name, command->usage);
    command_print_wrapped(out, command->summary, 0);
    if (command->commands)
        fputs("\nCommands:\n", out);
    for (const struct command_entry *entry = command->commands; entry && entry->name; entry++)
        fprintf(out, "  %-*s%s\n", HELP_INDENT - 2, entry->name, entry->help);
    fputs("\nOptions:\n", out);
    for (const struct flag *flag = command->flags; flag && flag->name; flag++)
        print_flag(out, flag->name, flag->value, flag->help);
    print_flag(out, "help", NULL, "show this help");
    print_flag(out, "version", NULL, "show the version");
    fprintf(out, "\nExample:\n  %s\n", command->example);
}

int command_misuse(const struct command_line *command, const char *format, ...)
{
    char text[sizeof(struct why)];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\nTry '%s%s --help'.\n", command->name,
            text_clean(text, sizeof text, text), system_program_path(),
            command->name + strcspn(command->name, " "));
    return EXIT_USAGE;
}

int command_failure(const struct why *why)
{
    fprintf(stderr, "%s: ", system_program_name());
    text_write(why->text, stderr);
    fputc('\n', stderr);
    return EXIT_FAILURE;
}

static bool add_word(struct word_list *list, const char *word, struct why *why)
{
    if (list->count == ARGUMENTS_MAX)
        return refuse(why, "more than %d arguments of one kind", ARGUMENTS_MAX);
    list->words[list->count++] = word;
    return true;
}

static bool set_flag(const struct flag *flag, const char *value, struct why *why)
{
    long number;

    if (flag->list)
        return add_word(flag->list, value, why);
    if (flag->text)
        *flag->text = value;
    else if (text_to_typed_long(value, flag->min, flag->max, &number))
        *flag->number = (int)number;
    else
        return refuse(why, "--%s takes a whole number from %d to %d, not '%s'", flag->name,
                      flag->min, flag->max, value);
    return true;
}

/* Takes "--name", "--name=value" or "--name value", and leaves *next after what it took. */
static bool read_flag(const struct flag *flags, const char *word, char ***next, struct why *why)
{
    size_t length = strcspn(word, "=");
    const struct flag *flag = flags;

    while (flag && flag->name &&
           (word[1] != '-' || strlen(flag->name) + 2 != length ||
            strncmp(flag->name, word + 2, length - 2) != 0))
        flag++;
    if (!flag || !flag->name)
        return refuse(why, "there is no option %.*s", (int)length, word);
    if (flag->on) {
        *flag->on = true;
        return !word[length] || refuse(why, "--%s takes no value", flag->name);
    }
    if (word[length])
        return set_flag(flag, word + length + 1, why);
    if (!**next)
        return refuse(why, "--%s needs %s after it", flag->name, flag->value);
    return set_flag(flag, *(*next)++, why);
}

int command_parse(const struct command_line *command, int argc, char **argv,
                  struct word_list *operands)
{
    struct word_list unwanted;
    bool flags_end = false;
    struct why why;

    operands = operands ? operands : &unwanted;
    *operands = (struct word_list){0};
    for (char **next = argv + 1; next < argv + argc;) {
        const char *word = *next++;
        if (flags_end || word[0] != '-' || !word[1]) {
            if (operands->count == command->max_operands)
                return command_misuse(command, "did not expect '%s'", word);
            if (!add_word(operands, word, &why))
                return command_misuse(command, "%s", why.text);
        } else if (strcmp(word, "--") == 0) {
            flags_end = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(command, stdout);
            return EXIT_SUCCESS;
        } else if (strcmp(word, "--version") == 0) {
            printf("%.*s " HIGHWAVE_VERSION "\n", (int)strcspn(command->name, " "), command->name);
            return EXIT_SUCCESS;
        } else if (!read_flag(command->flags, word, &next, &why)) {
            return command_misuse(command, "%s", why.text);
        }
    }
    if (operands->count < command->min_operands)
        return command_misuse(command, "expected %s", command->usage);
    return COMMAND_GO_ON;
}
