#pragma once

/// Catches programmer errors, never bad data. Define it before including wits to use your own.
#ifndef WITS_ASSERT
#include <cassert>
#define WITS_ASSERT(condition, message) assert((condition) && (message))
#endif
