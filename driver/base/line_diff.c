#include "base/line_diff.h"

#include <stdint.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/table.h"
#include "base/text.h"

/* Past this many lines on either side of the changed part, it is shown as removed and added whole. */
constexpr int MAX_ALIGNED_LINES = 2000;
constexpr int CONTEXT_LINES = 2;

struct edit {
    char sign;
    const char *line;
};
typedef LIST(struct edit) edit_list;

/* By the longest common subsequence. */
static void align(struct arena *arena, const char **old, size_t old_count, const char **new, size_t new_count,
                  edit_list *edits)
{
    bool small = old_count <= MAX_ALIGNED_LINES && new_count <= MAX_ALIGNED_LINES;
    size_t stride = new_count + 1;
    uint16_t *common = small ? NEW_ARRAY(arena, uint16_t, (old_count + 1) * stride) : nullptr;
    for (size_t i = old_count; small && i--;)
        for (size_t j = new_count; j--;)
            common[i * stride + j] = strcmp(old[i], new[j]) == 0
                                         ? common[(i + 1) * stride + j + 1] + 1
                                         : MAX(common[(i + 1) * stride + j], common[i * stride + j + 1]);
    for (size_t i = 0, j = 0; i < old_count || j < new_count;) {
        bool both = small && i < old_count && j < new_count;
        if (both && strcmp(old[i], new[j]) == 0) {
            *PUSH(arena, *edits) = (struct edit){' ', old[i++]};
            j++;
        } else if (both ? common[(i + 1) * stride + j] >= common[i * stride + j + 1] : i < old_count) {
            *PUSH(arena, *edits) = (struct edit){'-', old[i++]};
        } else {
            *PUSH(arena, *edits) = (struct edit){'+', new[j++]};
        }
    }
}

static edit_list edits_between(struct arena *arena, string_list old, string_list new)
{
    size_t shorter = MIN(old.count, new.count), head = 0, tail = 0;
    while (head < shorter && text_equal(old.items[head], new.items[head]))
        head++;
    while (head + tail < shorter && text_equal(old.items[old.count - 1 - tail], new.items[new.count - 1 - tail]))
        tail++;
    edit_list edits = {};
    for (size_t i = 0; i < head; i++)
        *PUSH(arena, edits) = (struct edit){' ', old.items[i]};
    align(arena, old.count ? old.items + head : nullptr, old.count - head - tail,
          new.count ? new.items + head : nullptr, new.count - head - tail, &edits);
    for (size_t i = old.count - tail; i < old.count; i++)
        *PUSH(arena, edits) = (struct edit){' ', old.items[i]};
    return edits;
}

static bool is_near_change(const edit_list *edits, size_t index)
{
    for (size_t i = index - MIN(index, CONTEXT_LINES); i <= index + CONTEXT_LINES && i < edits->count; i++)
        if (edits->items[i].sign != ' ')
            return true;
    return false;
}

char *line_diff(struct arena *arena, const char *old, const char *new, size_t max_lines)
{
    struct arena *scratch = arena_new();
    edit_list edits = edits_between(scratch, text_split(scratch, old, "\r\n"), text_split(scratch, new, "\r\n"));
    struct buffer out = {};
    bool skipping = false;
    for (size_t i = 0, shown = 0; i < edits.count; i++) {
        bool show = shown < max_lines && is_near_change(&edits, i);
        if (show || !skipping)
            buffer_join(&out, "\n",
                        show ? arena_printf(scratch, "%c%s", edits.items[i].sign, edits.items[i].line) : "@@");
        shown += show;
        skipping = !show;
    }
    arena_free(scratch);
    return buffer_finish(&out, arena);
}

double line_similarity(const char *a, const char *b)
{
    struct arena *scratch = arena_new();
    string_list first = text_split(scratch, a, "\r\n"), second = text_split(scratch, b, "\r\n");
    struct table known = {};
    FOR_EACH (line, first)
        table_set(scratch, &known, *line, *line);
    double shared = 0;
    FOR_EACH (line, second)
        shared += table_get(&known, *line) != nullptr;
    arena_free(scratch);
    return shared / (double)MAX(1, MAX(first.count, second.count));
}
