#include <wits/agent/agent.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene_with.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>

namespace test::services {
using namespace wits;

/// A service that the library knows nothing of: a well that refills, and serves whom it can.
struct Well {
    struct Request {
        std::uint64_t agentId = 0;
        void fields(auto&& field) { field("agentId", agentId); }
    };

    float water = 2.f;
    FixedVector<std::uint64_t, 64> served{};

    void settle(std::span<const Request> requests, float deltaTime) {
        water += deltaTime;
        for (const Request& request : requests) {
            if (water < 1.f) return;
            water -= 1.f;
            served.push(request.agentId);
        }
    }

    void fields(auto&& field) {
        field("water", water);
        field("served", served);
    }
};

/// Asks for water until it has had some, and meanwhile claims a place at the well.
struct Drink {
    void decide(const auto& context, const Percept& /*percept*/, Intent& /*intent*/) const {
        const auto& served = serviceOf<Well>(context.world).served;
        if (std::find(served.begin(), served.end(), context.id) != served.end()) return;
        context.world.post(Well::Request{context.id});
        context.world.post(ClaimRequest{context.id, claimKind("well")});
    }
};

using Village = SceneWith<Well>;

/// Eight agents tick from the highest id down, spread over the threads.
void live(Village& village, std::size_t threadCount, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        village.update({}, 0.25f);
        for (std::uint64_t id = 8; id > 0; --id)
            Agent<Drink>{Spawn{.id = id}}.tick(village.forThread(id % threadCount), 0.25f);
    }
}

TEST_CASE("a service of the user's own is settled by id, whatever the threads, and saves") {
    Village village;
    village.setThreadCount(3);
    live(village, 3, 1);
    const std::size_t allocations = allocationCount();
    live(village, 3, 9);
    CHECK(allocationCount() == allocations);
    const auto& served = village.service<Well>().served;
    CHECK(std::vector(served.begin(), served.end()) == std::vector<std::uint64_t>{1, 2, 3, 4});
    CHECK(village.service<Claims>().size() == 1);

    Village other;
    REQUIRE(load(*save(village.ownState()), other.ownState()));
    REQUIRE(load(*save(village.state()), other.state()));
    live(village, 3, 7);
    live(other, 1, 7);
    CHECK(other.ownState().get<Well>().served.size() == 6);
    CHECK(stateHash(other.ownState()) == stateHash(village.ownState()));
    CHECK(stateHash(other.state()) == stateHash(village.state()));
}

template <class Service>
concept SettlesWithoutWorld = requires(Service& service) {
    service.settle({}, 0.1f);
};

// Without the world they would lead their members into walls.
static_assert(SharedService<Squads> && !SettlesWithoutWorld<Squads>);
static_assert(SharedService<Manhunts> && !SettlesWithoutWorld<Manhunts>);
static_assert(SettlesWithoutWorld<Well>);

TEST_CASE("an Outbox serves a world of the user's own") {
    Outbox<Well> outbox;
    outbox.setThreadCount(2);
    outbox.forThread(0).post({9});
    outbox.forThread(1).post({4});
    outbox.forThread(0).post({6});
    std::vector<Well::Request> unsettled;
    outbox.gatherInto(unsettled);
    Well well;
    well.settle(unsettled, 0.1f);
    CHECK(std::vector(well.served.begin(), well.served.end()) == std::vector<std::uint64_t>{4, 6});
}

} // namespace test::services
