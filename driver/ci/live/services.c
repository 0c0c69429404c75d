#include "ci/live/services.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"
#include "base/url.h"

#define OGC_RELATION "http://www.opengis.net/def/rel/ogc/1.0/"

static const char *last_url(const struct probe *probe)
{
    return probe->last.urls.items[probe->last.urls.count - 1];
}

static bool expect(struct probe *probe, const char *name, bool holds, const char *what)
{
    checklist_check(probe->arena, &probe->seen->shapes, name, holds, "%s", what);
    return holds || fail(probe->error, ERROR_SUBJECT, "%s: expected %s", name, what);
}

static bool fetch(struct probe *probe, const char *name, const char *url, int status)
{
    struct arena *arena = probe->arena;
    struct observation *seen = probe->seen;
    const struct http_response *response = &probe->last;
    probe->request.url = url;
    bool ok = http_get(arena, &probe->request, &probe->last, probe->error);
    if (!ok && probe->error->kind != ERROR_SUBJECT)
        return false;
    FOR_EACH (asked, response->urls)
        *PUSH(arena, seen->requests) = (struct live_request){url_without_secrets(arena, *asked), 0, NAN};
    struct live_request *request = &seen->requests.items[seen->requests.count - 1];
    *request = (struct live_request){request->url, response->status, response->latency_ms};
    if (!ok)
        return fail(probe->error, ERROR_SUBJECT, "%s: %s: %s", name, request->url, probe->error->message);
    *PUSH(arena, seen->evidence.artifacts) =
        (struct hashed_file){request->url, digest_bytes(arena, response->body.data, response->body.length)};
    return response->status == status ||
           fail(probe->error, ERROR_SUBJECT, "%s: %s answered HTTP %d%s%s", name, request->url, response->status,
                response->retry_after ? ", Retry-After: " : "", text_or(response->retry_after, ""));
}

static const cJSON *parse_body(struct probe *probe, const char *name)
{
    const struct bytes *body = &probe->last.body;
    const cJSON *json = json_own(probe->arena, json_parse_message((char *)body->data, body->length));
    return expect(probe, name, json != nullptr, "JSON") ? json : nullptr;
}

static const cJSON *fetch_json(struct probe *probe, const char *name, const char *url)
{
    return fetch(probe, name, url, 200) ? parse_body(probe, name) : nullptr;
}

/* Where the latest document's link of that relation leads, for a GET of JSON. Else null, and the check fails. */
static const char *follow(struct probe *probe, const char *name, const cJSON *owner, const char *relation)
{
    const cJSON *links = json_get(owner, "links"), *link = nullptr;
    const char *href = nullptr;
    cJSON_ArrayForEach (link, links) {
        const char *rel = json_string(link, "rel"), *type = json_string(link, "type");
        rel += text_starts_with(rel, OGC_RELATION) ? strlen(OGC_RELATION) : 0;
        bool is_json = text_starts_with(type, "application/json") || text_starts_with(type, "application/geo+json");
        if (text_equal(rel, relation) && !text_equal(json_string(link, "method"), "POST") &&
            (is_json || (!*type && !href)))
            href = json_string(link, "href");
    }
    const char *url = href && *href ? http_resolve(probe->arena, last_url(probe), href) : nullptr;
    return expect(probe, name, url != nullptr, arena_printf(probe->arena, "a link to JSON with rel=%s", relation))
               ? url
               : nullptr;
}

/* The version in the first conformance class that has the form ...BEFORE{version}...AFTER, or null. */
static const char *conformance_version(struct probe *probe, const cJSON *document, const char *before,
                                       const char *after)
{
    const cJSON *classes = json_get(document, "conformsTo"), *class = nullptr;
    cJSON_ArrayForEach (class, classes) {
        const char *version = strstr(json_string(class, ""), before);
        if (version && text_ends_with(version, after))
            return arena_strndup(probe->arena, version + strlen(before), strcspn(version + strlen(before), "/"));
    }
    return nullptr;
}

static bool is_object_or_null(const cJSON *json, const char *key)
{
    return cJSON_IsObject(json_get(json, key)) || cJSON_IsNull(json_get(json, key));
}

/* Asks for one feature, and gives it. */
static const cJSON *query_one(struct probe *probe, const char *name, const char *url)
{
    const cJSON *result = fetch_json(probe, name, probe->query = url_with_parameter(probe->arena, url, "limit", "1"));
    if (!result)
        return nullptr;
    const cJSON *features = json_get(result, "features");
    bool ok =
        expect(probe, name, text_equal(json_string(result, "type"), "FeatureCollection") && cJSON_IsArray(features),
               "a FeatureCollection") &&
        expect(probe, name, cJSON_GetArraySize(features) == 1, "exactly one feature for limit=1") &&
        expect(probe, name,
               text_equal(json_string(features->child, "type"), "Feature") &&
                   is_object_or_null(features->child, "geometry") && is_object_or_null(features->child, "properties"),
               "a Feature with geometry and properties");
    return ok ? features->child : nullptr;
}

/* The time that a feature's data is from, or null. A STAC item's `updated` is only when its description was edited. */
static const char *time_of_feature(const struct live_target *target, const cJSON *feature)
{
    const cJSON *properties = json_get(feature, "properties");
    if (target->time_property)
        return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(properties, target->time_property));
    return text_or(cJSON_GetStringValue(json_get(properties, "datetime")),
                   cJSON_GetStringValue(json_get(properties, "end_datetime")));
}

/* The first interval covers the whole collection. Its end is null if it is open. */
static const char *end_of_extent(const cJSON *collection)
{
    const cJSON *interval = cJSON_GetArrayItem(json_get(collection, "extent.temporal.interval"), 0);
    return cJSON_GetStringValue(cJSON_GetArrayItem(interval, 1));
}

static const cJSON *choose_collection(struct probe *probe, const cJSON *listing)
{
    const cJSON *collections = json_get(listing, "collections"), *collection = nullptr;
    const char *id = probe->target->collection;
    cJSON_ArrayForEach (collection, collections)
        if (id ? text_equal(json_string(collection, "id"), id)
               : text_equal(text_or(cJSON_GetStringValue(json_get(collection, "itemType")), "feature"), "feature"))
            break;
    const char *what = id ? arena_printf(probe->arena, "the collection \"%s\"", id) : "a collection of features";
    return expect(probe, "collections", collection != nullptr, what) ? collection : nullptr;
}

static bool probe_features(struct probe *probe, const cJSON *landing)
{
    struct observation *seen = probe->seen;
    const char *conformance = follow(probe, "landing page", landing, "conformance"), *url = nullptr;
    const cJSON *json = nullptr, *feature = nullptr;
    if (!conformance || !(url = follow(probe, "landing page", landing, "data")) ||
        !(json = fetch_json(probe, "conformance", conformance)))
        return false;
    seen->evidence.version = conformance_version(probe, json, "/ogcapi-features-1/", "/conf/core");
    if (!expect(probe, "conformance", seen->evidence.version != nullptr, "the core class of OGC API Features") ||
        !(json = fetch_json(probe, "collections", url)) || !(json = choose_collection(probe, json)) ||
        !(url = follow(probe, "collections", json, "items")) || !(feature = query_one(probe, "items", url)))
        return false;
    /* The answer's own timeStamp is when it was made, and says nothing of the data. */
    const char *property = probe->target->time_property;
    seen->source_timestamp = property ? time_of_feature(probe->target, feature) : end_of_extent(json);
    return !property || expect(probe, "items", seen->source_timestamp != nullptr,
                               arena_printf(probe->arena, "a time in the property \"%s\"", property));
}

static bool probe_stac(struct probe *probe, const cJSON *landing)
{
    struct observation *seen = probe->seen;
    const char *url = nullptr;
    const cJSON *item = nullptr;
    seen->evidence.version = cJSON_GetStringValue(json_get(landing, "stac_version"));
    if (!expect(probe, "landing page", seen->evidence.version && text_equal(json_string(landing, "type"), "Catalog"),
                "a Catalog with a stac_version") ||
        !expect(probe, "landing page",
                conformance_version(probe, landing, "api.stacspec.org/", "/item-search") != nullptr,
                "the conformance class item-search") ||
        !(url = follow(probe, "landing page", landing, "search")))
        return false;
    if (probe->target->collection)
        url = url_with_parameter(probe->arena, url, "collections", probe->target->collection);
    if (conformance_version(probe, landing, "api.stacspec.org/", "/item-search#sort"))
        url = url_with_parameter(probe->arena, url, "sortby", "-properties.datetime");
    if (!(item = query_one(probe, "search", url)))
        return false;
    seen->source_timestamp = time_of_feature(probe->target, item);
    return expect(probe, "search",
                  *json_string(item, "id") && *json_string(item, "stac_version") &&
                      cJSON_IsObject(json_get(item, "assets")),
                  "an Item with id, stac_version and assets") &&
           (!probe->target->collection ||
            expect(probe, "search", text_equal(json_string(item, "collection"), probe->target->collection),
                   "an Item of that collection"));
}

static bool probe_url(struct probe *probe, const char *url)
{
    static cJSON_bool (*const is_kind[])(const cJSON *) = {[JSON_STRING] = cJSON_IsString,
                                                           [JSON_NUMBER] = cJSON_IsNumber,
                                                           [JSON_BOOLEAN] = cJSON_IsBool,
                                                           [JSON_ARRAY] = cJSON_IsArray,
                                                           [JSON_OBJECT] = cJSON_IsObject};
    const struct live_target *target = probe->target;
    const struct http_response *response = &probe->last;
    const char *type = target->content_type, *text = target->contains;
    const cJSON *json = nullptr;
    bool ok = fetch(probe, "response", url, target->status) &&
              (!type || expect(probe, "content type",
                               strncasecmp(text_or(response->content_type, ""), type, strlen(type)) == 0, type)) &&
              (!text ||
               expect(probe, "body", memmem(response->body.data, response->body.length, text, strlen(text)) != nullptr,
                      json_quote(probe->arena, text))) &&
              (!target->members.count || (json = parse_body(probe, "body")));
    FOR_EACH (member, target->members)
        ok = ok && expect(probe, "body", is_kind[member->kind](json_get(json, member->path)),
                          arena_printf(probe->arena, "a value of type %s at \"%s\"", json_kind_names[member->kind],
                                       member->path));
    return ok;
}

bool services_probe(struct probe *probe)
{
    if (probe->target->kind == PROBE_URL)
        return probe_url(probe, probe->request.url);
    probe->request.accept = "application/geo+json, application/json";
    const cJSON *landing = fetch_json(probe, "landing page", probe->request.url);
    return landing && (probe->target->kind == PROBE_STAC ? probe_stac : probe_features)(probe, landing);
}

static const char *moment_text(struct arena *arena, double epoch_seconds)
{
    char text[sizeof "YYYY-MM-DDThh:mm:ssZ"] = {};
    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&(time_t){(time_t)fmax(0, epoch_seconds)}, &(struct tm){}));
    return arena_strdup(arena, text);
}

bool services_seek_recent(struct probe *probe)
{
    const struct live_target *target = probe->target;
    double now = clock_epoch_seconds(), oldest = now - target->max_age_seconds;
    if ((target->kind != PROBE_STAC && !target->time_property) || isnan(oldest) ||
        clock_parse(probe->seen->source_timestamp) >= oldest)
        return true;
    /* Cut short by a little, so that what is found has not grown stale by the time that it is judged. */
    const char *span = arena_printf(probe->arena, "%s/%s", moment_text(probe->arena, ceil(oldest) + 1),
                                    moment_text(probe->arena, now + 2));
    const cJSON *result =
        fetch_json(probe, "recent data", url_with_parameter(probe->arena, probe->query, "datetime", span));
    const char *time = time_of_feature(target, cJSON_GetArrayItem(json_get(result, "features"), 0));
    probe->seen->source_timestamp = text_or(time, probe->seen->source_timestamp);
    return result != nullptr;
}
