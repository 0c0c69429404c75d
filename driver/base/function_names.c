#include "base/function_names.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

constexpr int MAX_NESTING = 64;

static const char *const modifiers[] = {"export",  "default",   "async",    "static",   "get",
                                        "set",     "const",     "let",      "var",      "public",
                                        "private", "protected", "override", "readonly", nullptr};
static const char *const statements[] = {"if", "for", "while", "switch", "catch", "with", "return", "async", nullptr};
static const char *const wrappers[] = {"useCallback", "useMemo", "memo", "forwardRef", "async", nullptr};

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_$#.", text[length])) ||
           text[length] & 0x80)
        length++;
    return length;
}

static bool is_word(const char *text, const char *word)
{
    return *text == *word && text_starts_with(text, word) && word_length(text) == strlen(word);
}

static bool is_one_of(const char *text, const char *const *words)
{
    while (*words && !is_word(text, *words))
        words++;
    return *words;
}

/* What follows a list of parameters and any return type, also on a later line. "" if the list does not end nearby. */
static const char *after_parameters(const char *text)
{
    text += *text == '<' ? strcspn(text, "(\n") : 0;
    int depth = 0;
    for (int i = 0; *text == '(' && text[i] && i < MINIFIED_LINE_BYTES; i++) {
        depth += (text[i] == '(') - (text[i] == ')');
        if (depth)
            continue;
        const char *rest = after_blanks(text + i + 1);
        return *rest == ':' ? rest + strcspn(rest, "={;\n") : rest;
    }
    return "";
}

static bool begins_function(const char *text)
{
    for (int i = 0; i < 2 && is_one_of(text, wrappers); i++) {
        const char *rest = text + word_length(text);
        text = after_blanks(rest + (*rest == '(' && !is_word(text, "async")));
    }
    size_t length = word_length(text);
    return is_word(text, "function") ||
           text_starts_with(length ? after_blanks(text + length) : after_parameters(text), "=>");
}

/* Where the name is, if the line is the heading of a function. */
static const char *name_in_heading(const char *text)
{
    while (is_one_of(text, modifiers) && word_length(after_blanks(text + word_length(text))))
        text = after_blanks(text + word_length(text));
    if (is_word(text, "function")) {
        text += strlen("function");
        text += strspn(text, " \t*");
        return word_length(text) ? text : nullptr;
    }
    text += *text == '*' && text[1] != ' ';
    size_t length = word_length(text);
    const char *rest = after_blanks(text + length);
    if (!length || is_one_of(text, statements) || is_word(text, "default"))
        return nullptr;
    if (*rest == '(' || *rest == '<')
        return !memchr(text, '.', length) && *after_parameters(rest) == '{' ? text : nullptr;
    if (*rest == ':' && begins_function(after_blanks(rest + 1)))
        return text;
    rest += *rest == ':' ? strcspn(rest, "=(\n") : 0; /* a type */
    return *rest == '=' && begins_function(rest + 1 + strspn(rest + 1, " \t\r\n")) ? text : nullptr;
}

struct scope {
    const char *name;
    size_t indent;
};

string_list function_names_by_line(struct arena *arena, const char *source)
{
    string_list names = {};
    struct scope scopes[MAX_NESTING] = {{""}};
    int depth = 0;
    for (const char *line = source, *end = line; *end; line = end + 1) {
        end = strchrnul(line, '\n');
        const char *text = after_blanks(line);
        size_t indent = (size_t)(text - line);
        bool is_minified = end - line > MINIFIED_LINE_BYTES, is_code = !strchr("\r\n/", *text);
        /* A bracket in line with the heading still belongs to its function. */
        while (depth && is_code && indent + (strchr("{})]", *text) != nullptr) <= scopes[depth].indent)
            depth--;
        const char *name = is_code && !is_minified ? name_in_heading(text) : nullptr;
        if (name && depth + 1 < MAX_NESTING)
            scopes[++depth] = (struct scope){arena_strndup(arena, name, word_length(name)), indent};
        *PUSH(arena, names) = is_minified ? nullptr : scopes[depth].name;
    }
    return names;
}
