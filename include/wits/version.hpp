#pragma once

/// The release of wits that these headers belong to.
#define WITS_VERSION_MAJOR 1
#define WITS_VERSION_MINOR 1
#define WITS_VERSION_PATCH 0
