#include <string.h>

#include "artifact/outline.h"
#include "artifact/views.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static const char viewer_page[] = {
#embed "driver/artifact/viewer/page.html" suffix(, 0)
};
static const char viewer_style[] = {
#embed "driver/artifact/viewer/style.css" suffix(, 0)
};
static const char viewer_script[] = {
#embed "build/scripts/viewer.js" suffix(, 0)
};

/* Images beyond these are linked instead, so that the file stays quick to open. Those that explain a failure go first.
 */
constexpr int ROOM_FOR_FAILURES = 24 * MEGABYTE;
constexpr int ROOM_FOR_PASSES = 4 * MEGABYTE;

struct page {
    struct arena *arena;
    struct buffer out;
    const char *folder;
    struct table embedded;
    size_t room;
};

static void embed(struct page *page, const char *path)
{
    static const char path_characters[] = "abcdefghijklmnopqrstuvwxyz0123456789./";
    if (!path || table_get(&page->embedded, path) || !text_starts_with(path, "images/") ||
        path[strspn(path, path_characters)] || strstr(path, ".."))
        return;
    struct arena *scratch = arena_new();
    struct bytes file;
    struct error ignored;
    if (file_read(scratch, path_join(scratch, page->folder, path), page->room, &file, &ignored)) {
        table_set(page->arena, &page->embedded, path, path);
        page->room -= file.length;
        buffer_printf(&page->out, "<script type=\"text/plain\" data-path=\"%s\">", path);
        buffer_puts(&page->out, base64_encode(scratch, file.data, file.length));
        buffer_puts(&page->out, "</script>\n");
    }
    arena_free(scratch);
}

static void embed_result(struct page *page, const struct result *result)
{
    FOR_EACH (check, result->pixel_checks) {
        embed(page, check->actual);
        embed(page, check->expected);
        embed(page, check->diff);
    }
    const struct series *sides[] = {&result->series, result->baseline};
    for (size_t i = 0; i < COUNT_OF(sides) && sides[i]; i++) {
        const struct sample *shown = series_failure(sides[i]) ? series_failure(sides[i]) : series_pictured(sides[i]);
        embed(page, shown && shown->screenshot ? shown->screenshot->path : nullptr);
    }
    for (size_t i = 0; result->series.passes.count && i < result->series.passes.items[0].flicker_pictures.count; i++)
        embed(page, result->series.passes.items[0].flicker_pictures.items[i]);
    for (size_t i = 0; result->trace && i < result->trace->filmstrip.count; i++)
        embed(page, result->trace->filmstrip.items[i].path);
}

static void embed_images(struct page *page, const struct report *report)
{
    struct outline outline = outline_of(page->arena, report);
    page->room = ROOM_FOR_FAILURES;
    for (int level = LEVEL_FAILURE; level >= 0; level--) {
        if (level == LEVEL_PASS && page->room > ROOM_FOR_PASSES)
            page->room = ROOM_FOR_PASSES;
        FOR_EACH (chapter, outline.chapters)
            if ((int)chapter->level == level)
                embed_result(page, chapter->result);
    }
}

/* Copies the template up to a marker, and gives what follows it. */
static const char *copy_until(struct page *page, const char *template, const char *marker)
{
    const char *found = strstr(template, marker);
    buffer_add(&page->out, template, (size_t)(found - template));
    return found + strlen(marker);
}

text_parts html_view(struct arena *arena, const struct report *report, const text_parts *json, const char *folder)
{
    struct page page = {arena, .folder = folder};
    text_parts parts = {};
    const char *rest = copy_until(&page, viewer_page, "<!-- style -->");
    buffer_printf(&page.out, "<style>%s</style>", viewer_style);
    rest = copy_until(&page, rest, "<!-- data -->");
    buffer_puts(&page.out, "<script type=\"application/json\" id=\"report\">");
    *PUSH(arena, parts) = buffer_finish(&page.out, arena);
    FOR_EACH (part, *json)
        *PUSH(arena, parts) = *part;
    buffer_puts(&page.out, "</script>\n");
    embed_images(&page, report);
    buffer_printf(&page.out, "<script>%s()</script>%s", viewer_script, rest);
    *PUSH(arena, parts) = buffer_finish(&page.out, arena);
    return parts;
}
