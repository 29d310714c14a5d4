#pragma once

#include <wits/math/vector.hpp>

#include <algorithm>
#include <vector>

// Dithering is a run of flips, each hard on the heels of the last. Nobody changes their mind that
// often for a reason, at any frame rate.

namespace wits::inline WITS_AXES::detail::watch {

class Flips {
public:
    static constexpr int tooMany = 8;
    static constexpr double longestGap = 0.45; // s

    void add(double time) {
        count_ = time - last_ <= longestGap ? lesser(count_ + 1, tooMany) : 1;
        last_ = time;
    }

    /// The length of the run that is still going on.
    int count(double time) const { return time - last_ <= longestGap ? count_ : 0; }

private:
    int count_ = 0;
    double last_ = 0.0; // s
};

/// A change of choice is a flip only if it goes back to a recent one: to work through a list of new
/// targets is no dithering.
template <class Choice>
class ChoiceFlicker {
public:
    Flips flips;

    void see(const Choice& choice, double time) {
        if (!recent_.empty() && recent_.back() == choice) return;
        if (const auto last = std::find(recent_.begin(), recent_.end(), choice);
            last != recent_.end()) {
            flips.add(time);
            cycle_.assign(last, recent_.end());
            std::sort(cycle_.begin(), cycle_.end());
            recent_.erase(last);
        }
        if (recent_.size() == longestCycle) recent_.erase(recent_.begin());
        recent_.push_back(choice);
    }

    /// Those that the latest flip went round, in ascending order.
    const std::vector<Choice>& cycle() const { return cycle_; }

private:
    static constexpr std::size_t longestCycle = 4;

    std::vector<Choice> recent_; // the latest last
    std::vector<Choice> cycle_;
};

/// A direction flips when it jumps by more than a right angle.
class DirectionFlicker {
public:
    Flips flips;

    void see(const glm::vec3& direction, double time) {
        if (dot(direction, last_) < 0.f) flips.add(time);
        last_ = direction;
    }

private:
    glm::vec3 last_{0.f};
};

} // namespace wits::inline WITS_AXES::detail::watch
