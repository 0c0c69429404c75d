#include "measure/probe_news.h"

#include "base/text.h"

constexpr int MAX_STAGES = 200;
constexpr int MAX_STAGE_NAME_BYTES = 100;
constexpr int MAX_UNMET_BYTES = 500;

static void on_measures(struct probe_news *news, struct arena *scratch, const cJSON *entries)
{
    const cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, entries) {
        const char *name =
            arena_printf(scratch, "stages.%sMs",
                         sample_log_clip(news->log, scratch, json_string(entry, "name"), MAX_STAGE_NAME_BYTES));
        if (news->stages.count < MAX_STAGES || FIND(news->stages, name))
            metric_add(news->arena, &news->stages, name, json_number(entry, "duration"));
    }
}

static void on_fault(struct probe_news *news, const char *url, const cJSON *message)
{
    int code = text_index(fault_code_names, json_string(message, "code"));
    sample_log_fault(news->log, (struct fault_facts){code < 0 ? FAULT_OTHER : code, json_string(message, "subject"),
                                                     json_string(message, "detail"), .source = url});
}

void probe_news_observe(struct probe_news *news, struct arena *scratch, const char *url, const cJSON *message)
{
    const char *type = json_string(message, "type");
    struct awaited_input *input = &news->input;
    if (text_equal(type, "fault"))
        on_fault(news, url, message);
    else if (text_equal(type, "asked"))
        *(json_true(message, "webgpu") ? &news->asked_for_webgpu : &news->asked_for_webgl) = true;
    else if (text_equal(type, "needsEveryFrame"))
        news->needs_every_frame = true;
    else if (text_equal(type, "measures"))
        on_measures(news, scratch, json_get(message, "entries"));
    else if (text_equal(type, "unmet"))
        news->unmet = sample_log_clip(news->log, news->arena, json_string(message, "problem"), MAX_UNMET_BYTES);
    else if (text_equal(type, "input") && !input->at && text_equal(json_string(message, "kind"), input->type))
        *input = (struct awaited_input){input->type, json_number(message, "at"),
                                        arena_strdup(news->arena, json_string(message, "target"))};
}
