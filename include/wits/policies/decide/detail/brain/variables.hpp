#pragma once

#include <wits/core/random.hpp>
#include <wits/decision/detail/tree_data.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail {

/// One agent's values of its tree's variables. They are kept by name, so they outlast the tree.
class TreeVariables {
public:
    /// False if there is no room for a new name.
    bool set(std::uint32_t key, float value) {
        const std::size_t place = placeOf(key);
        if (place == keys_.size() && !keys_.push(key)) return false;
        values_[place] = value;
        return true;
    }

    std::optional<float> find(std::uint32_t key) const {
        const std::size_t place = placeOf(key);
        if (place == keys_.size()) return std::nullopt;
        return static_cast<float>(values_[place]);
    }

    /// Keeps exactly the tree's variables, in its order, starting those that are new. False if that
    /// drops one that the host has set and no tree has named, which is probably misspelt.
    bool conformTo(const TreeData& tree, Random& random) {
        const std::vector<TreeVariable>& wanted = tree.definition.variables;
        const std::uint32_t* keys = tree.signalKeys.data() + tree.signalKeys.size() - wanted.size();
        bool isSame = keys_.size() == wanted.size();
        for (std::size_t i = 0; i < wanted.size() && isSame; ++i) isSame = keys_[i] == keys[i];
        const std::size_t known = std::exchange(known_, static_cast<std::uint32_t>(wanted.size()));
        if (isSame) return true;

        const TreeVariables old = *this;
        keys_.clear();
        values_ = {};
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const std::optional<float> value = old.find(keys[i]);
            set(keys[i], value ? *value : wanted[i].start + random.between(0.f, wanted[i].spread));
        }
        for (std::size_t i = known; i < old.keys_.size(); ++i) {
            if (!find(old.keys_[i])) return false;
        }
        return true;
    }

    /// After `conformTo`. A clock that leaps by over half a day is taken to have been set back.
    void drift(const TreeData& tree, float deltaTime, std::optional<float> hour) {
        double hours = hour && lastHour_ ? static_cast<double>(*hour) - *lastHour_ : 0.0;
        if (hours < 0) hours += 24;
        if (hours > 12) hours = 0;
        lastHour_ = hour;
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            const TreeVariable& rates = tree.definition.variables[i];
            if (rates.perSecond == 0.f && rates.perHour == 0.f) continue;
            const double step = static_cast<double>(rates.perSecond) * deltaTime;
            values_[i] = clamped(values_[i] + step + rates.perHour * hours, 0.0, 1.0);
        }
    }

    void fields(auto&& field) {
        field("keys", keys_);
        field("values", values_);
        field("known", known_);
        field("lastHour", lastHour_, Unit::hours);
    }

private:
    std::size_t placeOf(std::uint32_t key) const {
        std::size_t place = 0;
        while (place < keys_.size() && keys_[place] != key) ++place;
        return place;
    }

    std::array<double, mostTreeVariables> values_{}; // a float loses a slow drift at 240 Hz
    FixedVector<std::uint32_t, mostTreeVariables> keys_;
    std::uint32_t known_ = 0; // how many of them a tree has named
    std::optional<float> lastHour_;
};

} // namespace wits::inline WITS_AXES::detail
