#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/avoid_crowd.hpp>
#include <wits/policies/steer/follow_path.hpp>

struct GoTo {
    glm::vec3 place{0.f};
    void decide(const auto&, const wits::Percept&, wits::Intent& intent) const {
        intent.destination = wits::Destination{.position = place, .speed = 1.5f, .arrivalRadius = 0.3f};
    }
};

using Citizen = wits::Agent<GoTo, wits::FollowPath, wits::AvoidCrowd, wits::Walk>;

void update(wits::Scene& scene, std::span<Citizen> citizens, std::vector<wits::Target>& targets,
            float deltaTime) {
    targets.clear();
    for (const Citizen& each : citizens) targets.push_back(each.asTarget());
    scene.update(targets, deltaTime);
    for (Citizen& each : citizens) each.tick(scene, deltaTime);
}
