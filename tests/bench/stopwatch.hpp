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

inline double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// The value that so many in a hundred do not exceed; with 100, the largest.
inline double percentile(std::vector<double> values, std::size_t percent) {
    std::sort(values.begin(), values.end());
    return values[(values.size() - 1) * percent / 100];
}

/// The mean of the fastest fifth. On a shared machine, disturbances last for seconds and only ever
/// add time.
inline double undisturbed(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    times.resize((times.size() + 4) / 5);
    return mean(times);
}

} // namespace bench
