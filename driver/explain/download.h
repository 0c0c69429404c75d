/* Why a page loads more bytes: the file, and in a script the module or package. */
#pragma once

#include "explain/inquiry.h"

void explain_download(struct inquiry *inquiry);
