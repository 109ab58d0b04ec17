/* A table on standard output: for a person, a spreadsheet or a program. */
#pragma once

#include <jansson.h>

enum table_format { TABLE_TEXT, TABLE_CSV, TABLE_JSON };

struct column {
    const char *key;     /* in each row, and the column's name in CSV */
    const char *heading; /* for a person; NULL leaves the column out of the text */
};

/* `rows` is a list of objects whose values are numbers, strings or booleans, or missing. The
 * columns end with a NULL key. JSON is one list of those objects, with just the columns' keys. */
void table_print(const struct column *columns, const json_t *rows, enum table_format format);
