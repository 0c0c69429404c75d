#include "artifact/scene_files.h"

#include "base/path.h"

static const struct scene *read_scene(struct arena *arena, const char *folder, const char *path, struct error *error)
{
    struct scene *scene = NEW(arena, struct scene);
    const cJSON *json = json_read_file(arena, path_join(arena, folder, path), SCENE_FILE_LIMIT, error);
    return json && shape_read(&(struct reader){arena, path, error, .lenient = true}, &scene_shape, json, scene)
               ? scene
               : nullptr;
}

struct scene_files scene_files_in(const char *folder)
{
    return (struct scene_files){folder, read_scene};
}
