/* Field tables. One table for each struct drives reading it from JSON, validating it, writing it and its JSON Schema.
 */
#pragma once

#include "base/json.h"
#include "base/list.h"

/* The most that a file may hold that a person keeps. */
constexpr int INPUT_FILE_LIMIT = 16 << 20;

enum field_type : int {
    FIELD_STRING,  /* const char *; null when absent */
    FIELD_NUMBER,  /* double; NAN is left out when written */
    FIELD_INT,     /* int */
    FIELD_BOOL,    /* bool */
    FIELD_ENUM,    /* an enum whose values index `choices` */
    FIELD_JSON,    /* const cJSON *, of any kind; null when absent */
    FIELD_OBJECT,  /* a struct of `shape`. Without a key, its fields lie among those of the enclosing object */
    FIELD_POINTER, /* a pointer to a struct of `shape`; null when absent */
};

enum field_count : int {
    FIELD_ONE,
    FIELD_LIST, /* an array, as a LIST */
    FIELD_MAP,  /* an object, as a LIST of structs that begin with the key: {name, value}, or a struct of `shape` */
};

struct field {
    const char *key;
    enum field_type type;
    size_t offset;
    const char *help;
    enum field_count count;
    const struct shape *shape;
    const char *const *choices; /* null-terminated */
    double initial;             /* the value of an absent number, integer, boolean or enum */
    double min, max;            /* for numbers and integers, unless `max` is 0 */
    size_t length;              /* if set, a list has exactly this many items */
    bool required;
    bool nullable; /* written as null when it is absent */
    bool sparse;   /* not written while it is empty or has its initial value */
};

/* The start of a `struct field` initializer. */
#define FIELD(key, type, owner, member) key, FIELD_##type, offsetof(struct owner, member)

struct reader;

struct shape {
    const char *name; /* in JSON Schema's $defs */
    size_t size;
    const struct field *fields; /* read in this order */
    size_t field_count;
    /* If set, a bare string, array or number stands for an object with only that key. */
    const char *string_key, *array_key, *number_key;
    /* If set, a FIELD_MAP without a key, which takes every member of its type that has no field of its own. */
    const struct field *rest;
    /* Called after the initial values are set, and before the fields are read. */
    void (*prepare)(struct reader *reader, void *value);
    /* Called after the fields are read, for rules that span them. Fails through reader_fail. */
    bool (*check)(struct reader *reader, const cJSON *json, void *value);
};

/* The start of a `struct shape` initializer. */
#define SHAPE(name, owner, fields) name, sizeof(struct owner), fields, COUNT_OF(fields)

struct reader {
    struct arena *arena;
    const char *file; /* named in errors */
    struct error *error;
    void *context; /* for `prepare`, `check` and `expand` */
    /* If set, every string passes through it. It fails with null, after reader_fail. */
    const char *(*expand)(struct reader *reader, const char *text);
    bool lenient; /* pass over unknown keys, as in a file that another program or a later release wrote */
    bool salvage; /* pass over every fault too: what is missing or wrong keeps its initial value, or is "" */
    const struct json_place *place;
};

/* Fills `value`, whose strings and JSON are copied into the reader's arena. Unknown keys are errors. */
bool shape_read(struct reader *reader, const struct shape *shape, const cJSON *json, void *value);
/* The same, but what `json` leaves out keeps the value that it has. */
bool shape_read_over(struct reader *reader, const struct shape *shape, const cJSON *json, void *value);
/* Reads a file that a person keeps, strictly, into a new struct. `json`, if not null, gets the document. */
[[nodiscard]] void *shape_read_file(struct arena *arena, const struct shape *shape, const char *path,
                                    const cJSON **json, struct error *error);
/* Fails if two items of the list at `key`, which begin with their id, have the same one; or if there is no item. */
bool reader_check_ids(struct reader *reader, const char *key, const void *list, size_t item_size);
#define CHECK_IDS(reader, key, list) reader_check_ids(reader, key, &(list), sizeof *(list).items)
/* Sets the initial values of a zeroed struct. */
void shape_init(const struct shape *shape, void *value);
/* Fails with the file, the present place (or its member `key`, if not null) and the cause. Always false. */
[[gnu::format(printf, 3, 4)]] bool reader_fail(struct reader *reader, const char *key, const char *format, ...);

/* The caller deletes the tree, which may point into `value`. */
cJSON *shape_write(const struct shape *shape, const void *value);
/* The caller deletes the tree. */
cJSON *shape_schema(const struct shape *shape, const char *title);

/* The size of one item of a list or map field, and where in it the value lies. */
size_t field_item_size(const struct field *field);
size_t field_value_offset(const struct field *field);
