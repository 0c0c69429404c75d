#include "config/har_request.h"

#include <string.h>

#include "base/digest.h"
#include "base/stand_in.h"
#include "base/text.h"
#include "base/url.h"

/* FormData, with its random boundary made constant and its credential fields emptied. */
static const char *clean_multipart(struct arena *arena, const char *body)
{
    static const char boundary[] = "--boundary", field[] = "; name=\"", blank_line[] = "\r\n\r\n";
    struct buffer out = {};
    body = text_replace(arena, body, arena_strndup(arena, body, strcspn(body, "\r\n")), boundary);
    for (const char *name, *value, *end; (name = strstr(body, field)) && (value = strstr(name, blank_line)) &&
                                         (end = strstr(value += strlen(blank_line), "\r\n--boundary"));
         body = end) {
        name += strlen(field);
        bool is_secret = credential_is_parameter(REDACT_REQUEST, arena_strndup(arena, name, strcspn(name, "\"")),
                                                 arena_strndup(arena, value, (size_t)(end - value)));
        buffer_add(&out, body, (size_t)((is_secret ? value : end) - body));
        buffer_puts(&out, is_secret ? STAND_IN : "");
    }
    buffer_puts(&out, body);
    return buffer_finish(&out, arena);
}

const char *har_clean_body(struct arena *arena, const secret_list *secrets, const char *body)
{
    cJSON *json = json_own(arena, json_parse_message(arena_strdup(arena, body), strlen(body)));
    if (json) {
        redact_json_as(arena, REDACT_REQUEST, secrets, json);
        return json_print_canonical(arena, json);
    }
    /* A form is a query without its question mark. */
    const char *query = arena_printf(arena, "&%s", text_starts_with(body, "--") ? clean_multipart(arena, body) : body);
    return redact_as(arena, REDACT_REQUEST, secrets, nullptr, query) + 1;
}

struct har_request har_request_of(struct arena *arena, const struct corpus *corpus, const struct replay *replay,
                                  const char *method, const char *url, const char *body)
{
    url = redact_as(arena, REDACT_REQUEST, &corpus->secrets, nullptr, url);
    struct har_request request = {.address = arena_printf(arena, "%s %.*s", method, (int)strcspn(url, "?#"), url),
                                  .body =
                                      *body ? arena_strdup(arena, har_clean_body(arena, &corpus->secrets, body)) : ""};
    string_list given = url_parameters(arena, url);
    FOR_EACH (parameter, given)
        if (!FIND(replay->ignore_params, arena_strndup(arena, *parameter, strcspn(*parameter, "="))))
            *PUSH(arena, request.parameters) = *parameter;
    SORT_BY_NAME(request.parameters);
    request.key = arena_printf(arena, "%s?%s %s", request.address, text_join(arena, &request.parameters, "&"),
                               *body ? digest_text(arena, request.body) : "");
    return request;
}

/* A credential may be there in one run and not in another. */
static bool is_optional(const char *parameter)
{
    char name[64] = {};
    size_t length = strcspn(parameter, "=");
    const char *value = parameter + length + (parameter[length] == '=');
    return length < sizeof name && stand_in_length(value) == strlen(value) &&
           credential_name_kind(memcpy(name, parameter, length)) != NAME_PLAIN && stand_in_matches(value, "", "");
}

static bool have_counterparts(const string_list *parameters, const string_list *others, bool are_recorded)
{
    FOR_EACH (parameter, *parameters) {
        bool found = false;
        FOR_EACH (other, *others)
            found =
                found || stand_in_matches(are_recorded ? *parameter : *other, are_recorded ? *other : *parameter, "");
        if (!found && !is_optional(*parameter))
            return false;
    }
    return true;
}

bool har_request_fits(const struct har_request *recorded, const struct har_request *asked)
{
    return stand_in_matches(recorded->address, asked->address, "/") &&
           have_counterparts(&recorded->parameters, &asked->parameters, true) &&
           have_counterparts(&asked->parameters, &recorded->parameters, false) &&
           stand_in_matches(recorded->body, asked->body, "\"&\n");
}
