#include <agents/ace.hpp>
#include <wits/host/scene.hpp>

using Pilot = example::Ace::Replacing<wits::Aircraft, wits::HostAircraft>; // Pilot{makeAce(...)}

wits::Controls fly(Pilot& pilot, const wits::Body& fromPhysics, wits::Scene& scene, float deltaTime) {
    pilot.body = fromPhysics;
    pilot.tick(scene, deltaTime);
    return pilot.intent().controls.value_or(wits::Controls{});
}
