#pragma once

// It uses only what release 1.0.0 has, so that it can be built on those headers too.

#include <agents/biter.hpp>
#include <agents/guard.hpp>
#include <wits/host/scene.hpp>

#include <vector>

namespace test {

/// Goes to one place after another, wherever they are.
struct Errands {
    std::array<glm::vec3, 2> places{};
    std::uint32_t done = 0;

    void decide(const auto& context, const wits::Percept& /*percept*/, wits::Intent& intent) {
        if (context.progress == wits::Progress::arrived) ++done;
        intent.destination = wits::Destination{places[done % 2], 1.5f, 1.f};
    }
};

using Pedestrian = wits::Agent<Errands, wits::FollowPath, wits::AvoidCrowd, wits::Walk>;

/// A tile map of houses, 20 m apart with 5 m streets between, each with a yard bitten out of one
/// corner. A foe walks round each house.
class Streets {
public:
    explicit Streets(std::uint32_t housesAlong) : along_(housesAlong) {}

    wits::NavMesh mesh() const {
        const auto isFree = [](int x, int z) {
            const auto yard =
                int(wits::Random{std::uint64_t(x / pitch * 1000 + z / pitch)}.below(8));
            return x % pitch < street || z % pitch < street ||
                   (x % pitch < street + yard && z % pitch < street + yard);
        };
        const std::size_t side = along_ * pitch + street;
        return *wits::NavMesh::fromGrid(side, side, isFree, {.agentRadius = 0.3f});
    }

    /// Anywhere in a street.
    glm::vec3 drawPlace(wits::Random& random) const {
        const float across =
            float(random.below(along_ + 1) * pitch) + random.between(0.5f, street - 0.5f);
        const float down = random.between(0.5f, float(along_ * pitch + street) - 0.5f);
        return random.chance(0.5f) ? glm::vec3(across, 0, down) : glm::vec3(down, 0, across);
    }

    glm::vec3 drawPlaceNear(const glm::vec3& place, float radius, wits::Random& random) const {
        glm::vec3 drawn = drawPlace(random);
        while (wits::distance(drawn, place) > radius) drawn = drawPlace(random);
        return drawn;
    }

    /// In no order of place, so that neighbours in memory are not neighbours in the street.
    template <class Agent>
    std::vector<Agent> populate(std::size_t count, std::uint64_t firstId = 0) const {
        wits::Random random{firstId};
        std::vector<Agent> agents;
        for (std::uint64_t id = firstId; id < firstId + count; ++id) {
            const glm::vec3 place = drawPlace(random);
            const wits::Spawn spawn{
                .id = id,
                .body = {place, wits::rotationAbout(wits::upAxis(), random.between(0, 6.28f))}};
            const glm::vec3 other = drawPlaceNear(place, 60, random);
            if constexpr (std::is_same_v<Agent, example::Guard>) {
                agents.push_back(example::makeGuard(spawn, std::array{other, place}));
            } else if constexpr (std::is_same_v<Agent, example::Biter>) {
                agents.push_back(example::makeBiter(spawn));
            } else {
                agents.emplace_back(spawn).template get<Errands>().places = {other, place};
            }
        }
        return agents;
    }

    void addFoes(std::vector<wits::Target>& targets, float time) const {
        constexpr float speed = 1.4f;
        const glm::vec3 ways[]{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
        constexpr float leg = pitch - 2;
        for (std::uint32_t house = 0; house < along_ * along_; ++house) {
            const std::uint32_t row = house / along_;
            glm::vec3 position{float(house % along_ * pitch) + 3.5f, 0, float(row * pitch) + 3.5f};
            float left = std::fmod(speed * time + 7.f * float(house), 4 * leg);
            const glm::vec3* way = ways;
            for (; left > leg; left -= leg) position += *way++ * leg;
            targets.push_back({.id = 1'000'000 + house,
                               .position = position + *way * left,
                               .velocity = *way * speed});
        }
    }

private:
    static constexpr int pitch = 20;
    static constexpr int street = 5;

    std::uint32_t along_;
};

} // namespace test
