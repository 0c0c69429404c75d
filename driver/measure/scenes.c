#include "measure/scenes.h"

#include <string.h>

#include "base/text.h"

#include "measure/origins.h"
#include "measure/questions.h"
#include "model/work_count.h"

constexpr int MAX_TEXT_BYTES = 2500;
constexpr int MAX_NAME_BYTES = 200;

/* The innermost frame of the user's own code; or if there is none, the innermost of all. */
static struct origin *caller_in(struct site *site, const struct sample_log *log, struct arena *scratch,
                                const cJSON *stack)
{
    struct origin caller = {}, origin;
    const cJSON *frame = nullptr;
    cJSON_ArrayForEach (frame, stack) {
        if (!origin_parse(scratch, json_string(frame, ""), &origin))
            continue;
        origin = origin_at_line(site, origin.function, origin.file, origin.line, origin.column);
        bool is_own = !package_of(scratch, origin.file);
        caller = is_own || !caller.file ? origin : caller;
        if (is_own)
            break;
    }
    return caller.file ? arena_copy(log->arena, (struct origin[]){origin_keep(log, caller)}, sizeof caller) : nullptr;
}

static const char *clip(struct reader *reader, const char *text)
{
    return sample_log_clip(reader->context, reader->arena, text, MAX_TEXT_BYTES);
}

/* A part on each line, so that a change of an approved scene can be read in a diff. What is past the limit is left out.
 */
static struct bytes print_scene(struct arena *arena, const struct sample_log *log, const struct scene *scene)
{
    cJSON *json = json_own(arena, shape_write(&scene_shape, scene));
    redact_json(arena, log->secrets, json);
    struct buffer parts = {};
    for (const cJSON *part = json_get(json, "parts")->child; part; part = part->next) {
        const char *line = json_print(arena, part);
        if (parts.length + strlen(line) < SCENE_FILE_LIMIT - 200)
            buffer_join(&parts, ",\n", line);
    }
    char *text = arena_printf(arena, "{\"imageSha256\":\"%s\",\"parts\":[\n%s\n]}\n", scene->image_sha256,
                              buffer_finish(&parts, arena));
    return (struct bytes){(unsigned char *)text, strlen(text)};
}

static bool store_scene(struct arena *scratch, struct page *page, struct sampler *sampler, const cJSON *json,
                        struct picture *picture, struct error *error)
{
    struct sample_log log = *page->log;
    log.arena = scratch;
    struct scene scene = {};
    struct reader reader = {scratch, "a scene", error, &log, clip, .lenient = true, .salvage = true};
    if (!shape_read(&reader, &scene_shape, json, &scene))
        return false;
    scene.image_sha256 = picture->sha256;
    const cJSON *parts = json_get(json, "parts"), *given = cJSON_IsArray(parts) ? parts->child : nullptr;
    for (size_t i = 0; given && i < scene.parts.count; i++, given = given->next)
        scene.parts.items[i].caller = caller_in(sampler->site, &log, scratch, json_get(given, "stack"));
    picture->scene = file_store_put(sampler->files, print_scene(scratch, &log, &scene), SCENE_EXTENSION, error);
    return picture->scene != nullptr;
}

bool scene_take(struct page *page, struct sampler *sampler, struct picture *picture, bool counts_go_on,
                struct error *error)
{
    if (!page->scheduler || page->damaged)
        return true;
    struct question scene = {"recallScene()", .only_looks = true};
    if (counts_go_on && !question_ask(page, &scene, error))
        return false;
    bool is_recalled = cJSON_IsObject(scene.answer),
         lacks_places = sampler->placing == PLACING_ALWAYS && json_true(scene.answer, "hasMaps");
    page->scheduler->script_work.has_further_readings |= lacks_places;
    if (!is_recalled || lacks_places) {
        scene.source = sampler->placing == PLACING_NEVER ? "describeScene(false)" : "describeScene(true)";
        if (!(counts_go_on ? question_ask_uncounted : question_ask)(page, &scene, error))
            return false;
    }
    struct arena *scratch = arena_new();
    bool ok = store_scene(scratch, page, sampler, scene.answer, picture, error);
    arena_free(scratch);
    return ok;
}

static const char *name_at(const struct sample_log *log, const cJSON *json, const char *key)
{
    return json_get(json, key) ? sample_log_clip(log, log->arena, json_string(json, key), MAX_NAME_BYTES) : nullptr;
}

void drawers_keep(struct page *page, struct sampler *sampler, const cJSON *drawers)
{
    struct sample_log *log = page->log;
    drawer_list *kept = &log->sample->drawers;
    struct table places = {};
    FOR_EACH (drawer, *kept)
        table_set(page->arena, &places, drawer_key(page->arena, drawer),
                  arena_copy(page->arena, &(size_t){(size_t)(drawer - kept->items)}, sizeof(size_t)));
    const cJSON *json = nullptr, *count = nullptr;
    cJSON_ArrayForEach (json, drawers) {
        struct drawer drawer = {name_at(log, json, "layer"), name_at(log, json, "call"),
                                caller_in(sampler->site, log, page->arena, json_get(json, "stack"))};
        const char *key = drawer_key(page->arena, &drawer);
        const size_t *place = table_get(&places, key);
        if (!place && kept->count == MAX_DRAWERS)
            continue;
        if (!place) {
            table_set(page->arena, &places, key, place = arena_copy(page->arena, &kept->count, sizeof *place));
            *PUSH(log->arena, *kept) = drawer;
        }
        const cJSON *counts = json_get(json, "counts");
        cJSON_ArrayForEach (count, counts)
            if (count->string && work_count_find(count->string))
                metric_add(log->arena, &kept->items[*place].counts, count->string, count->valuedouble);
    }
}
