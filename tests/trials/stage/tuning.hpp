#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/scalar.hpp>

#include <string>
#include <type_traits>

namespace trials {

/// Moves settings up to half off their values, within their ranges. Each draw depends only on the
/// seed and the setting's name, so a pack shares its settings and a new setting shifts no other.
class Tuning {
public:
    /// `share` is the chance that a setting is moved.
    Tuning(std::uint64_t seed, float share) : seed_(seed), share_(share) {}

    void applyTo(auto& agent) {
        log_.clear();
        agent.forEachPolicy([this](const char* name, auto& policy) {
            if constexpr (requires { policy.config; }) (*this)(name, policy.config);
        });
    }

    /// The names and values of those that it moved in the last agent.
    const std::string& log() const { return log_; }

    template <class Value>
    void operator()(const char* name, Value& value, wits::Unit unit = {}, wits::Range range = {}) {
        if constexpr (std::is_same_v<Value, float>) {
            move(name, value, unit, range);
        } else if constexpr (wits::HasFields<Value>) {
            enter(name);
            value.fields(*this);
            leave();
        }
    }

private:
    void enter(const char* name);
    void leave();
    void move(const char* name, float& value, wits::Unit unit, wits::Range range);

    std::uint64_t seed_;
    float share_;
    std::string path_;
    std::string log_;
};

/// An attack whose phases are tuned one by one must still lunge, then turn live, then end.
void keepPhasesInOrder(auto& melee) {
    auto& config = melee.config;
    config.liveFrom = wits::lesser(config.liveFrom, config.liveTo - 0.08f);
    config.lungeFrom = wits::lesser(config.lungeFrom, config.liveFrom - 0.06f);
}

} // namespace trials
