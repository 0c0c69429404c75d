#include "plan/stored_corpus.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "config/corpus.h"
#include "network/site.h"

static bool is_below_here(struct arena *arena, const char *path)
{
    const char *real = path ? path_real(arena, path) : nullptr, *here = path_real(arena, ".");
    return real && here && path_below(here, real);
}

const char *stored_local_corpus(struct arena *arena, const struct stored *stored, const char *given)
{
    const char *named = stored->report->corpus.path;
    if (given || !named)
        return given;
    return is_below_here(arena, named) ? named : path_is_file(DEFAULT_CORPUS) ? DEFAULT_CORPUS : nullptr;
}

static void add_path(struct arena *arena, const struct corpus *corpus, const char *path, string_list *reach)
{
    const char *real = path ? path_real(arena, corpus_path(arena, corpus, path)) : nullptr;
    if (real && !is_below_here(arena, real))
        *PUSH(arena, *reach) = arena_printf(arena, "reads %s", real);
}

/* What a corpus can touch beyond the working folder and our own server. */
static string_list reach_of(struct arena *arena, const struct corpus *corpus)
{
    string_list reach = {}, hosts = {};
    add_path(arena, corpus, corpus->root, &reach);
    add_path(arena, corpus, corpus->snapshots, &reach);
    FOR_EACH (mount, corpus->mounts)
        add_path(arena, corpus, mount->value, &reach);
    FOR_EACH (path, corpus->data)
        add_path(arena, corpus, *path, &reach);
    FOR_EACH (scenario, corpus->scenarios) {
        add_path(arena, corpus, scenario->settings.storage_state_path, &reach);
        add_path(arena, corpus, scenario->settings.replay ? scenario->settings.replay->har : nullptr, &reach);
        /* Any file, even one in the working folder that the server would refuse, would be handed to the page. */
        const struct init_script *script = scenario->settings.init_script;
        if (script && script->path)
            *PUSH(arena, reach) = arena_printf(arena, "reads %s", corpus_path(arena, corpus, script->path));
        FOR_EACH (route, scenario->settings.routes)
            add_path(arena, corpus, route->folder, &reach);
        FOR_EACH (feed, scenario->settings.feeds)
            add_path(arena, corpus, feed->file, &reach);
        if (scenario->page && strstr(scenario->page, "://"))
            *PUSH(arena, reach) = arena_printf(arena, "opens %s", scenario->page);
    }
    if (corpus->server.url)
        *PUSH(arena, reach) = arena_printf(arena, "opens %s", corpus->server.url);
    site_add_hosts(arena, &(struct site){corpus}, &hosts);
    FOR_EACH (host, hosts)
        *PUSH(arena, reach) = arena_printf(arena, "connects to %s", *host);
    for (const char *at = json_print(arena, corpus->json); (at = strstr(at, "${env:")); at++)
        *PUSH(arena, reach) = arena_printf(arena, "reads %.*s}", (int)strcspn(at, "}"), at);
    return reach;
}

static const char *first_risk(struct arena *arena, const struct corpus *corpus, const struct corpus *local,
                              const string_list *only)
{
    if (corpus->server.command)
        return arena_printf(arena, "runs `%s`", corpus->server.command);
    FOR_EACH (scenario, corpus->scenarios)
        if (scenario->command.count && scenario_is_selected(scenario, only))
            return arena_printf(arena, "runs `%s`", text_join(arena, &scenario->command, " "));
    string_list reach = reach_of(arena, corpus), local_reach = local ? reach_of(arena, local) : (string_list){};
    FOR_EACH (entry, reach)
        if (!FIND(local_reach, *entry))
            return *entry;
    return nullptr;
}

struct corpus *stored_corpus(struct arena *arena, const struct stored *stored, const char *given,
                             const string_list *only, bool trusted, struct error *error)
{
    const char *local_path = stored_local_corpus(arena, stored, given), *path = nullptr;
    struct corpus *local = local_path ? corpus_skim(arena, local_path, error) : nullptr;
    if ((local_path && !local) || !stored_locate(arena, stored, "corpus.json", &path, error))
        return nullptr;
    struct corpus *skimmed = corpus_skim(arena, text_or(path, path_join(arena, stored->name, "corpus.json")), error);
    if (!skimmed)
        return nullptr;
    skimmed->folder = local ? local->folder : text_or(stored->report->corpus.folder, ".");
    const char *risk = trusted ? nullptr : first_risk(arena, skimmed, local, only);
    if (risk) {
        error_set(error, ERROR_INPUT,
                  "the corpus stored in %s %s. Read its corpus.json, and pass --trust if that is all right.",
                  stored->name, risk);
        return nullptr;
    }
    struct corpus *corpus = corpus_from_json(arena, skimmed->json, skimmed->file, skimmed->folder, error);
    if (corpus)
        corpus->file = local_path;
    return corpus;
}
