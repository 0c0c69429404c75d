#include "browser/proxy.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "base/url.h"

/* What a host can hold, in the browser's spelling, but for the signs that a rule cannot name. "]" ends an IPv6 address.
 */
static const char host_characters[] = "abcdefghijklmnopqrstuvwxyz0123456789.-_]!\"$&'()+=`{}~";

/* The first of the variables that is not empty. */
static struct pair first_set(const char *const *names)
{
    for (; *names; names++)
        if (*text_or(getenv(*names), ""))
            return (struct pair){*names, getenv(*names)};
    return (struct pair){};
}

static bool add_server(struct arena *arena, struct proxy *proxy, const char *scheme, struct pair variable,
                       struct error *error)
{
    static const char *const kinds[] = {"http", "https", "socks4", "socks5", nullptr};
    if (!variable.value)
        return true;
    const char *text = text_replace(arena, text_trim(arena, variable.value), "socks5h://", "socks5://");
    text = strstr(text, "://") ? text : arena_printf(arena, "http://%s", text);
    struct url url;
    /* Neither message shows the value, which may hold a password. */
    if (strchr(text, '@'))
        return fail(error, ERROR_MACHINE,
                    "%s has a user name, which the browser cannot give to a proxy. Name a proxy that needs none, such "
                    "as a local relay, or unset it.",
                    variable.name);
    if (!url_parse(arena, text, &url) || text_index(kinds, url.scheme) < 0 || !url_is_host_pattern(url.host) ||
        *url.host == '*')
        return fail(error, ERROR_MACHINE, "%s is not the URL of a proxy, such as http://proxy.example.com:3128",
                    variable.name);
    const char *authority = strstr(text, "://") + strlen("://");
    proxy->servers = arena_printf(arena, "%s%s%s=%s://%.*s", text_or(proxy->servers, ""), proxy->servers ? ";" : "",
                                  scheme, url.scheme, (int)strcspn(authority, "/?#\\"), authority);
    if (!FIND(proxy->hosts, url.host))
        *PUSH(arena, proxy->hosts) = url.host;
    return true;
}

/* As for curl, a name stands for its subdomains too. The browser itself never sends loopback to a proxy. */
static void add_exceptions(struct arena *arena, struct buffer *rules)
{
    string_list entries =
        text_split(arena, text_or(first_set((const char *[]){"no_proxy", "NO_PROXY", nullptr}).value, ""), ",; \t");
    FOR_EACH (entry, entries) {
        const char *name = text_equal(*entry, "*") ? *entry : *entry + strspn(*entry, "*.");
        if (*name && *name != '<')
            buffer_join(rules, ",", arena_printf(arena, "%s,*.%s", name, name));
    }
}

static bool ends_an_allowed_host(const string_list *allowed, const char *ending)
{
    FOR_EACH (host, *allowed)
        if (**host != '[' && text_ends_with(*host, ending))
            return true;
    return false;
}

static bool is_under_wildcard(const string_list *allowed, const char *ending)
{
    FOR_EACH (host, *allowed)
        if (**host == '*' && text_equal(*host + 1, ending))
            return true;
    return false;
}

/* What goes to a proxy passes by the resolver, which is what blocks a host. So every host that is not allowed must
 * bypass the proxy. The headless shell takes no PAC script, and rules have no "not": these list each way in which a
 * name, read from its end, can part from the allowed ones. */
static void add_other_hosts(struct arena *arena, const string_list *allowed, const char *ending, struct buffer *rules)
{
    if (is_under_wildcard(allowed, ending))
        return;
    /* A rule that begins with a dot would stand for all subdomains. */
    if (*ending && *ending != '.' && !FIND(*allowed, ending))
        buffer_join(rules, ",", ending);
    for (const char *character = host_characters; *character; character++) {
        const char *rule = arena_printf(arena, "*%c%s", *character, ending);
        if (ends_an_allowed_host(allowed, rule + 1))
            add_other_hosts(arena, allowed, rule + 1, rules);
        else
            buffer_join(rules, ",", rule);
    }
}

bool proxy_from_environment(struct arena *arena, const string_list *allowed, struct proxy *proxy, struct error *error)
{
    constexpr size_t LONGEST_HOST = 255;
    *proxy = (struct proxy){};
    string_list remote = {};
    FOR_EACH (host, *allowed)
        if (!url_host_is_loopback(*host) && strlen(*host) <= LONGEST_HOST)
            *PUSH(arena, remote) = *host;
    const char *const plain[] = {"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY", nullptr};
    const char *const secure[] = {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", nullptr};
    if (remote.count && (!add_server(arena, proxy, "http", first_set(plain), error) ||
                         !add_server(arena, proxy, "https", first_set(secure), error)))
        return false;
    if (!proxy->servers)
        return true;
    struct buffer rules = {};
    add_exceptions(arena, &rules);
    add_other_hosts(arena, &remote, "", &rules);
    proxy->bypass = buffer_finish(&rules, arena);
    return true;
}
