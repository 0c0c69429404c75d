#include <signal.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

/* The title of the group that begins with this command, or null. */
static const char *group_title(const struct command *command)
{
    return command == &init_command        ? "Start here"
           : command == &repro_command     ? "Find out what changed"
           : command == &calibrate_command ? "Set up and maintain"
           : command == &live_command      ? "Evidence and release gates for CI"
                                           : nullptr;
}

static void print_overview(struct arena *arena, FILE *stream, bool with_gates)
{
    fputs("framegate catches render regressions in maps and other WebGL pages.\n\n"
          "usage: framegate COMMAND [OPTIONS]\n",
          stream);
    for (const struct command *const *command = commands; *command && (with_gates || *command != &live_command);
         command++) {
        if (group_title(*command))
            fprintf(stream, "\n%s:\n", group_title(*command));
        fprintf(stream, "  %-30s %s\n", arena_printf(arena, "%s %s", (*command)->name, (*command)->usage),
                (*command)->summary);
    }
    fputs("\n`framegate COMMAND --help` lists a command's options.\n", stream);
    if (!with_gates)
        fputs("`framegate --help --all` also lists the gates for CI pipelines and releases.\n", stream);
    fputs("Exit codes: 0 pass or warning, 1 failure, 2 bad input, 3 the machine is at fault, 4 not compared.\n",
          stream);
}

static enum exit_code run_one(struct arena *arena, const struct command *command, char **words)
{
    struct error error;
    struct options options = {arena};
    if (!options_parse(command, words, &options, &error))
        return console_error(&error);
    if (!options.help)
        return command->run(&options);
    printf("usage: framegate %s %s\n\n%s\n\n", command->name, command->usage, command->details);
    option_list known = options_of(arena, command);
    FOR_EACH (option, known)
        printf("  --%-24s %s\n", arena_printf(arena, "%s %s", option->name, text_or(option->value_name, "")),
               option->help);
    return EXIT_PASS;
}

static enum exit_code dispatch(struct arena *arena, char **words)
{
    if (!*words || text_index((const char *[]){"--help", "-h", "help", nullptr}, *words) >= 0) {
        print_overview(arena, *words ? stdout : stderr, *words && text_equal(words[1], "--all"));
        return *words ? EXIT_PASS : EXIT_USAGE;
    }
    if (text_equal(*words, "--version")) {
        puts("framegate " FRAMEGATE_VERSION);
        return EXIT_PASS;
    }
    string_list names = {};
    for (size_t i = 0; commands[i]; i++) {
        if (text_equal(*words, commands[i]->name))
            return run_one(arena, commands[i], words + 1);
        *PUSH(arena, names) = commands[i]->name;
    }
    struct error error;
    error_set(&error, ERROR_INPUT, "there is no command \"%s\"; the nearest is \"%s\". See framegate --help.", *words,
              text_nearest(&names, *words));
    return console_error(&error);
}

int main(int count, char **words)
{
    interrupt_watch();
    struct arena *arena = arena_new();
    enum exit_code code = dispatch(arena, words + (count > 0));
    arena_free(arena);
    fflush(stdout);
    if (!interrupt_signal())
        return (int)code;
    /* Dying of the signal tells a calling shell to stop too. Process 1 cannot, and says so with its exit code. */
    raise(interrupt_signal());
    return 128 + interrupt_signal();
}
