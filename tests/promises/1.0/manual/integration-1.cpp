#include <agents/guard.hpp>
#include <wits/nav/doors.hpp>
#include <wits/nav/mesh_navigator.hpp>

struct Level {
    std::vector<wits::Target> people;
    wits::MeshNavigator paths; // made from your NavMesh
    wits::Doors doorStates;    // made with the mesh's doorCount()
    std::vector<wits::DoorRequest> doorRequests;

    std::span<const wits::Target> targets() const { return people; }
    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) const; // your physics' ray
    wits::MeshNavigator& navigator() { return paths; }
    const wits::Doors& doors() const { return doorStates; }
    void post(const wits::DoorRequest& request) { doorRequests.push_back(request); }
};

void update(Level& level, std::span<example::Guard> guards, float deltaTime) {
    level.doorStates.settle(level.doorRequests, deltaTime);
    level.doorRequests.clear();
    level.paths.setDoors(level.doorStates.states());
    for (example::Guard& guard : guards) guard.tick(level, deltaTime);
}
