#pragma once

#include <wits/agent/context.hpp>
#include <wits/policies/decide/detail/look_around.hpp>
#include <wits/tactics/contacts.hpp>

namespace wits::inline WITS_AXES {

/// Turns to look at a suspicious contact, walks over, and looks around there. An alert contact is
/// left to other policies. States: `suspicious`, `investigate`, `lookAround`.
class Investigate {
public:
    struct Config {
        float stareTime = 1.5f; ///< s for which it only looks
        float speed = 1.5f;     ///< m/s
        float lookTime = 4.f;   ///< s of looking around

        void fields(auto&& field) {
            field("stareTime", stareTime, Unit::seconds, atLeast(0));
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("lookTime", lookTime, Unit::seconds, aboveZero);
        }
    } config;

    std::string_view stateName() const {
        return state_ == State::walking   ? "investigate"
               : state_ == State::looking ? "lookAround"
                                          : "suspicious";
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        time_ += context.deltaTime;
        if (percept.target || context.wasOverruled) state_ = State::off;
        else heed(context);
        advance(context);
        const glm::vec3 toClue = flattened(clue_ - context.body.position);
        switch (state_) {
        case State::staring: intent.facing = toClue; break;
        case State::walking:
            intent.destination = Destination{clue_, config.speed, config.speed};
            break;
        case State::looking:
            intent.facing = detail::lookingAround(toClue, time_, config.lookTime);
            break;
        case State::off: break;
        }
    }

    void fields(auto&& field) {
        field("clue", clue_, Unit::point);
        field("time", time_, Unit::seconds);
        field("state", state_);
    }

private:
    enum class State : std::uint8_t { off, staring, walking, looking };

    void enter(const auto& context, State next, std::string_view why) {
        context.change(state_, next, why);
        time_ = 0.f;
    }

    /// Of the suspicious contacts sensed in this tick, makes the one it is surest of its clue.
    void heed(const auto& context) {
        const Contact* likeliest = nullptr;
        for (const Contact& contact : published<Contacts>(context).known) {
            const bool isNews =
                contact.alertness == Alertness::suspicious && contact.age <= context.deltaTime;
            if (isNews && (likeliest == nullptr || contact.awareness > likeliest->awareness))
                likeliest = &contact;
        }
        if (likeliest == nullptr) return;
        const bool isElsewhere =
            !isShorterThan(likeliest->position - context.body.position, 2 * config.speed);
        if (state_ == State::looking && !isElsewhere && !likeliest->isInView()) return;
        clue_ = likeliest->position;
        if (state_ == State::off || state_ == State::looking)
            enter(context, State::staring, "noticed something");
    }

    void advance(const auto& context) {
        const bool isOnItsWay = detail::isOnItsWay(context.progress);
        if (state_ == State::staring && time_ > config.stareTime)
            enter(context, State::walking, "goes to see");
        else if (state_ == State::walking && !isOnItsWay)
            enter(context, State::looking, "is as near as it can get");
        else if (state_ == State::looking && time_ > config.lookTime)
            enter(context, State::off, "found nothing");
    }

    glm::vec3 clue_{0.f};
    float time_ = 0.f; // in this state
    State state_ = State::off;
};

} // namespace wits::inline WITS_AXES
