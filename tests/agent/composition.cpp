// How the proposals of several policies come together.

#include <wits/agent/agent.hpp>

#include <support/clock.hpp>

#include <doctest/doctest.h>

#include <string>

namespace test::composition {
using namespace wits;

enum class Stance : std::uint8_t { stand, crouch };
enum class Action : std::uint8_t { reload };

struct Fact {};
struct Announcement {
    int by = 0;
};

/// Proposes whatever the test hands it.
template <int Number>
struct Puppet {
    using Events = EventList<Announcement, Fact>;
    Intent wish{};

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        wish.author = intent.author;
        intent = wish;
        context.emitUnlessOverruled(Announcement{Number});
        context.emit(Fact{});
    }
};

using Troupe = Agent<Puppet<0>, Puppet<1>, Puppet<2>>;

struct Prompter {
    void sense(const auto& /*context*/, Percept& /*percept*/) {}
    void receive(const auto& /*view*/, const Fact& /*fact*/) {}
};
struct Company : Troupe::With<Prompter> {};

static_assert(HasPolicy<const Troupe&, Puppet<1>> && !HasPolicy<Troupe, Prompter> &&
              HasPolicy<Company, Prompter> && !HasPolicy<int, Prompter>);
static_assert(ReceivesMessage<Company&, Fact> && !ReceivesMessage<Company, Announcement> &&
              !ReceivesMessage<Troupe, Fact> && !ReceivesMessage<int, Fact>);

Troupe troupeOf(const Intent& first, const Intent& second, const Intent& third) {
    Troupe troupe;
    troupe.get<Puppet<0>>().wish = first;
    troupe.get<Puppet<1>>().wish = second;
    troupe.get<Puppet<2>>().wish = third;
    return troupe;
}

Intent outcomeOf(const Intent& first, const Intent& second, const Intent& third) {
    Troupe troupe = troupeOf(first, second, third);
    troupe.tick(0, 0.1f);
    return troupe.intent();
}

const Intent walk{.velocity = forwardAxis()};
const Intent thrown{.velocity = upAxis(), .forced = true};
const Intent manner{.effort = 0.5f,
                    .gesture = Gesture::wave,
                    .look = rightAxis(),
                    .stance = Stance::stand,
                    .action = Action::reload,
                    .holdsPlace = true};

TEST_CASE("a manner that is proposed alone joins the movement wherever it is listed") {
    for (const Intent& intent :
         {outcomeOf(manner, walk, {}), outcomeOf({}, manner, walk), outcomeOf(walk, {}, manner)}) {
        CHECK(intent.velocity == forwardAxis());
        CHECK(intent.effort == 0.5f);
        CHECK(intent.gesture == Gesture::wave);
        CHECK(intent.look == rightAxis());
        CHECK(intent.stance == Stance::stand);
        CHECK(intent.stance.valueOr(Stance::crouch) == Stance::stand);
        CHECK(intent.action == Action::reload);
        CHECK(intent.holdsPlace);
    }
    CHECK(outcomeOf({}, manner, {}).gesture == Gesture::wave);
}

TEST_CASE("a manner falls with its own movement, and gives way to a later one and to force") {
    const Intent sneak{.velocity = rightAxis(), .stance = Stance::crouch};
    CHECK_FALSE(outcomeOf(sneak, walk, {}).stance);
    CHECK(outcomeOf(manner, sneak, {}).stance == Stance::crouch);
    CHECK(outcomeOf(manner, sneak, walk).stance == Stance::stand);
    CHECK(outcomeOf(sneak, manner, {}).stance == Stance::stand);
    CHECK_FALSE(outcomeOf(manner, thrown, {}).look);
    CHECK_FALSE(outcomeOf(thrown, manner, {}).look);
}

TEST_CASE("an event that is tied to a proposal falls with it, and a plain one does not") {
    const auto announcers = [](Troupe troupe) {
        std::string heard;
        int facts = 0;
        troupe.tick(
            0, 0.1f, [&](const Announcement& event) { heard += std::to_string(event.by); },
            [&](const Fact&) { ++facts; });
        CHECK(facts == 3);
        return heard;
    };
    CHECK(announcers(troupeOf(walk, {}, {})) == "012");
    CHECK(announcers(troupeOf(walk, walk, {})) == "12");
    CHECK(announcers(troupeOf(walk, thrown, walk)) == "1");
}

TEST_CASE("a commitment outlasts its reason by the same time at any frame rate") {
    for (const int hz : frameRates) {
        Commitment commitment;
        Clock clock{hz};
        CHECK_FALSE(commitment.holds(false, 2.f, 0.1f));
        CHECK(commitment.holds(true, 2.f, 0.1f));
        while (clock.runsUntil(9) && commitment.holds(false, 2.f, clock.deltaTime)) continue;
        CHECK(std::abs(clock.time - 2) <= clock.deltaTime * 1.01);
        commitment.holds(true, 2.f, 0.1f);
        commitment.release();
        CHECK_FALSE(commitment.isHeld());
    }
}

} // namespace test::composition
