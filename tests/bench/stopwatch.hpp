#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>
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

/// The mean of the fastest fifth. On a shared machine, disturbances last for seconds and only ever
/// add time.
inline double undisturbed(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    times.resize((times.size() + 4) / 5);
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

} // namespace bench
