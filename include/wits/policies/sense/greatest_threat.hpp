#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/prospect.hpp>
#include <wits/tactics/contacts.hpp>

namespace wits::inline WITS_AXES {

/// How GreatestThreat scores a contact: one that is near, in view and has attacked comes first.
struct DefaultThreat {
    float operator()(const auto& context, const Contact& contact) const {
        const float closeRange = 10 * publishedOr(context, MotorLimits{}).radius;
        const float urgency = contact.isInView() ? 1.f : 0.2f / (1 + contact.age);
        return urgency * (contact.hasAttacked ? 1.2f : 1.f) /
               (distance(contact.position, context.body.position) + closeRange);
    }
};

/// Puts the alert contact with the highest score in the Percept, so that every decider works on it.
/// `Scoring{}(context, contact)` gives that score; with 0 or less the contact is ignored. One whose
/// Prospect is poor, or that a friend keeps it from firing at, counts for a fifth. List it after
/// Awareness.
template <std::default_initializable Scoring>
class GreatestThreatBy {
public:
    struct Config {
        float loyalty = 1.5f;  ///< a rival must score this many times as much as the present focus
        float interval = 0.3f; ///< s between choices, while it has a focus

        void fields(auto&& field) {
            field("loyalty", loyalty, Unit::none, atLeast(1));
            field("interval", interval, Unit::seconds, atLeast(0));
        }
    } config;

    using Follows = TypeList<Contacts>;

    void sense(const auto& context, Percept& percept) {
        const std::span<const Contact> known = published<Contacts>(context).known;
        const Contact* focus = nullptr;
        for (const Contact& contact : known) {
            if (hasFocus_ && contact.id == focusId_) focus = &contact;
        }
        wait_ -= context.deltaTime;
        if (focus == nullptr || wait_ <= 0.f) focus = choose(context, known, focus);
        hasFocus_ = focus != nullptr;
        if (!hasFocus_) return;
        focusId_ = focus->id;
        percept.target = focus->asTarget();
        percept.age = focus->isInView() ? 0.f : focus->age;
    }

    void fields(auto&& field) {
        field("focusId", focusId_);
        field("wait", wait_, Unit::seconds);
        field("hasFocus", hasFocus_);
    }

private:
    static constexpr float shortestStay = 1.f; // s on one that it has turned to from another

    const Contact* choose(const auto& context, std::span<const Contact> known,
                          const Contact* focus) {
        const Contact* best = nullptr;
        float bestScore = 0.f;
        for (const Contact& contact : known) {
            if (contact.alertness != Alertness::alert) continue;
            float score = Scoring{}(context, contact) * (&contact == focus ? config.loyalty : 1.f);
            if (&contact == focus && publishedOr(context, HeldFire{}).duration > shortestStay)
                score /= 5;
            if (!(score > bestScore)) continue;
            if (known.size() > 1 && contact.isInView() &&
                prospectOf(context, contact.asTarget()) == Prospect::poor)
                score /= 5;
            if (score <= bestScore) continue;
            bestScore = score;
            best = &contact;
        }
        const bool hasTurned = focus != nullptr && best != focus;
        wait_ = hasTurned ? greater(shortestStay, config.interval) : config.interval;
        return best;
    }

    std::uint64_t focusId_ = 0;
    float wait_ = 0.f;
    bool hasFocus_ = false;
};

/// Fights the greatest threat that it can hurt, by the library's own scoring.
struct GreatestThreat : GreatestThreatBy<DefaultThreat> {};

} // namespace wits::inline WITS_AXES
