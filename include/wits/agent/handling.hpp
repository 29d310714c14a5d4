#pragma once

#include <wits/agent/airframe.hpp>
#include <wits/agent/context.hpp>

namespace wits::inline WITS_AXES {

/// How an aircraft really answers the stick. Autopilot finds it out in flight, and publishes it for
/// those who plan ahead. The defaults are those of one that does just what its Airframe says.
struct Handling {
    float rollLag = 0.f;    ///< s by which the rate of roll follows the stick
    float pitchLag = 0.f;   ///< s by which the load does
    float rollShare = 1.f;  ///< the true rate of roll over the Airframe's
    float loadShare = 1.f;  ///< the true load over the Airframe's
    float stallAngle = 0.f; ///< rad from the flight path to the nose when the wings lift most
    float load = 1.f;       ///< g that it was last seen to pull
};

namespace detail {

/// The stated figures, corrected by what has been seen in flight.
inline Airframe asFlown(Airframe airframe, const Handling& handling) {
    airframe.rollRate *= handling.rollShare;
    airframe.stallSpeed /= std::sqrt(handling.loadShare);
    airframe.loadLimit *= handling.loadShare;
    airframe.pushLimit *= handling.loadShare;
    return airframe;
}

/// The same for making plans. More lift than stated at one speed does not promise more at another.
Airframe trustedAirframe(const auto& context) {
    const Airframe stated = published<Airframe>(context);
    Airframe flown = asFlown(stated, publishedOr(context, Handling{}));
    flown.loadLimit = lesser(flown.loadLimit, stated.loadLimit);
    flown.sustainedLoad *= flown.loadLimit / stated.loadLimit;
    return flown;
}

} // namespace detail

} // namespace wits::inline WITS_AXES
