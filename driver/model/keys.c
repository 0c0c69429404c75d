#include "model/keys.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

constexpr int SHIFT = 8;
#ifdef __APPLE__
constexpr enum modifier SHORTCUT_MODIFIER = MODIFIER_META;
#else
constexpr enum modifier SHORTCUT_MODIFIER = MODIFIER_CONTROL;
#endif

static const struct key_press named_keys[] = {
    {"Backspace", "Backspace", "", 8},  {"Tab", "Tab", "", 9},          {"Enter", "Enter", "\r", 13},
    {"Escape", "Escape", "", 27},       {" ", "Space", " ", 32},        {"PageUp", "PageUp", "", 33},
    {"PageDown", "PageDown", "", 34},   {"End", "End", "", 35},         {"Home", "Home", "", 36},
    {"ArrowLeft", "ArrowLeft", "", 37}, {"ArrowUp", "ArrowUp", "", 38}, {"ArrowRight", "ArrowRight", "", 39},
    {"ArrowDown", "ArrowDown", "", 40}, {"Delete", "Delete", "", 46},   {"=", "Equal", "=", 187},
    {"+", "Equal", "+", 187},           {",", "Comma", ",", 188},       {"-", "Minus", "-", 189},
    {".", "Period", ".", 190},          {"/", "Slash", "/", 191},
};

const char *const modifier_names[] = {"Alt", "Control", "Meta", "Shift", "ControlOrMeta", nullptr};

struct key_press key_of_modifier(enum modifier modifier)
{
    static const struct key_press keys[] = {{"Alt", "AltLeft", "", 18, 1},
                                            {"Control", "ControlLeft", "", 17, 2},
                                            {"Meta", "MetaLeft", "", 91, 4},
                                            {"Shift", "ShiftLeft", "", 16, SHIFT}};
    return keys[modifier == MODIFIER_CONTROL_OR_META ? SHORTCUT_MODIFIER : modifier];
}

size_t key_character_length(const char *text)
{
    size_t length = 1;
    while ((text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

static bool parse_plain(struct arena *arena, const char *text, struct key_press *press)
{
    text = text_equal(text, "\n") ? "Enter" : text;
    for (const struct key_press *named = named_keys; named < named_keys + COUNT_OF(named_keys); named++) {
        if (text_equal(named->key, text) || text_equal(named->code, text)) {
            *press = *named;
            return true;
        }
    }
    if (!*text || text[key_character_length(text)])
        return false;
    *press = (struct key_press){text, "", text};
    unsigned char first = (unsigned char)*text;
    if (isalnum(first)) {
        press->key_code = toupper(first);
        press->code = arena_printf(arena, "%s%c", isdigit(first) ? "Digit" : "Key", press->key_code);
    }
    return true;
}

bool key_parse(struct arena *arena, const char *text, struct key_press *press)
{
    static const char *const modifiers[] = {"Alt+", "Control+", "Meta+", "Shift+"};
    int held = 0;
    for (size_t i = 0; i < COUNT_OF(modifiers);) {
        bool found = text_starts_with(text, modifiers[i]);
        held |= found << i;
        text += found ? strlen(modifiers[i]) : 0;
        i = found ? 0 : i + 1;
    }
    if (!parse_plain(arena, text, press))
        return false;
    press->modifiers = held;
    if (held & ~SHIFT)
        press->text = "";
    return true;
}
