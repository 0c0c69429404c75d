#include "network/media_type.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

struct media {
    const char *extension, *type;
    bool may_be_gzipped;
};

static const struct media known[] = {
    {".html", "text/html; charset=utf-8"},
    {".htm", "text/html; charset=utf-8"},
    {".xhtml", "application/xhtml+xml"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".cjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".topojson", "application/json"},
    {".geojson", "application/geo+json"},
    {".webmanifest", "application/manifest+json"},
    {".wasm", "application/wasm"},
    {".pbf", "application/x-protobuf", true},
    {".mvt", "application/vnd.mapbox-vector-tile", true},
    {".terrain", "application/vnd.quantized-mesh", true},
    {".pmtiles", "application/vnd.pmtiles"},
    {".gltf", "model/gltf+json"},
    {".glb", "model/gltf-binary"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".gif", "image/gif"},
    {".webp", "image/webp"},
    {".avif", "image/avif"},
    {".svg", "image/svg+xml"},
    {".ico", "image/x-icon"},
    {".tif", "image/tiff"},
    {".tiff", "image/tiff"},
    {".ktx2", "image/ktx2"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
    {".ttf", "font/ttf"},
    {".otf", "font/otf"},
    {".mp4", "video/mp4"},
    {".webm", "video/webm"},
    {".mp3", "audio/mpeg"},
    {".ogg", "audio/ogg"},
    {".wav", "audio/wav"},
    {".xml", "application/xml"},
    {".kml", "application/vnd.google-earth.kml+xml"},
    {".gpx", "application/gpx+xml"},
    {".csv", "text/csv; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".glsl", "text/plain; charset=utf-8"},
    {".wgsl", "text/wgsl; charset=utf-8"},
};

static struct media media_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(known); i++)
        if (strcasecmp(extension, known[i].extension) == 0)
            return known[i];
    return (struct media){.type = "application/octet-stream"};
}

const char *media_type(const char *path)
{
    return media_of(path).type;
}

bool media_may_be_gzipped(const char *path)
{
    return media_of(path).may_be_gzipped;
}

bool media_type_is_stream(const char *type)
{
    static const char *const types[] = {
        "text/event-stream",       "application/x-ndjson",     "application/ndjson",
        "application/stream+json", "application/json-seq",     "multipart/x-mixed-replace",
        "application/grpc-web",    "application/connect+json", nullptr};
    return text_index(types, type) >= 0;
}
