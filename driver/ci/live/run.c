#include "ci/live/run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/git.h"
#include "base/text.h"
#include "base/url.h"
#include "ci/live/services.h"

constexpr int MAX_TEXT_BYTES = 1000;
constexpr int CLOCK_SKEW_MS = 300000;
constexpr int OPAQUE_LENGTH = 8;

static struct observation observation_of(struct arena *arena, const struct live_target *target, const struct url *url)
{
    return (struct observation){
        target->id,
        target->kind,
        {LANE_LIVE, .observed_at = clock_timestamp(arena), .freshness = FRESHNESS_UNKNOWN, .age_ms = NAN,
         .max_age_ms = target->max_age_seconds * 1000,
         .auth_mode = target->key || url->userinfo ? AUTH_API_KEY : AUTH_ANONYMOUS, .provider = target->provider,
         .endpoint = arena_printf(arena, "%s%.*s", url->origin, (int)strcspn(url->path, "?#"), url->path),
         .definition_sha256 = target->sha256,
         .semantics = "the service answered over HTTP in the expected shape; no page was drawn", .timing_ms = NAN},
        .latency_ms = NAN,
        .query_outcome = "not-attempted",
        .console = "not-applicable",
        .accessibility = "not-applicable",
    };
}

/* null for an anonymous target. Its value is empty if the key's variable is not set. */
static const struct http_credential *credential_of(struct arena *arena, const struct live_target *target,
                                                   const struct url *url, secret_list *secrets)
{
    const struct api_key *key = target->key;
    struct http_credential credential = {url->origin, "Authorization", .prefix = "Basic "};
    if (key) {
        credential = (struct http_credential){url->origin, key->header, key->parameter, key->prefix,
                                              text_trim(arena, text_or(getenv(key->variable), ""))};
    } else if (url->userinfo) {
        const char *user = text_or(url_decode(arena, url->userinfo, strlen(url->userinfo)), "");
        user = strchr(user, ':') ? user : arena_printf(arena, "%s:", user);
        secrets_add(arena, secrets, strchr(user, ':') + 1, nullptr);
        credential.value = base64_encode(arena, user, strlen(user));
    } else {
        return nullptr;
    }
    secrets_add(arena, secrets, credential.value, key ? key->variable : nullptr);
    return arena_copy(arena, &credential, sizeof credential);
}

static bool judge_freshness(struct observation *seen, struct error *error)
{
    struct sample_evidence *evidence = &seen->evidence;
    /* A service that makes each answer afresh may give that moment as Last-Modified. */
    bool dates_answer = seen->kind != PROBE_URL && text_equal(seen->last_modified, seen->response_date);
    double changed = clock_parse(text_or(seen->source_timestamp, dates_answer ? nullptr : seen->last_modified));
    evidence->age_ms = round((clock_epoch_seconds() - changed) * 1000);
    if (isnan(evidence->max_age_ms))
        return true;
    if (isnan(changed))
        return fail(
            error, ERROR_SUBJECT,
            "maxAgeSeconds is set, but the service does not say how old its data is, in ISO 8601 or as Last-Modified%s",
            seen->kind == PROBE_OGC_FEATURES ? ". timeProperty can name the property that dates a feature" : "");
    if (evidence->age_ms < -CLOCK_SKEW_MS)
        return fail(error, ERROR_SUBJECT, "the data is dated in the future, so its age is unknown");
    evidence->freshness = evidence->age_ms <= evidence->max_age_ms ? FRESHNESS_FRESH : FRESHNESS_STALE;
    return evidence->freshness == FRESHNESS_FRESH ||
           fail(error, ERROR_SUBJECT, "the data is stale: %.0f s old, and maxAgeSeconds is %.0f",
                evidence->age_ms / 1000, evidence->max_age_ms / 1000);
}

static bool observe(struct probe *probe)
{
    struct observation *seen = probe->seen;
    bool answered = services_probe(probe);
    seen->latency_ms = 0;
    FOR_EACH (request, seen->requests)
        seen->latency_ms += isnan(request->latency_ms) ? 0 : request->latency_ms;
    seen->latency_ms = round(seen->latency_ms * 10) / 10;
    seen->response_date = probe->last.date;
    seen->etag = probe->last.etag;
    seen->last_modified = probe->last.last_modified;
    seen->query_outcome = answered ? "succeeded" : "failed";
    if (answered) {
        seen->evidence.timing_name = "firstQueryMs";
        seen->evidence.timing_ms = seen->latency_ms;
    }
    bool ok = answered && services_seek_recent(probe) && judge_freshness(seen, probe->error);
    seen->evidence.status = ok ? STATUS_PASSED : STATUS_FAILED;
    seen->evidence.reason = ok ? nullptr : arena_strdup(probe->arena, probe->error->message);
    if (ok && seen->evidence.freshness == FRESHNESS_UNKNOWN)
        *PUSH(probe->arena, seen->evidence.degradation) = "without maxAgeSeconds, freshness is not judged";
    return ok || probe->error->kind == ERROR_SUBJECT;
}

/* A service may say anything, and may repeat its key, or one that its URL has under a name that we do not know. */
static void tidy(struct arena *arena, const secret_list *keys, const struct url *url, struct observation *seen)
{
    secret_list secrets = {keys->items, keys->count};
    string_list parameters = text_split(arena, url->path + strcspn(url->path, "?"), "?&#");
    FOR_EACH (parameter, parameters)
        if (strlen(text_or(strchr(*parameter, '='), "")) > OPAQUE_LENGTH)
            secrets_add(arena, &secrets, strchr(*parameter, '=') + 1, nullptr);
    LIST(const char **) texts = {};
    const char **fixed[] = {&seen->evidence.reason, &seen->evidence.version, &seen->evidence.endpoint,
                            &seen->response_date,   &seen->source_timestamp, &seen->etag,
                            &seen->last_modified};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        *PUSH(arena, texts) = fixed[i];
    FOR_EACH (request, seen->requests)
        *PUSH(arena, texts) = &request->url;
    FOR_EACH (file, seen->evidence.artifacts)
        *PUSH(arena, texts) = &file->path;
    FOR_EACH (text, texts)
        if (**text)
            **text = redact_clip(arena, redact_text(arena, &secrets, **text), MAX_TEXT_BYTES);
}

static bool take_target(struct arena *arena, const struct live_target *target, struct live_report *report,
                        secret_list *secrets, struct error *error)
{
    struct url url;
    url_parse(arena, target->url, &url);
    struct observation *seen = PUSH(arena, report->targets);
    *seen = observation_of(arena, target, &url);
    const struct http_credential *credential = credential_of(arena, target, &url, secrets);
    const char *skip = text_or(report->reason, target->skip);
    if (!skip && credential && !*credential->value)
        skip = arena_printf(arena, "the environment variable %s is not set", target->key->variable);
    else if (!skip && credential && strpbrk(credential->value, "\r\n"))
        return fail(error, ERROR_INPUT, "the key in %s has a line break in it", target->key->variable);
    struct http_request request = {arena_printf(arena, "%s%s", url.origin, url.path), nullptr, credential,
                                   target->ca_file, target->timeout_ms};
    seen->evidence.reason = skip;
    if (!skip && !observe(&(struct probe){arena, target, seen, request, .error = error}))
        return false;
    tidy(arena, secrets, &url, seen);
    checklist_add(arena, &report->checklist, seen->id, seen->evidence.status, "%s",
                  text_or(seen->evidence.reason, arena_printf(arena, "%s answered its first query after %.0f ms",
                                                              seen->evidence.endpoint, seen->latency_ms)));
    return true;
}

struct live_report *plan_live(struct arena *arena, const struct live_targets *targets, secret_list *secrets,
                              struct error *error)
{
    struct live_report *report = NEW(arena, struct live_report);
    report->checklist = checklist_new(arena, "live-evidence");
    if (!text_equal(getenv("FRAMEGATE_LIVE_ENABLED"), "true"))
        report->reason = "FRAMEGATE_LIVE_ENABLED is not true";
    FOR_EACH (target, targets->targets)
        if (!take_target(arena, target, report, secrets, error))
            return nullptr;
    const char *commit = git_head(arena, ".");
    FOR_EACH (seen, report->targets) {
        seen->evidence.generator = report->checklist.generator;
        seen->evidence.git_commit = commit;
    }
    return report;
}
