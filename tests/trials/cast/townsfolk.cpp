// Those who live by a tree.

#include "actor.hpp"
#include "roles.hpp"

#include <agents/town_day.hpp>

namespace trials {
namespace {

/// A trial runs from work through leisure, and some into the night. It ends before midnight, when
/// any Villager beside them would stop on its way home.
void foundTown(World& world, wits::Random& random) {
    world.setTree(0, example::townDay());
    world.setHour(random.between(10.f, 14.5f));
    world.hoursPerSecond = 1.f / 8;
}

/// Each brings a bed and may bring other places, so some go without, and some are out of reach.
std::unique_ptr<Character> makeTownsperson(const Casting& casting) {
    World& world = casting.stage.world;
    if (world.tree(0) == nullptr) foundTown(world, casting.random);
    std::vector<wits::Amenity> places(world.amenities().begin(), world.amenities().end());
    places.push_back({"bed", casting.spawn.body.position});
    for (const char* kind : {"workbench", "stall", "bench", "stool", "shelter"}) {
        const glm::vec3 spot = casting.stage.level.anySpot(casting.random);
        if (casting.random.chance(0.6f)) places.push_back({kind, spot, wits::forwardAxis()});
    }
    world.setAmenities(std::move(places));

    example::Townsperson person{casting.spawn};
    casting.tuning.applyTo(person);
    return characterOf(person);
}

} // namespace

std::vector<Role> townRoles() {
    return {{.name = "Townsperson",
             .realm = Realm::ground,
             .weight = 0,
             .make = makeTownsperson,
             .share = 0.06f}};
}

} // namespace trials
