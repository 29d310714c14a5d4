#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/gun.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/spare_friends.hpp>

#include <doctest/doctest.h>

namespace test::spare_friends {
using namespace wits;

/// Stops dead, and fires straight ahead at something 3 m off.
struct Potshot {
    void decide(const auto& context, const Percept&, Intent& intent) const {
        const glm::vec3 ahead = forwardOf(context.body.rotation);
        const glm::vec3 muzzle = muzzleOf(context, published<Armament>(context)).position;
        intent.aim = Aim{.direction = ahead, .point = muzzle + ahead * 3.f, .fire = true};
    }
};

/// Two walls across the z axis: the nearer ends at `nearEdge` and runs toward -x, and the one at
/// z = 6 ends at `farEdge` and runs toward +x.
struct Alley : Scene {
    float nearZ = 1.f;
    float nearEdge = 0.f;
    float farEdge = 0.f;

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) const {
        const auto crosses = [&](float z) { return from.z < z && to.z >= z; };
        const auto xAt = [&](float z) {
            return from.x + (to.x - from.x) * (z - from.z) / (to.z - from.z);
        };
        return (!crosses(nearZ) || xAt(nearZ) > nearEdge) && (!crosses(6) || xAt(6) < farEdge);
    }
};

constexpr float deltaTime = 0.1f;

/// Where the shots of many gunners went, each with a friend somewhere beyond the alley.
struct Tally {
    int shotsIntoWall = 0;
    int friendsHit = 0;

    void offerShot(Alley& alley, const glm::vec3& velocity, Random& random) {
        const Target mate[] = {
            {.id = 2, .position = {random.between(-1.f, 1.f), 0, 12}, .team = 0, .radius = 0.3f}};
        alley.update(mate, deltaTime);

        Agent<Potshot, SpareFriends, Walk, Gun> gunner{
            {.id = 1, .seed = random.next(), .body = {.velocity = velocity}, .team = 0}};
        Gun::Config& gun = gunner.get<Gun>().config;
        gun.shot.muzzleSpeed = 400.f;
        gun.muzzle = {0, 1.3f, 0};
        gun.spread = fromDegrees(1.5f);
        gunner.tick(alley, deltaTime, [&](const Fired& shot) {
            const glm::vec3 end = shot.origin + shot.velocity * (12 / shot.velocity.z);
            if (!alley.lineOfSight(shot.origin, end)) ++shotsIntoWall;
            else if (std::abs(end.x - mate[0].position.x) < 0.3f) ++friendsHit;
        });
    }
};

TEST_CASE("a gunner who stops short does not trust walls that hid a friend from further on") {
    Random random{5};
    Alley alley;
    Tally tally;
    for (int round = 0; round < 3000; ++round) {
        // From where its step would end, the walls leave a slit at most.
        const glm::vec3 velocity{random.between(-3.f, 0.f), 0, 0};
        alley.nearEdge = velocity.x * deltaTime - random.between(0.f, 0.05f);
        alley.farEdge = velocity.x * deltaTime - random.between(0.f, 0.6f);
        tally.offerShot(alley, velocity, random);
    }
    CHECK(tally.friendsHit == 0);
    CHECK(tally.shotsIntoWall > 300); // it does still trust a wall that hides all of them
}

TEST_CASE("a gunner does not shoot a friend through the slit between two walls") {
    Random random{6};
    Alley alley;
    for (const float nearZ : {1.f, 4.f}) { // before its target, and behind it
        Tally tally;
        for (int round = 0; round < 3000; ++round) {
            const float slope = random.between(-0.06f, 0.f); // of the slit, from the line of fire
            alley.nearZ = nearZ;
            alley.nearEdge = nearZ * (slope - 0.01f);
            alley.farEdge = 6 * slope;
            tally.offerShot(alley, glm::vec3(0), random);
        }
        CAPTURE(nearZ);
        CHECK(tally.friendsHit == 0);
        CHECK(tally.shotsIntoWall > 300);
    }
}

} // namespace test::spare_friends
