/* Where a page is served, and through what it reaches other hosts. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "browser/flags.h"
#include "browser/proxy.h"
#include "config/base_path.h"

static const char *build_folder(struct arena *arena)
{
    struct error error;
    const char *root = folder_scratch(arena, &error);
    assert_true(file_write_text(path_join(arena, root, "assets/app.js"), "", &error));
    assert_true(file_write_text(path_join(arena, root, "icon.svg"), "", &error));
    return root;
}

TEST(the_base_path_comes_from_what_the_html_names)
{
    const char *root = build_folder(arena);
    const struct pair cases[] = {
        {"<link rel=icon href=\"/icon.svg\"><script type=\"module\" src=\"/atlas/assets/app.js\">", "/atlas/"},
        {"<SCRIPT\ndata-src='/x/assets/app.js' SRC = /my%20app/v2/assets/app.js?1>", "/my app/v2/"},
        {"<base href='/atlas/index.html'><script src='assets/app.js'>", "/atlas/"},
        {"<link rel=modulepreload href=/atlas/assets/app.js>", "/atlas/"},
        {"<script src=/stats/count.js></script><script src=/atlas/assets/app.js>", "/atlas/"},
        {"<script src=/assets/app.js></script><link href=/old/icon.svg>"},
        {"<base href=/assets/><script src=app.js>"},
        {"<!-- <script src=/atlas/assets/app.js> --><a href=/atlas/icon.svg>"},
        {"<script src=//cdn.test/assets/app.js></script><script src=./assets/app.js>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(text_or(base_path_of(arena, cases[i].name, root), "none"), text_or(cases[i].value, "none"));
}

TEST(any_html_gives_a_plain_base_path_or_none)
{
    const char *const pieces[] = {
        "<script src=", "<base href=",    "<link href", "=",   "\"",  "'", " ", ">", "<", "<!--", "-->", "/a", "/",
        "/..",          "/assets/app.js", "%00",        "%2e", "%ff", "?"};
    const char *root = build_folder(arena);
    for (int trial = 0; trial < 3000; trial++) {
        const char *path = base_path_of(arena, random_text(arena, random, pieces, COUNT_OF(pieces), 10), root);
        assert_true(!path || (*path == '/' && text_ends_with(path, "/") && !strstr(path, "/.") && !strstr(path, "//")));
    }
}

TEST(only_no_proxy_and_the_hosts_that_are_not_allowed_bypass_the_proxy)
{
    const char *const pieces[] = {"a", "b", "ab", ".a", ".b", "-", ".test", "0"};
    struct browser_options options = {.hosts = {(const char *[]){"a.test", "ab.a.test", "*.b.test", "b", "a0"}, 5}};
    struct proxy proxy;
    struct error error;
    const char *const names[] = {"http_proxy", "https_proxy", "no_proxy"}, *saved[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        saved[i] = arena_strdup(arena, text_or(getenv(names[i]), ""));
        setenv(names[i], i < 2 ? "127.0.0.1:1" : ".a.b.test, ba.b.test", true);
    }
    bool ok = proxy_from_environment(arena, &options.hosts, &proxy, &error);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        setenv(names[i], saved[i], true);
    assert_true(ok);
    string_list rules = text_split(arena, proxy.bypass, ",");
    for (int trial = 0; trial < 1500; trial++) {
        const char *host =
            arena_printf(arena, "%c%s", "ab"[trial % 2], random_text(arena, random, pieces, COUNT_OF(pieces), 4));
        bool is_excepted = text_is_globbed(
            host, &(string_list){(const char *[]){"a.b.test", "*.a.b.test", "ba.b.test", "*.ba.b.test"}, 4});
        assert_int_equal(text_is_globbed(host, &rules), is_excepted || !browser_may_reach(&options, host));
    }
}
