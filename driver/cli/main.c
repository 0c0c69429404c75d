#include <signal.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

static void print_overview(struct arena *arena, FILE *stream)
{
    fputs("framegate catches render regressions in maps and other WebGL pages.\n\n"
          "usage: framegate COMMAND [OPTIONS]\n\n",
          stream);
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "%s  %-30s %s\n", commands[i] == &live_command ? "\nEvidence and release gates:\n" : "",
                arena_printf(arena, "%s %s", commands[i]->name, commands[i]->usage), commands[i]->summary);
    fputs("\n`framegate COMMAND --help` lists a command's options.\n"
          "Exit codes: 0 pass or warning, 1 failure, 2 bad input, 3 the machine is at fault, 4 not compared.\n",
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
        print_overview(arena, *words ? stdout : stderr);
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
