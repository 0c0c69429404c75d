#include "base/json_edit.h"

#include <string.h>

#include "base/buffer.h"
#include "base/table.h"
#include "base/text.h"

/* What cJSON passes over: every control character too. */
#define SPACE " \1\2\3\4\5\6\a\b\t\n\v\f\r\16\17\20\21\22\23\24\25\26\27\30\31\32\33\34\35\36\37"

struct editor {
    struct arena *scratch;
    struct buffer out;
    const char *at; /* all before this has been dealt with */
    const char *end;
};

static void copy_to(struct editor *editor, const char *end)
{
    buffer_add(&editor->out, editor->at, (size_t)(end - editor->at));
    editor->at = end;
}

/* Parses the one value at `start`, and gives its end. */
static const cJSON *parse_at(struct editor *editor, const char *start, const char **end)
{
    return json_own(editor->scratch, cJSON_ParseWithLengthOpts(start, (size_t)(editor->end - start), end, false));
}

/* `lead` is the space before each of the object's members: a line break and an indent, or less. */
static void add_member(struct editor *editor, const cJSON *member, const char *lead, bool first)
{
    const char *value = text_trim(editor->scratch, json_print_pretty(editor->scratch, member));
    if (json_depth(member) <= 1 || !strchr(lead, '\n'))
        value = json_print_flat(editor->scratch, member);
    buffer_printf(&editor->out, "%s%s%s: %s", first ? "" : ",", lead, json_quote(editor->scratch, member->string),
                  text_replace(editor->scratch, value, "\n", lead));
}

/* `editor->at` is at the object's opening brace. `outer_lead` is what stands before the object's own key. */
static void edit_object(struct editor *editor, const cJSON *patch, const char *outer_lead)
{
    struct table wanted = {};
    for (const cJSON *member = patch->child; member; member = member->next)
        table_set(editor->scratch, &wanted, member->string, member);
    copy_to(editor, editor->at + 1);
    const char *lead = nullptr;
    for (const char *key, *end; *(key = editor->at + strspn(editor->at, SPACE ",")) == '"'; copy_to(editor, end)) {
        const char *space = editor->at + strspn(editor->at, SPACE);
        space = *space == ',' ? space + 1 : editor->at;
        lead = arena_strndup(editor->scratch, space, (size_t)(key - space));
        const char *name = parse_at(editor, key, &end)->valuestring;
        const cJSON *change = table_get(&wanted, name);
        table_set(editor->scratch, &wanted, name, nullptr);
        copy_to(editor, end + strspn(end, SPACE ":"));
        parse_at(editor, editor->at, &end);
        if (cJSON_IsObject(change) && *editor->at == '{') {
            edit_object(editor, change, lead);
        } else if (change) {
            buffer_puts(&editor->out, json_print_flat(editor->scratch, change));
            editor->at = end;
        }
    }
    bool was_empty = !lead, first = was_empty;
    for (const cJSON *member = patch->child; member; member = member->next) {
        if (!table_get(&wanted, member->string))
            continue;
        add_member(editor, member, text_or(lead, arena_printf(editor->scratch, "%s  ", outer_lead)), first);
        first = false;
    }
    if (was_empty && !first) {
        buffer_puts(&editor->out, outer_lead);
        editor->at += strspn(editor->at, SPACE);
    }
}

char *json_edit(struct arena *arena, const char *text, const cJSON *patch)
{
    struct editor editor = {arena_new(), .at = text, .end = text + strlen(text)};
    copy_to(&editor, strchr(text, '{'));
    edit_object(&editor, patch, strstr(text, "\r\n") ? "\r\n" : "\n");
    copy_to(&editor, editor.end);
    arena_free(editor.scratch);
    return buffer_finish(&editor.out, arena);
}
