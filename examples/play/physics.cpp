#include "physics.hpp"

#include <btBulletCollisionCommon.h>

#include <deque>

namespace play {
namespace {

constexpr float skin = 0.01f; // m, kept clear of what a capsule meets

btVector3 toBullet(const glm::vec3& v) { return {v.x, v.y, v.z}; }
glm::vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btTransform at(const glm::vec3& centre) {
    return btTransform{btQuaternion::getIdentity(), toBullet(centre)};
}

btTransform standingAt(const glm::vec3& feet) {
    return at(feet + glm::vec3(0, characterHeight / 2 + skin, 0));
}

/// Ignores what the capsule is moving away from, so that one caught in a door can step out.
struct FirstObstacle : btCollisionWorld::ClosestConvexResultCallback {
    using ClosestConvexResultCallback::ClosestConvexResultCallback;

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& hit, bool inWorld) override {
        const btVector3 way = (m_convexToWorld - m_convexFromWorld).normalized();
        if (hit.m_hitNormalLocal.dot(way) > -0.01f) return m_closestHitFraction;
        return ClosestConvexResultCallback::addSingleResult(hit, inWorld);
    }
};

btCapsuleShape capsuleOf(float radius) {
    const float width = wits::clamped(radius, skin, characterHeight / 2);
    return {width, characterHeight - 2 * width};
}

struct Collider {
    btBoxShape shape;
    btCollisionObject object{};
};

} // namespace

struct Physics::Bullet {
    std::deque<Collider> boxes; // declared before the world, which touches them as it is destroyed
    std::optional<Box> crate;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    /// Characters and the crate stay out of the broad phase: moving them would reorder it, and a
    /// rewound game would then break ties differently.
    FirstObstacle sweep(const btCapsuleShape& capsule, const glm::vec3& from, const glm::vec3& to,
                        std::span<const wits::Target> others) const {
        FirstObstacle hit{toBullet(from), toBullet(to)};
        world.convexSweepTest(&capsule, standingAt(from), standingAt(to), hit);
        const auto meet = [&](const btCollisionShape& shape, const btTransform& place) {
            btCollisionObject object;
            btCollisionWorld::objectQuerySingle(&capsule, standingAt(from), standingAt(to), &object,
                                                &shape, place, hit, 0);
        };
        for (const wits::Target& other : others)
            meet(capsuleOf(other.radius), standingAt(other.position));
        if (crate)
            meet(btBoxShape{toBullet((crate->highest - crate->lowest) / 2.f)},
                 at((crate->lowest + crate->highest) / 2.f));
        return hit;
    }
};

Physics::Physics() : bullet_(std::make_unique<Bullet>()) {}
Physics::~Physics() = default;

std::size_t Physics::addBox(const Box& box) {
    const btVector3 halfSize = toBullet((box.highest - box.lowest) / 2.f);
    Collider& collider = bullet_->boxes.emplace_back(Collider{halfSize});
    collider.object.setCollisionShape(&collider.shape);
    collider.object.setWorldTransform(at((box.lowest + box.highest) / 2.f));
    bullet_->world.addCollisionObject(&collider.object);
    return bullet_->boxes.size() - 1;
}

void Physics::setSolid(std::size_t box, bool isSolid) {
    bullet_->boxes[box].object.getBroadphaseHandle()->m_collisionFilterMask =
        isSolid ? btBroadphaseProxy::AllFilter : 0;
}

void Physics::placeCrate(const Box& box) { bullet_->crate = box; }

std::optional<glm::vec3> Physics::castRay(const glm::vec3& from, const glm::vec3& to) const {
    if (from == to) return std::nullopt;
    btCollisionWorld::ClosestRayResultCallback ray{toBullet(from), toBullet(to)};
    bullet_->world.rayTest(toBullet(from), toBullet(to), ray);
    if (!ray.hasHit()) return std::nullopt;
    return fromBullet(ray.m_hitPointWorld);
}

wits::Sweep Physics::slide(const glm::vec3& from, const glm::vec3& to, float radius,
                           std::span<const wits::Target> others) const {
    const btCapsuleShape capsule = capsuleOf(radius);
    wits::Sweep sweep{.position = from};
    glm::vec3 rest = to - from;
    for (int bumps = 0; bumps < 3 && !wits::isShorterThan(rest, 1e-5f); ++bumps) {
        const glm::vec3 goal = sweep.position + rest;
        const FirstObstacle hit = bullet_->sweep(capsule, sweep.position, goal, others);
        if (!hit.hasHit()) return {goal, sweep.normal};

        const float clear = wits::length(rest) * hit.m_closestHitFraction - skin;
        sweep.position += wits::withLength(rest, wits::greater(clear, 0.f));
        sweep.normal = fromBullet(hit.m_hitNormalWorld);
        // The level has only upright walls and a level floor, whatever Bullet's rounding says.
        const bool isFloor = sweep.normal.y > 0.9f;
        sweep.normal =
            isFloor ? wits::upAxis() : wits::withLength(wits::flattened(sweep.normal), 1);
        rest = wits::perpendicularPart(goal - sweep.position, sweep.normal);
    }
    return sweep;
}

} // namespace play
