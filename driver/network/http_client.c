#include "network/http_client.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/platform.h"
#include "base/redact.h"
#include "base/text.h"
#include "base/url.h"

/* libcurl is loaded when it is first needed: linked, it and its 30 libraries would add 4 ms to every start.
 */
#define CURL_FUNCTIONS(F)                                                                                              \
    F(easy_init)                                                                                                       \
    F(easy_setopt)                                                                                                     \
    F(easy_perform) F(easy_getinfo) F(easy_cleanup) F(easy_strerror) F(url) F(url_set) F(url_get) F(url_cleanup) F(free)
#define DECLARE(name) typeof(&curl_##name) name;
#define LOAD(name) &&(curl.name = (typeof(curl.name))dlsym(library, "curl_" #name))

static struct {
    CURL_FUNCTIONS(DECLARE)
} curl;

static bool load_curl(struct error *error)
{
    if (curl.free)
        return true;
    void *library = dlopen(PLATFORM_LIBCURL, RTLD_LAZY);
    return (library CURL_FUNCTIONS(LOAD)) ||
           fail(error, ERROR_MACHINE, "this command needs libcurl (on Debian: sudo apt-get install libcurl4): %s",
                dlerror());
}

const char *http_resolve(struct arena *arena, const char *base, const char *link)
{
    CURLU *url = or_out_of_memory(curl.url());
    char *text = nullptr;
    if (!curl.url_set(url, CURLUPART_URL, base, 0) && !curl.url_set(url, CURLUPART_URL, link, 0))
        curl.url_get(url, CURLUPART_URL, &text, 0);
    const char *resolved = arena_strdup(arena, text);
    curl.free(text);
    curl.url_cleanup(url);
    return resolved;
}

/* One request and its response. */
struct exchange {
    struct arena *arena;
    const struct http_request *request;
    struct http_response *response;
    const char *location;
    struct buffer body;
    size_t header_bytes;
};

static size_t on_header(const char *data, size_t size, size_t count, void *context)
{
    struct exchange *exchange = context;
    struct http_response *response = exchange->response;
    const struct {
        const char *name, **value;
    } wanted[] = {{"content-type:", &response->content_type},
                  {"date:", &response->date},
                  {"etag:", &response->etag},
                  {"last-modified:", &response->last_modified},
                  {"retry-after:", &response->retry_after},
                  {"location:", &exchange->location}};
    const char *line = arena_strndup(exchange->arena, data, count);
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        if (strncasecmp(line, wanted[i].name, strlen(wanted[i].name)) == 0)
            *wanted[i].value =
                text_clean(exchange->arena, text_trim(exchange->arena, line + strlen(wanted[i].name)), count);
    return (exchange->header_bytes += count) > MEGABYTE ? 0 : count;
}

static size_t on_body(const char *data, size_t size, size_t count, void *context)
{
    struct exchange *exchange = context;
    buffer_add(&exchange->body, data, count);
    return exchange->request->skip_body || exchange->body.overflowed ? 0 : count;
}

static int on_progress(void *context, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d)
{
    return interrupt_signal();
}

static bool perform(struct exchange *exchange, const char *url, struct curl_slist *headers, double deadline_ms,
                    struct error *error)
{
    char problem[CURL_ERROR_SIZE] = "";
    CURL *handle = or_out_of_memory(curl.easy_init());
    curl.easy_setopt(handle, CURLOPT_URL, url);
    curl.easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl.easy_setopt(handle, CURLOPT_USERAGENT, "framegate/" FRAMEGATE_VERSION);
    curl.easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    curl.easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)fmax(1, ceil(deadline_ms - clock_now_ms())));
    curl.easy_setopt(handle, CURLOPT_ERRORBUFFER, problem);
    curl.easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl.easy_setopt(handle, CURLOPT_HEADERFUNCTION, on_header);
    curl.easy_setopt(handle, CURLOPT_HEADERDATA, exchange);
    curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, on_body);
    curl.easy_setopt(handle, CURLOPT_WRITEDATA, exchange);
    curl.easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl.easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    if (exchange->request->ca_file) {
        curl.easy_setopt(handle, CURLOPT_CAINFO, exchange->request->ca_file);
        curl.easy_setopt(handle, CURLOPT_CAPATH, nullptr);
    }
    struct url parts;
    if (exchange->request->is_direct || (url_parse(exchange->arena, url, &parts) && url_host_is_loopback(parts.host)))
        curl.easy_setopt(handle, CURLOPT_PROXY, "");
    CURLcode code = curl.easy_perform(handle);
    long status = 0;
    curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    curl.easy_cleanup(handle);
    exchange->response->status = (int)status;
    if (!code || (exchange->request->skip_body && exchange->body.length))
        return true;
    if (exchange->body.overflowed)
        return fail(error, ERROR_SUBJECT, "the body is larger than the limit of %d MB", HTTP_BODY_LIMIT / MEGABYTE);
    if (code == CURLE_OPERATION_TIMEDOUT)
        return fail(error, ERROR_SUBJECT, "no whole answer within %d ms", exchange->request->timeout_ms);
    return clock_within(INFINITY, error) &&
           fail(error, ERROR_SUBJECT, "%s", *problem ? problem : curl.easy_strerror(code));
}

/* A login's redirect holds the URL that was asked for, encoded once more. */
static bool carries(struct arena *arena, const char *url, const struct http_credential *credential)
{
    const secret_list secrets = {&(struct secret){credential->value, ""}, 1};
    for (int depth = 0; url && depth < 4; depth++, url = url_decode(arena, url, strlen(url)))
        if (redact_literals(arena, REDACT_MESSAGE, &secrets, url) != url)
            return true;
    return !url; /* it hides a NUL, and may hide more */
}

static bool send_one(struct exchange *exchange, const char *url, double deadline_ms, struct error *error)
{
    struct arena *arena = exchange->arena;
    const struct http_credential *credential = exchange->request->credential;
    struct url parts;
    if (!url_is_web(url) || !url_parse(arena, url, &parts))
        return fail(error, ERROR_SUBJECT, "this is not an http or https URL");
    struct curl_slist accept = {arena_printf(arena, "Accept: %s", text_or(exchange->request->accept, "*/*"))}, key = {};
    if (credential && !text_equal(parts.origin, credential->origin)) {
        if (carries(arena, url, credential))
            return fail(error, ERROR_SUBJECT, "this URL would give the key to another origin, %s", parts.origin);
    } else if (credential && credential->header) {
        key.data =
            arena_printf(arena, "%s: %s%s", credential->header, text_or(credential->prefix, ""), credential->value);
        accept.next = &key;
    } else if (credential && !carries(arena, url, credential)) {
        url = url_with_parameter(arena, url, credential->parameter, credential->value);
    }
    bool ok = perform(exchange, url, &accept, deadline_ms, error);
    exchange->response->body.length = exchange->body.length;
    exchange->response->body.data = (unsigned char *)buffer_finish(&exchange->body, arena);
    return ok;
}

bool http_get(struct arena *arena, const struct http_request *request, struct http_response *response,
              struct error *error)
{
    *response = (struct http_response){};
    if (!load_curl(error))
        return false;
    double start_ms = clock_now_ms();
    for (const char *url = request->url;;) {
        *response = (struct http_response){response->urls};
        *PUSH(arena, response->urls) = url;
        struct exchange exchange = {arena, request, response, .body.limit = HTTP_BODY_LIMIT};
        bool ok = send_one(&exchange, url, start_ms + request->timeout_ms, error);
        response->latency_ms = round((clock_now_ms() - start_ms) * 10) / 10;
        if (!ok || request->is_direct || response->status / 100 != 3 || !exchange.location)
            return ok;
        const char *next = http_resolve(arena, url, exchange.location);
        if (!next || response->urls.count > HTTP_MAX_REDIRECTS)
            return next ? fail(error, ERROR_SUBJECT, "more than %d redirects", HTTP_MAX_REDIRECTS)
                        : fail(error, ERROR_SUBJECT, "it redirects to something that is not a URL");
        if (strncasecmp(url, "https:", 6) == 0 && strncasecmp(next, "http:", 5) == 0)
            return fail(error, ERROR_SUBJECT, "it redirects from https to http");
        url = next;
    }
}
