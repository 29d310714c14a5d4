#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace bench {

/// How long one call takes, in nanoseconds.
double nanoseconds(auto&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
        .count();
}

/// The middle value, which a few disturbed rounds do not move.
inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace bench
