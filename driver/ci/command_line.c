#include "ci/command_line.h"

#include "base/process.h"
#include "base/text.h"

static bool check_command(struct reader *reader, const cJSON *json, void *value)
{
    struct command_line *command = value;
    if (!*text_trim(reader->arena, text_or(command->shell, "")) == !command->words.count)
        return reader_fail(reader, nullptr, "expected a line for the shell, or a list of a program and its arguments");
    if (!command->words.count)
        command->words = process_shell(reader->arena, command->shell);
    return true;
}

static const struct field command_fields[] = {
    {FIELD("shell", STRING, command_line, shell), "A line for /bin/sh."},
    {FIELD("words", STRING, command_line, words), "A program and its arguments.", FIELD_LIST},
};
const struct shape command_line_shape = {SHAPE("command", command_line, command_fields), .string_key = "shell",
                                         .array_key = "words", .check = check_command};
