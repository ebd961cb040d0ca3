/* Writes indented JSON. A key is NULL inside an array and at the top. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Set `out`, and leave the other fields zero. */
typedef struct {
    FILE *out;
    int depth;
    int flat_from; /* the depth from which members share a line; 0 for none */
    bool has_members;
} Json;

/* `bracket` is { or [, and then } or ]. */
void json_open(Json *json, const char *key, char bracket);
/* The same, with all its contents on one line. */
void json_open_flat(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

void json_null(Json *json, const char *key);
void json_bool(Json *json, const char *key, bool value);
/* null unless finite. */
void json_number(Json *json, const char *key, double value);
/* Bytes that are not UTF-8 become U+FFFD. */
void json_string(Json *json, const char *key, const char *text);
/* The same, but null for "". */
void json_text(Json *json, const char *key, const char *text);
