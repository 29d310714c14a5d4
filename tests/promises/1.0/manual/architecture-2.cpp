#include <wits/agent/agent.hpp>

struct Whistle {};
struct Sat {};

/// Sits for two seconds when whistled at.
class Sit {
public:
    using Events = wits::EventList<Sat>;

    void receive(const auto& /*view*/, const Whistle&) { whistled_ = true; }

    void decide(const auto& context, const wits::Percept&, wits::Intent& intent) {
        machine_.advance(context.deltaTime);
        if (whistled_) {
            context.change(machine_, State::sitting, "heard a whistle");
            context.emit(Sat{});
        } else if (machine_.is(State::sitting) && machine_.timeInState() > 2) {
            context.change(machine_, State::free, "got bored");
        }
        whistled_ = false;
        if (machine_.is(State::sitting)) intent.velocity = glm::vec3(0);
    }

    std::string_view stateName() const { return machine_.is(State::sitting) ? "sit" : "free"; }

    void fields(auto&& field) {
        field("machine", machine_);
        field("whistled", whistled_);
    }

private:
    enum class State { free, sitting };
    wits::StateMachine<State> machine_;
    bool whistled_ = false;
};

void whistleAt(wits::Agent<Sit>& dog) {
    struct {} world;
    dog.send(Whistle{});
    dog.tick(world, 0.1f, [](const Sat&) {});
}
