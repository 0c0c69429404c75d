#include "cli/commands.h"
#include "cli/console.h"

static enum exit_code doctor(struct options *options)
{
    struct error error;
    struct environment environment = environment_here(options->arena);
    const struct host *host = &environment.host;
    console_say("machine   %s %s %s, %d x %s, %.1f GB", host->platform, host->kernel_release, host->architecture,
                host->cpu_count, host->cpu_model, host->memory_bytes / 1e9);
    struct launcher *launcher = launcher_new(options->arena, &options->job.browser, &environment);
    if (!launcher_prepare(launcher, 1, false, &error))
        return console_error(&error);
    console_say("browser   %s %s at %s", environment.browser, environment.browser_version, launcher->browser->path);
    console_say("sandbox   %s", FIND(environment.browser_flags, "--no-sandbox") ? "off (root, or --no-sandbox)" : "on");
    console_say("renderer  %s", environment.renderer);
    console_say("idleness  %s",
                launcher->browser->threads
                    ? "/proc shows the browser's threads, so the exact pass is exact"
                    : "/proc does NOT show the browser's threads, so the exact pass has to follow real time");
    const char *version = launcher_draw_triangle(launcher, &error);
    if (!version)
        return console_error(&error);
    console_say("drawing   %s drew a triangle, and its pixels are right", version);
    return EXIT_PASS;
}

const struct command doctor_command = {
    "doctor",
    "",
    "prove that this machine can draw",
    "Starts the browser, draws a triangle and reads it back.",
    0,
    0,
    BROWSER_OPTIONS,
    doctor,
};
