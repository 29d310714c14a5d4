#pragma once

#include <wits/core/random.hpp>
#include <wits/math/axes.hpp>

#include <iterator>

namespace trials {

/// A whole number from `lowest` to `highest`.
inline int drawBetween(int lowest, int highest, wits::Random& random) {
    return lowest +
           static_cast<int>(random.below(static_cast<std::uint32_t>(highest - lowest + 1)));
}

/// One of a list, each as likely as the next.
const auto& drawFrom(const auto& list, wits::Random& random) {
    return list[random.below(static_cast<std::uint32_t>(std::size(list)))];
}

/// One of a list, each as likely as its `weight`.
const auto& drawByWeight(const auto& list, wits::Random& random) {
    std::uint32_t total = 0;
    for (const auto& each : list) total += each.weight;
    std::uint32_t ticket = random.below(total);
    auto drawn = std::begin(list);
    for (; ticket >= drawn->weight; ++drawn) ticket -= drawn->weight;
    return *drawn;
}

/// A level direction.
inline glm::vec3 drawHeading(wits::Random& random) {
    return wits::yawed(wits::forwardAxis(), random.between(-wits::halfTurn<>, wits::halfTurn<>));
}

} // namespace trials
