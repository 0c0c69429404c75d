/* Whether an HTTP server answers. */
#pragma once

#include "base/url.h"

/* The status of one GET, or 0 if no response came within `timeout_ms`. Plain HTTP only. */
int http_ping(const struct url *url, int timeout_ms);
