#include "client/plain/table.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/log_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <wchar.h>

static const json_t *cell_of(const json_t *rows, size_t row, const struct column *column)
{
    return json_object_get(json_array_get(rows, row), column->key);
}

static struct phrase cell_text(const json_t *cell)
{
    if (json_is_number(cell))
        return text_format("%.15g", json_number_value(cell));
    if (json_is_boolean(cell))
        return text_format("%s", json_is_true(cell) ? "true" : "false");
    return text_format("%s", json_is_string(cell) ? json_string_value(cell) : "");
}

static int width_of(const char *text)
{
    int width = 0;

    for (int32_t point; (point = text_next(&text));)
        width += wcwidth(point) < 0 ? 1 : wcwidth(point);
    return width;
}

struct layout {
    int width;
    bool is_numeric; /* and so aligned to the right */
};

static struct layout layout_of(const struct column *column, const json_t *rows)
{
    struct layout layout = {width_of(column->heading)};

    for (size_t row = 0; row < json_array_size(rows); row++) {
        layout.width = MAX(layout.width, width_of(cell_text(cell_of(rows, row, column)).text));
        layout.is_numeric |= json_is_number(cell_of(rows, row, column));
    }
    return layout;
}

/* Spaces are owed until something follows them, so that no line ends in any. */
static void print_aligned(const char *text, struct layout layout, int *owed)
{
    int padding = layout.width - width_of(text);

    *owed += 2 + (layout.is_numeric ? padding : 0);
    if (*text) {
        printf("%*s%s", *owed, "", text);
        *owed = 0;
    }
    *owed += layout.is_numeric ? 0 : padding;
}

static void print_text(const struct column *columns, size_t count, const json_t *rows)
{
    struct layout *layouts = xcalloc(count + 1, sizeof *layouts);

    for (size_t i = 0; i < count; i++)
        if (columns[i].heading)
            layouts[i] = layout_of(&columns[i], rows);
    for (size_t line = 0; line <= json_array_size(rows); line++) {
        int owed = 0;
        for (size_t i = 0; i < count; i++)
            if (columns[i].heading)
                print_aligned(line ? cell_text(cell_of(rows, line - 1, &columns[i])).text
                                   : columns[i].heading,
                              layouts[i], &owed);
        putchar('\n');
    }
    free(layouts);
}

/* Some spreadsheets skip spaces first, and some take the full-width signs too. */
static bool looks_like_formula(const char *text)
{
    if (*text == '\t' || *text == '\r')
        return true;
    text_trim(&text);

    int32_t point = text_next(&text);
    point -= point > 0xFF00 && point < 0xFF5F ? 0xFF00 - ' ' : 0;
    return point == '=' || point == '+' || point == '-' || point == '@';
}

/* Text is always quoted, so that a spreadsheet which splits at semicolons keeps it whole too. */
static void print_quoted(const char *text)
{
    const struct phrase clean = text_format("%s", text);

    fputs(looks_like_formula(text) ? "\"'" : "\"", stdout);
    for (const char *letter = clean.text; *letter; letter++)
        printf(*letter == '"' ? "%c\"" : "%c", *letter);
    putchar('"');
}

static void print_csv(const struct column *columns, size_t count, const json_t *rows)
{
    for (size_t line = 0; line <= json_array_size(rows); line++) {
        for (size_t i = 0; i < count; i++) {
            const json_t *cell = line ? cell_of(rows, line - 1, &columns[i]) : NULL;
            if (!line || json_is_string(cell))
                print_quoted(line ? json_string_value(cell) : columns[i].key);
            else
                fputs(cell_text(cell).text, stdout);
            putchar(i + 1 < count ? ',' : '\n');
        }
    }
}

static void print_json(const struct column *columns, size_t count, const json_t *rows)
{
    json_auto_t *list = json_array();

    for (size_t row = 0; row < json_array_size(rows); row++) {
        json_t *object = json_object();
        for (size_t i = 0; i < count; i++) {
            const json_t *cell = cell_of(rows, row, &columns[i]);
            json_object_set_new(object, columns[i].key, cell ? json_deep_copy(cell) : json_null());
        }
        json_array_append_new(list, object);
    }
    log_write_message(list, stdout);
}

void table_print(const struct column *columns, const json_t *rows, enum table_format format)
{
    size_t count = 0;

    while (columns[count].key)
        count++;
    (format == TABLE_TEXT  ? print_text
     : format == TABLE_CSV ? print_csv
                           : print_json)(columns, count, rows);
}
