#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/function_names.h"
#include "base/source_map.h"
#include "base/text.h"
#include "explain/function_growth.h"
#include "explain/resource_pairs.h"

static const struct source_map *parse(struct arena *arena, const char *mappings)
{
    struct error error;
    char *text = arena_printf(arena, "{\"sources\":[\"a\",\"b\"],\"mappings\":\"%s\"}", mappings);
    return source_map_parse(arena, text, strlen(text), &error);
}

static void put_number(struct buffer *out, int number)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int bits = abs(number) * 2 + (number < 0);
    do {
        buffer_add(out, &digits[bits % 32 + (bits >= 32 ? 32 : 0)], 1);
        bits /= 32;
    } while (bits);
}

TEST(a_source_map_gives_back_what_was_encoded)
{
    struct mapping all[2000] = {}, last = {};
    struct buffer text = {};
    for (struct mapping *next = all; next < all + COUNT_OF(all); last = *next++) {
        bool is_new_line = !random_below(random, 20);
        buffer_puts(&text, is_new_line ? ";" : next == all ? "" : ",");
        int column = is_new_line ? 0 : last.generated.column;
        *next = (struct mapping){{last.generated.line + is_new_line, column + 2 + (int)random_below(random, 5000)},
                                 {(int)random_below(random, 100000), (int)random_below(random, 100)},
                                 (int)random_below(random, 2)};
        put_number(&text, next->generated.column - column);
        put_number(&text, next->source - last.source);
        put_number(&text, next->original.line - last.original.line);
        put_number(&text, next->original.column - last.original.column);
    }
    const struct source_map *map = parse(arena, buffer_finish(&text, arena));
    for (const struct mapping *given = all; given < all + COUNT_OF(all); given++) {
        struct position at = given->generated;
        assert_memory_equal(source_map_find(map, (struct position){at.line, at.column + 1}), given, sizeof *given);
        assert_memory_equal(source_map_next(map, (struct position){at.line, at.column - 1}), given, sizeof *given);
        assert_null(source_map_find(map, (struct position){at.line, 0}));
    }
}

TEST(any_mappings_are_refused_or_stay_in_range)
{
    static const char *const pieces[] = {"AAAA", "CACA", "ACAA", "A", "D", "g", "//////", ",", ",", ";", "!"};
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
        const struct source_map *map = parse(arena, random_text(arena, random, pieces, COUNT_OF(pieces), 6));
        accepted += map != nullptr;
        for (size_t j = 0; map && j < map->mappings.count; j++) {
            const struct mapping *mapping = &map->mappings.items[j];
            assert_true(mapping->source < 2 && mapping->original.line >= 0 && mapping->generated.column >= 0);
        }
    }
    assert_in_range(accepted, 500, 4500);
}

TEST(only_a_closing_comment_links_a_source_map)
{
    static const char *const cases[][2] = {{"f()\n//# sourceMappingURL=a.map\n", "a.map"},
                                           {"f()/*# sourceMappingURL=a.map */", "a.map"},
                                           {"//# sourceMappingURL=a.map\n//# debugId=1", "a.map"},
                                           {"f(`//# sourceMappingURL=a.map`)", "none"},
                                           {"# sourceMappingURL=", "none"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(text_or(source_map_url(arena, cases[i][0], strlen(cases[i][0])), "none"), cases[i][1]);
}

TEST(each_line_belongs_to_its_named_function)
{
    static const char *const lines[][2] = {
        {"", "import a from 'a';"},
        {"load", "export default async function load<T>("},
        {"load", "  url: string,"},
        {"load", "): Promise<T> {"},
        {"load", "  const all = items.map((item) => {"},
        {"load", "// a comment"},
        {"load", "    if (item) {"},
        {"pick", "      const pick = useCallback(async (event) => {"},
        {"pick", "        run(event, function () {"},
        {"pick", "      });"},
        {"load", "      const size = (a + b) * 2;"},
        {"load", "}"},
        {"", "class Layer {"},
        {"draw", "  static draw({ gl }): void {"},
        {"draw", "  }"},
        {"get", "  get(key) {"},
        {"#tick", "  #tick = () => 1;"},
        {"getColor", "  getColor: (depot) =>"},
        {"getColor", "    depot.colour,"},
        {"Panel", "const Panel: FC<Props> = ({ a }) => ("},
        {"self.onmessage", "self.onmessage = event => {"},
        {"", "map.on('load', () => {"},
    };
    struct buffer source = {};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        buffer_printf(&source, "%s\r\n", lines[i][1]);
    string_list names = function_names_by_line(arena, buffer_finish(&source, arena));
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_string_equal(names.items[i], lines[i][0]);

    static const char *const pieces[] = {"\n", "  ", "f", "(", ")", "{", "=", "=>", ":", "<", "function", "async", "*"};
    for (int i = 0; i < 5000; i++) {
        const char *text = random_text(arena, random, pieces, COUNT_OF(pieces), 12);
        names = function_names_by_line(arena, text);
        FOR_EACH (name, names)
            assert_non_null(strstr(text, *name));
    }
}

TEST(a_frame_is_read_as_it_was_written)
{
    static const char *const frames[][2] = {
        {"    at async new Xe (http://a:80/b.js:1:20)", "new Xe (http://a:80/b.js:1:20)"},
        {"    at /b.js:1:20", "/b.js:1:20"},
        {" (/b.js:1:20)", "/b.js:1:20"},
        {"f (src/(shop)/a b.js:3)", "f (src/(shop)/a b.js:3)"},
        {"    at Array.map (<anonymous>)", "none"}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        struct origin origin;
        assert_string_equal(origin_parse(arena, frames[i][0], &origin) ? origin_describe(arena, &origin) : "none",
                            frames[i][1]);
    }
    assert_string_equal(package_of(arena, "node_modules/.pnpm/x@1.0.0/node_modules/@a/b/c.js"), "@a/b");
    assert_string_equal(package_of(arena, "https://cdn.example/npm/@a/b@1.2.3/c.js"), "@a/b");
    assert_null(package_of(arena, "https://cdn.example/app.js"));
}

TEST(only_a_hash_is_taken_out_of_a_name)
{
    static const char *const urls[][2] = {{"/assets/index-27N-oskD.js", "/assets/index-*.js"},
                                          {"/gl-worker-DE2J9_zc.js", "/gl-worker-*.js"},
                                          {"/main.4f2a9c1e0b.chunk.js?v=2", "/main.*.chunk.js"},
                                          {"/123-4f2a.js", "/123-*.js"},
                                          {"/map-controls.js", "/map-controls.js"},
                                          {"/12/2048/1365.pbf?key=1", "/12/2048/1365.pbf?key=1"}};
    for (size_t i = 0; i < COUNT_OF(urls); i++)
        assert_string_equal(url_without_hash(arena, urls[i][0]), urls[i][1]);
}

TEST(a_function_that_only_changed_its_name_has_not_grown)
{
    struct function_work old[] = {{{"a", "/x-4f2a.js", 1, 10, true}, 900},
                                  {{"draw", "src/a.js", 1}, 500},
                                  {{"b", "/x-4f2a.js", 1, 50, true}, 40}},
                         new[] = {{{"b", "/x-9c1e.js", 1, 12, true}, 900},
                                  {{"paint", "src/b.js", 1}, 500},
                                  {{"a", "/x-9c1e.js", 1, 52, true}, 700}};
    function_growth_list grown =
        functions_that_grew(arena, &(function_work_list){old, 3}, &(function_work_list){new, 3});
    assert_int_equal(grown.count, 1);
    assert_true(grown.items->origin == &new[2].origin && grown.items->old == 40);
}
