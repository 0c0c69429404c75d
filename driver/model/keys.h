/* Keys as a US keyboard sends them. */
#pragma once

#include "base/arena.h"

struct key_press {
    const char *key, *code; /* as in KeyboardEvent */
    const char *text;       /* what it types, or "" */
    int key_code;
    int modifiers; /* the DevTools bits: Alt 1, Control 2, Meta 4, Shift 8 */
};

/* A key that is held during a pointer step. */
enum modifier : int { MODIFIER_ALT, MODIFIER_CONTROL, MODIFIER_META, MODIFIER_SHIFT, MODIFIER_CONTROL_OR_META };
extern const char *const modifier_names[];

/* Its `modifiers` are the key's own bit. */
struct key_press key_of_modifier(enum modifier modifier);
/* Reads one character or a key's name, after any modifiers: "a", "ArrowLeft", "Control+Shift+z". */
bool key_parse(struct arena *arena, const char *text, struct key_press *press);
/* The length in bytes of the character at `text`. */
size_t key_character_length(const char *text);
