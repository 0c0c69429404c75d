#include "model/environment.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

struct environment environment_here(struct arena *arena)
{
    static const char *const not_set[] = {"false", "0", nullptr};
    struct environment environment = {
        .host = platform_host(arena),
        .mode = text_index(not_set, text_or(variable("CI"), "0")) < 0 ? "ci" : "local",
        .runner_image = variable("FRAMEGATE_RUNNER_IMAGE"),
    };
    if (!environment.runner_image && variable("ImageOS")) /* GitHub's hosted runners */
        environment.runner_image =
            arena_printf(arena, "%s/%s", variable("ImageOS"), text_or(variable("ImageVersion"), "unknown"));
    return environment;
}

const char *environment_renderer_name(const struct environment *environment)
{
    const char *renderer = text_or(environment->renderer, "");
    return strstr(renderer, "SwiftShader") ? "SwiftShader"
           : strstr(renderer, "llvmpipe")  ? "llvmpipe"
                                           : environment->renderer;
}

static const struct field fields[] = {
    {FIELD("platform", STRING, environment, host.platform)},
    {FIELD("kernelRelease", STRING, environment, host.kernel_release)},
    {FIELD("architecture", STRING, environment, host.architecture)},
    {FIELD("cpuModel", STRING, environment, host.cpu_model)},
    {FIELD("cpuVendor", STRING, environment, host.cpu_vendor)},
    {FIELD("cpuCount", INT, environment, host.cpu_count)},
    {FIELD("memoryBytes", NUMBER, environment, host.memory_bytes)},
    {FIELD("mode", STRING, environment, mode), "\"ci\" or \"local\", from the variable CI."},
    {FIELD("runnerImage", STRING, environment, runner_image),
     "From FRAMEGATE_RUNNER_IMAGE, or from GitHub's ImageOS and ImageVersion."},
    {FIELD("browser", STRING, environment, browser)},
    {FIELD("browserVersion", STRING, environment, browser_version)},
    {FIELD("browserMajor", INT, environment, browser_major), .sparse = true},
    {FIELD("browserFlags", STRING, environment, browser_flags), nullptr, FIELD_LIST, .sparse = true},
    {FIELD("renderer", STRING, environment, renderer), "WebGL's unmasked renderer string."},
};
const struct shape environment_shape = {SHAPE("environment", environment, fields)};
