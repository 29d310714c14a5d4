#include <wits/search/target_index.hpp>

void search(wits::TargetIndex& index, std::span<const wits::Target> targets, const glm::vec3& me) {
    index.rebuild(targets); // once a frame

    const wits::TargetFilter enemies{.range = 15.f, .allegiance = wits::Allegiance::hostile};
    if (const wits::Target* enemy = wits::nearestTarget(index, me, enemies)) {
        const wits::Target* room[8];
        for (const wits::Target* other : wits::nearestTargets(index, enemy->position, room)) {
            (void)other; // the eight nearest to the enemy, nearest first
        }
    }
}
