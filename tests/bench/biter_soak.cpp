#include <wits/host/obj.hpp>
#include <wits/host/scene.hpp>

#include <agents/biter.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

// Packs hunt a wandering hero on real meshes, while blows of every strength land on them at random.

namespace {
using namespace wits;

constexpr float deltaTime = 1.f / 30;
constexpr std::size_t packSize = 10;

struct Tally {
    int blows = 0;
    int attacks = 0;
    int bites = 0;
    int mostAttackers = 0;
    int offMesh = 0;          ///< ticks in which a biter in control of itself was off the mesh
    int teleports = 0;        ///< times that Walk had to put one back
    float longestThrow = 0.f; ///< s in `hit` and `falling` at a stretch
};

class Hunting {
public:
    Hunting(const NavMesh& mesh, std::uint64_t seed) : scene_(mesh), random_(seed) {
        const auto polygon = random_.below(static_cast<std::uint32_t>(mesh.polygonCount()));
        const std::vector<glm::vec3> outline = mesh.polygon(polygon);
        hero_ = *scene_.navigator().nearest({(outline[0] + outline[1] + outline[2]) / 3.f}, 9);
        for (std::uint64_t id = 1; id <= packSize; ++id) {
            const auto spot = scene_.navigator().randomPoint(hero_, 8, random_, {});
            pack_.push_back(example::makeBiter({id, seed, {spot.value_or(hero_).position}}));
            pack_.back().get<Health>().config.hitPoints = 1e6f;
            pack_.back().get<Knockback>().config.lift = id % 2 == 0 ? 0.f : 2.f;
        }
    }

    void frame(Tally& tally) {
        if (random_.chance(deltaTime / 3)) {
            const float speed = random_.chance(0.5f) ? 0.f : 3.f;
            heroVelocity_ = yawed(forwardAxis() * speed, random_.between(-3.14f, 3.14f));
        }
        const glm::vec3 before = hero_.position;
        hero_ = scene_.navigator().slide(hero_, before + heroVelocity_ * deltaTime).end;
        std::vector<Target> targets{{0, hero_.position, (hero_.position - before) / deltaTime}};
        for (const example::Biter& biter : pack_) {
            targets.push_back({biter.id(), biter.body.position, biter.body.velocity, biter.team()});
        }
        scene_.update(targets, deltaTime);
        int attackers = 0;
        for (std::size_t i = 0; i < packSize; ++i) {
            tick(pack_[i], thrownFor_[i], tally);
            attackers += pack_[i].stateName() == "attack" ? 1 : 0;
        }
        tally.mostAttackers = greater(tally.mostAttackers, attackers);
    }

private:
    void tick(example::Biter& biter, float& thrownFor, Tally& tally) {
        if (random_.chance(deltaTime / 8)) {
            biter.send(
                Hit{.attackerPosition = hero_.position, .strength = random_.between(0.f, 3.f)});
            ++tally.blows;
            thrownFor = 0.f;
        }
        biter.tick(
            scene_, deltaTime, [&](const AttackStarted&) { ++tally.attacks; },
            [&](const BiteLanded&) { ++tally.bites; },
            [&](const PlacedOnMesh&) { ++tally.teleports; });
        const bool isThrown = biter.stateName() == "hit" || biter.stateName() == "falling";
        thrownFor = isThrown ? thrownFor + deltaTime : 0.f;
        tally.longestThrow = greater(tally.longestThrow, thrownFor);
        if (!isThrown && !scene_.navigator().nearest({biter.body.position}, 0.02f)) ++tally.offMesh;
    }

    Scene scene_;
    Random random_;
    SurfacePoint hero_;
    glm::vec3 heroVelocity_{0.f};
    std::vector<example::Biter> pack_;
    float thrownFor_[packSize]{};
};

} // namespace

int main() {
    const char* folder = std::getenv("WITS_DATA_DIR");
    if (folder == nullptr) return std::puts("| Biter soak | skipped: no WITS_DATA_DIR |") < 0;
    bool isSound = true;
    for (const char* name : {"blender-complex", "blender-level", "blender-tower", "godot-islands",
                             "unity-field", "unity-sample"}) {
        std::ostringstream text;
        text << std::ifstream(std::string(folder) + "/exported/" + name + ".obj").rdbuf();
        const ObjMesh obj = *parseObj(text.str());
        const NavMesh mesh = *NavMesh::fromTriangles(obj.vertices, obj.indices);
        Tally tally;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            Hunting hunting{mesh, seed};
            for (int frame = 0; frame < 120 * 30; ++frame) hunting.frame(tally);
        }
        std::printf(
            "| Biters on %s | %d bites in %d attacks, at most %d at once; %d blows, longest "
            "throw %.1f s; %d ticks off the mesh, %d put back |\n",
            name, tally.bites, tally.attacks, tally.mostAttackers, tally.blows,
            static_cast<double>(tally.longestThrow), tally.offMesh, tally.teleports);
        isSound = isSound && tally.offMesh + tally.teleports == 0 && tally.mostAttackers <= 2;
    }
    return isSound ? 0 : 1;
}
