#include "config/matrix.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "config/steps.h"

constexpr int MAX_COMBINATIONS = 256;
constexpr int MAX_COMBINATIONS_OF_A_CORPUS = 10000;
constexpr int MAX_LABEL_BYTES = 40;

/* One value of a setting. */
struct choice {
    const char *label;
    const cJSON *value; /* a JSON null leaves the setting at its default */
};

struct axis {
    const char *key;
    LIST(struct choice) choices;
};
typedef LIST(struct axis) axis_list;

static const char *label_of_text(struct arena *arena, const char *text)
{
    char *label = arena_strdup(arena, text);
    for (char *c = label; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("._-", *c) && (unsigned char)*c < 0x80)
            *c = '_';
    return *label && strlen(label) <= MAX_LABEL_BYTES ? label : nullptr;
}

/* Null if the value has no short name. Its place in the list would be none: a new value before it would hand its
 * budgets and approved images to another. */
static const char *label_of(struct arena *arena, const cJSON *value)
{
    if (value->string || cJSON_IsString(value))
        return label_of_text(arena, text_or(value->string, value->valuestring));
    if (cJSON_IsNull(value))
        return "default";
    if (cJSON_IsBool(value) || cJSON_IsNumber(value))
        return label_of_text(arena, json_print(arena, value));
    bool is_size = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2 && cJSON_IsNumber(value->child) &&
                   cJSON_IsNumber(value->child->next);
    return is_size ? label_of_text(arena, arena_printf(arena, "%gx%g", value->child->valuedouble,
                                                       value->child->next->valuedouble))
                   : nullptr;
}

static bool read_axis(struct reader *reader, const cJSON *json, struct axis *axis)
{
    *axis = (struct axis){json->string};
    for (const cJSON *value = json->child; value; value = value->next) {
        if (json_is_annotation(value->string))
            continue;
        const char *label = label_of(reader->arena, value);
        if (!label)
            return reader_fail(reader, axis->key,
                               "value %zu needs a name of up to %d bytes for its scenario's id: write "
                               "{\"NAME\": VALUE, ...} instead of a list",
                               axis->choices.count + 1, MAX_LABEL_BYTES);
        if (FIND(axis->choices, label))
            return reader_fail(reader, axis->key, "two values have the name \"%s\"", label);
        *PUSH(reader->arena, axis->choices) = (struct choice){label, value};
        if (axis->choices.count > MAX_COMBINATIONS)
            break;
    }
    return axis->choices.count ||
           reader_fail(reader, axis->key, "expected a list of values, or an object of named values");
}

/* Takes the matrix as it was written, so that no id shows what an environment variable holds. */
static bool read_axes(struct reader *reader, const struct scenario *scenario, axis_list *axes, size_t *combinations)
{
    const cJSON *matrix = json_get(scenario->json, "matrix");
    *combinations = 1;
    for (const cJSON *member = cJSON_IsObject(matrix) ? matrix->child : nullptr; member; member = member->next) {
        if (json_is_annotation(member->string))
            continue;
        if (cJSON_GetObjectItemCaseSensitive(scenario->json, member->string))
            return reader_fail(reader, member->string,
                               "the scenario has this key too; a matrix varies the settings that it leaves out");
        struct axis *axis = PUSH(reader->arena, *axes);
        if (!read_axis(reader, member, axis))
            return false;
        if ((*combinations *= axis->choices.count) > MAX_COMBINATIONS)
            return reader_fail(reader, nullptr, "at most %d combinations are allowed", MAX_COMBINATIONS);
    }
    return axes->count || reader_fail(reader, nullptr,
                                      "expected settings with their values, such as "
                                      "{\"colorScheme\": [\"light\", \"dark\"]}");
}

/* Turns a copy of the written scenario into combination `number` of `count`. */
static bool combine(struct reader *reader, const axis_list *axes, size_t number, size_t count, combination_reader *read,
                    struct scenario *scenario)
{
    cJSON *settings = json_own(reader->arena, cJSON_CreateObject());
    scenario->written_id = scenario->id;
    FOR_EACH (axis, *axes) {
        count /= axis->choices.count;
        const struct choice *choice = &axis->choices.items[number / count % axis->choices.count];
        scenario->id = arena_printf(reader->arena, "%s.%s-%s", scenario->id, axis->key, choice->label);
        if (!cJSON_IsNull(choice->value))
            cJSON_AddItemReferenceToObject(settings, axis->key, (cJSON *)choice->value);
    }
    if (!read(reader, settings, scenario))
        return false;
    cJSON_AddStringToObject(settings, "id", scenario->id);
    scenario->combination = settings;
    return name_is_plain(scenario->id) ||
           reader_fail(reader, nullptr, "the id \"%s\" will not do: " PLAIN_NAME_RULE, scenario->id);
}

static bool add_combinations(struct reader *reader, struct corpus *corpus, const struct scenario *written,
                             combination_reader *read)
{
    axis_list axes = {};
    size_t count = 0;
    if (!read_axes(reader, written, &axes, &count))
        return false;
    if (corpus->scenarios.count + count > MAX_COMBINATIONS_OF_A_CORPUS)
        return reader_fail(reader, nullptr, "this takes the corpus past %d scenarios", MAX_COMBINATIONS_OF_A_CORPUS);
    for (size_t number = 0; number < count; number++) {
        struct scenario *scenario = PUSH(reader->arena, corpus->scenarios);
        *scenario = *written;
        if (!combine(reader, &axes, number, count, read, scenario))
            return false;
    }
    return true;
}

bool matrix_expand(struct reader *reader, struct corpus *corpus, combination_reader *read)
{
    auto written = corpus->scenarios;
    corpus->scenarios = (typeof(corpus->scenarios)){};
    struct json_place list = {reader->place, "scenarios"}, item = {&list}, matrix = {&item, "matrix"};
    reader->place = &matrix;
    bool ok = true;
    for (; ok && item.index < written.count; item.index++) {
        const struct scenario *scenario = &written.items[item.index];
        if (scenario->matrix)
            ok = add_combinations(reader, corpus, scenario, read);
        else
            *PUSH(reader->arena, corpus->scenarios) = *scenario;
    }
    reader->place = list.parent;
    return ok;
}
