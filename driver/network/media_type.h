/* What a file's name says about its contents. */
#pragma once

const char *media_type(const char *path);
/* Whether tile cutters store files of this type gzipped, under their plain names. */
bool media_may_be_gzipped(const char *path);
/* Whether a response of this media type is meant to stay open. */
bool media_type_is_stream(const char *type);
