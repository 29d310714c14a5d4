#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/scalar.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES::detail {

/// How a fresh route compares with the one that a walker holds.
struct RouteChange {
    float extra = 0.f;       ///< m by which it is longer
    bool fallsShort = false; ///< it does not reach the goal
    bool fellShort = false;  ///< the old one did not
    bool turnsBack = false;  ///< the walker would have to turn round for it
};

/// Keeps a gate that opens and shuts from walking somebody to and fro for ever. The first times
/// that the way is cut or restored, the walker takes the best route. After that it stays on the one
/// that was cut and waits for it to open, for longer each time that this comes to nothing. With no
/// other way to take, it waits for good.
class TurnBacks {
public:
    bool isWaiting() const { return waitLeft_ > 0.f; }

    /// Whether it has waited long enough to say that there is no way.
    bool isShutOut() const { return waitLeft_ == lastMoment && hasNoOtherWay_; }

    /// The wait ends in `accepts`, with a route to take in its place.
    void advance(float deltaTime) {
        if (isWaiting()) waitLeft_ = greater(waitLeft_ - deltaTime, lastMoment);
    }

    /// Whether to take a route that a change in the world has brought about. `noise` is the metres
    /// by which routes differ anyway, and `patience` the seconds of waiting that each turn earns.
    bool accepts(const RouteChange& change, float noise, float patience) {
        if (isWaiting()) return endsWait(change, patience);
        const bool losesGoal = change.fallsShort && !change.fellShort;
        const bool isWorse = change.fallsShort || change.extra > noise;
        if ((change.turnsBack || losesGoal) && isWorse && count_ >= 2) {
            waitLeft_ = patience * static_cast<float>(count_);
            slack_ = greater(change.extra / 2, 2 * noise);
            hasNoOtherWay_ = false;
            return false;
        }
        if (!change.turnsBack) return true;
        // To be called back is the surer sign of a way that comes and goes.
        count_ =
            static_cast<std::uint8_t>(lesser(count_ + (isWorse && !change.fellShort ? 1 : 2), 12));
        return true;
    }

    void fields(auto&& field) {
        field("waitLeft", waitLeft_, Unit::seconds);
        field("slack", slack_, Unit::metres);
        field("count", count_);
        field("hasNoOtherWay", hasNoOtherWay_);
    }

private:
    static constexpr float lastMoment = 1e-6f; // s

    bool endsWait(const RouteChange& change, float patience) {
        const bool hasOpened =
            change.fallsShort ? change.fellShort && !change.turnsBack : change.extra < slack_;
        hasNoOtherWay_ = change.fallsShort && !change.fellShort;
        if (hasNoOtherWay_) waitLeft_ = lesser(waitLeft_, 2 * patience);
        if (hasNoOtherWay_ || (!hasOpened && waitLeft_ > lastMoment)) return false;
        waitLeft_ = 0.f;
        return true;
    }

    float waitLeft_ = 0.f;
    float slack_ = 0.f; // a route that is longer by less than this is the old one, open again
    std::uint8_t count_ = 0;
    bool hasNoOtherWay_ = false; // the latest route that it was offered fell short
};

} // namespace wits::inline WITS_AXES::detail
