#include "model/work_count.h"

#include <string.h>

#include "base/text.h"

static const struct work_count counts[] = {
    {"drawCalls", "draws", 3, 10, true},
    {"vertices", "vertices", 1'000, 20'000, true},
    {"glCalls", "GL calls", 100, 1'000, true},
    {"uploadBytes", "uploaded", 16'000, 250'000, true},
    {"programLinks", "links", 1, 4},
    {"readbacks", "readbacks", 1, 5},
    {"frames", "frames", 3, 20},
    {"requests", "requests", 2, 10},
    {"transferBytes", "loaded", 10'000, 100'000},
    {"scriptWork", "script blocks", 20'000, 200'000, true},
    {"idleFrames", "idle frames", 1, 1, .fault = "so the page redraws for ever after it is done"},
    {"flickerFrames", "flickering frames", 1, 1, .fault = "so something vanishes for a moment and comes back"},
};

const struct work_count *work_count_find(const char *metric)
{
    const char *dot = strrchr(metric, '.'), *name = dot && text_starts_with(metric, "steps.") ? dot + 1 : metric;
    for (const struct work_count *count = counts; count < counts + COUNT_OF(counts); count++) {
        const char *rest = text_starts_with(name, count->name) ? name + strlen(count->name) : nullptr;
        if (rest && (!*rest || (count->has_per_frame && text_equal(rest, PER_FRAME))))
            return count;
    }
    return nullptr;
}
