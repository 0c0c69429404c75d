/* The man page and the shells' completions, made from the tables of commands and options. */
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

static const char template_man[] = {
#embed "driver/package/framegate.1" suffix(, 0)
};
static const char template_bash[] = {
#embed "driver/package/completion.bash" suffix(, 0)
};
static const char template_zsh[] = {
#embed "driver/package/completion.zsh" suffix(, 0)
};

static const char *roff(struct arena *arena, const char *text)
{
    return text_replace(arena, text_replace(arena, text, "-", "\\-"), "\n", "\n\\&");
}

static void add_man(struct arena *arena, const struct command *command, struct buffer *out)
{
    buffer_printf(out, ".SS \"%s %s\"\n%s.\n.PP\n%s\n", command->name, command->usage, roff(arena, command->summary),
                  roff(arena, command->details));
    option_list options = options_of(arena, command);
    FOR_EACH (option, options)
        buffer_printf(out, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n%s\n", roff(arena, option->name),
                      text_or(option->value_name, ""), roff(arena, option->help));
}

static const char *choices_of(struct arena *arena, const char *const *choices)
{
    struct buffer words = {};
    for (; choices && *choices; choices++)
        buffer_join(&words, " ", *choices);
    return buffer_finish(&words, arena);
}

/* The words that its first argument can be, if the usage begins like "plan|verify". */
static const char *actions_of(struct arena *arena, const struct command *command)
{
    const char *first = arena_strndup(arena, command->usage, strcspn(command->usage, " "));
    return strchr(first, '|') ? text_replace(arena, first, "|", " ") : "";
}

static void add_bash(struct arena *arena, const struct command *command, struct buffer *out)
{
    struct buffer names = {};
    option_list options = options_of(arena, command);
    FOR_EACH (option, options) {
        buffer_printf(&names, " --%s", option->name);
        if (option->choices)
            buffer_printf(out, "    words[%s--%s]='%s'\n", command->name, option->name,
                          choices_of(arena, option->choices));
    }
    buffer_printf(out, "    commands+=' %1$s' options[%1$s]='%2$s' words[%1$s%1$s]='%3$s'\n", command->name,
                  buffer_finish(&names, arena), actions_of(arena, command));
}

static const char *zsh_quoted(struct arena *arena, const char *text)
{
    return text_replace(arena, text_replace(arena, text, "'", "'\\''"), ":", "\\:");
}

static void add_zsh(struct arena *arena, const struct command *command, struct buffer *out)
{
    buffer_printf(out, "commands+=('%1$s:%2$s')\n[[ $words[2] == %1$s ]] && specs=(\n", command->name,
                  zsh_quoted(arena, command->summary));
    option_list options = options_of(arena, command);
    FOR_EACH (option, options) {
        const char *values =
            option->choices ? arena_printf(arena, "(%s)", choices_of(arena, option->choices)) : "_files";
        buffer_printf(out, "    '%s--%s[%s]%s'\n", option->type == OPTION_LIST ? "*" : "", option->name,
                      zsh_quoted(arena, option->help),
                      option->value_name ? arena_printf(arena, ":%s:%s", option->value_name, values) : "");
    }
    const char *actions = actions_of(arena, command);
    buffer_puts(out, *actions ? arena_printf(arena, "    '1:action:(%s)'\n)\n", actions) : ")\n");
}

static enum exit_code generate(struct options *options)
{
    static const struct {
        const char *name, *template;
        void (*add)(struct arena *, const struct command *, struct buffer *);
    } kinds[] = {{"man", template_man, add_man}, {"bash", template_bash, add_bash}, {"zsh", template_zsh, add_zsh}};
    struct arena *arena = options->arena;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (!text_equal(kinds[kind].name, options->arguments.items[0]))
            continue;
        struct buffer out = {};
        for (size_t i = 0; commands[i]; i++)
            kinds[kind].add(arena, commands[i], &out);
        const char *text = text_replace(arena, kinds[kind].template, "@COMMANDS@\n", buffer_finish(&out, arena));
        fputs(text_replace(arena, text, "@VERSION@", FRAMEGATE_VERSION), stdout);
        return EXIT_PASS;
    }
    return console_error(&(struct error){ERROR_INPUT, "usage: framegate generate man|bash|zsh"});
}

const struct command generate_command = {
    "generate",
    "man|bash|zsh",
    "print the man page, or a shell's completions",
    "`make install` and the Debian package install all three.",
    1,
    1,
    "",
    generate,
};
