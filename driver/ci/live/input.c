#include "ci/live/input.h"

#include <math.h>
#include <string.h>

#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"

static bool check_key(struct reader *reader, const cJSON *json, void *value)
{
    const struct api_key *key = value;
    if (!*key->variable || key->variable[strspn(key->variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
        return reader_fail(reader, "env", "expected the name of a variable, in capitals, and not the key itself");
    if (!key->header == !key->parameter || !*text_or(key->header, key->parameter))
        return reader_fail(reader, nullptr, "give either \"header\" or \"parameter\"");
    return !strpbrk(arena_printf(reader->arena, "%s%s", text_or(key->header, ""), text_or(key->prefix, "")), ":\r\n") ||
           reader_fail(reader, nullptr, "the header and its prefix cannot hold a colon or a line break");
}

static const struct field key_fields[] = {
    {FIELD("env", STRING, api_key, variable), "The environment variable that holds the key.", .required = true},
    {FIELD("header", STRING, api_key, header), "The header that carries it."},
    {FIELD("prefix", STRING, api_key, prefix), "What stands before it there, such as \"Bearer \"."},
    {FIELD("parameter", STRING, api_key, parameter), "Or the query parameter that carries it."},
};
static const struct shape key_shape = {SHAPE("apiKey", api_key, key_fields), .check = check_key};

static const struct field expect_fields[] = {
    {FIELD("status", INT, live_target, status), .initial = 200, .min = 200, .max = 599},
    {FIELD("contentType", STRING, live_target, content_type), "How the Content-Type begins."},
    {FIELD("contains", STRING, live_target, contains), "Text in the body."},
    {FIELD("json", ENUM, live_target, members), "The type of the value at each path of keys, such as \"tiles\".",
     FIELD_MAP, .choices = json_kind_names},
};
static const struct shape expect_shape = {SHAPE("expect", live_target, expect_fields)};

static bool check_target(struct reader *reader, const cJSON *json, void *value)
{
    struct live_target *target = value;
    struct url url;
    if (!url_is_web(target->url) || !url_parse(reader->arena, target->url, &url))
        return reader_fail(reader, "url", "expected an http or https URL");
    if ((target->key || url.userinfo) && !text_equal(url.scheme, "https") && !url_host_is_loopback(url.host))
        return reader_fail(reader, "url", "a credential is sent only over https");
    if (redact_text(reader->arena, nullptr, url.path) != url.path)
        return reader_fail(reader, "url", "this holds a credential: name its variable in apiKey instead");
    if (target->skip && !*text_trim(reader->arena, target->skip))
        return reader_fail(reader, "skip", "give a reason");
    if (target->key && url.userinfo)
        return reader_fail(reader, "url", "give either a user in the URL or an apiKey");
    if (target->kind == PROBE_URL
            ? !*text_or(target->content_type, "") && !*text_or(target->contains, "") && !target->members.count
            : json_get(json, "expect") != nullptr)
        return reader_fail(reader, "expect",
                           "a target of kind \"url\", and no other, needs contentType, contains or json");
    if (target->kind == PROBE_URL && target->collection)
        return reader_fail(reader, "collection", "a plain URL has no collections");
    if (target->kind != PROBE_OGC_FEATURES && target->time_property)
        return reader_fail(reader, "timeProperty", "this is only for the kind \"ogc-api-features\"");
    if (target->ca_file && !path_is_file(target->ca_file = path_join(
                                             reader->arena, path_folder(reader->arena, reader->file), target->ca_file)))
        return reader_fail(reader, "caFile", "there is no file %s", target->ca_file);
    /* The URL may hold a credential, which a hash would give away to guessing. */
    cJSON *definition = json_own(reader->arena, cJSON_Duplicate(json, true));
    cJSON_SetValuestring(json_get(definition, "url"), url_without_secrets(reader->arena, target->url));
    target->sha256 = digest_json(reader->arena, definition);
    return true;
}

static const struct field target_fields[] = {
    {FIELD("id", STRING, live_target, id), .required = true},
    {FIELD("kind", ENUM, live_target, kind), .choices = probe_kind_names, .required = true},
    {FIELD("provider", STRING, live_target, provider), "Who runs the service.", .required = true},
    {FIELD("url", STRING, live_target, url), "The landing page, or the plain URL.", .required = true},
    {FIELD("collection", STRING, live_target, collection),
     "Where to ask for an item; by default the first, or in STAC any."},
    {FIELD("apiKey", POINTER, live_target, key), .shape = &key_shape},
    {FIELD("caFile", STRING, live_target, ca_file), "A PEM file of the authorities to trust, instead of the system's."},
    {FIELD("timeoutMs", INT, live_target, timeout_ms), "For each request.", .initial = 30000, .min = 1, .max = 30000},
    {FIELD("maxAgeSeconds", NUMBER, live_target, max_age_seconds), "Older data fails.", .initial = NAN, .max = 1e10},
    {FIELD("timeProperty", STRING, live_target, time_property),
     "For OGC API Features: the property that holds a feature's time, and that `datetime` filters by."},
    {FIELD("skip", STRING, live_target, skip), "A reason not to probe it."},
    {"expect", FIELD_OBJECT, .help = "What a plain URL must answer.", .shape = &expect_shape},
};
static const struct shape target_shape = {SHAPE("target", live_target, target_fields), .check = check_target};

static bool check_targets(struct reader *reader, const cJSON *json, void *value)
{
    return CHECK_IDS(reader, "targets", ((struct live_targets *)value)->targets);
}

static const struct field targets_fields[] = {
    VERSION_FIELD(live_targets),
    {FIELD("targets", OBJECT, live_targets, targets), nullptr, FIELD_LIST, &target_shape, .required = true},
};
const struct shape live_targets_shape = {SHAPE("live-targets", live_targets, targets_fields), .check = check_targets};
