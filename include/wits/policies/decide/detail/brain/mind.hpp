#pragma once

#include <wits/policies/decide/detail/brain/outcomes.hpp>
#include <wits/policies/decide/detail/brain/variables.hpp>

namespace wits::inline WITS_AXES::detail {

/// A copy of a branch's name, since an agent may not point into its tree. It has two buffers, so
/// that a view taken before a tick can be compared with one taken after it.
class BranchName {
public:
    std::string_view text() const {
        const Letters& letters = buffers_[current_];
        std::size_t size = 0;
        while (size < letters.size() && letters[size] != 0) ++size;
        return {reinterpret_cast<const char*>(letters.data()), size};
    }

    void set(std::string_view name) {
        if (name == text()) return;
        current_ ^= 1U;
        Letters& letters = buffers_[current_] = {};
        for (std::size_t i = 0; i < lesser(name.size(), letters.size()); ++i) {
            letters[i] = static_cast<std::uint8_t>(name[i]);
        }
    }

    void fields(auto&& field) { field("letters", buffers_[current_]); }

private:
    using Letters = std::array<std::uint8_t, longestTreeName>;

    std::array<Letters, 2> buffers_{};
    std::uint8_t current_ = 0;
};

/// The amenity that a leaf has picked. The position tells whether the world's list has changed.
struct PickedAmenity {
    glm::vec3 position{0.f};
    std::uint32_t index = 0;
    std::uint16_t node = noNode;
    std::uint8_t losses = 0; ///< how often another's claim came first
    bool isHeld = false;

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("index", index);
        field("node", node);
        field("losses", losses);
        field("isHeld", isHeld);
    }
};

struct HostTask {
    std::uint32_t ticket = 0;
    std::uint16_t node = noNode;
    TreeStatus answer = TreeStatus::running;

    void fields(auto&& field) {
        field("ticket", ticket);
        field("node", node);
        field("answer", answer, Unit::none, between(0, static_cast<int>(TreeStatus::running)));
    }
};

struct NamedPoint {
    std::uint32_t key = 0;
    glm::vec3 position{0.f};

    void fields(auto&& field) {
        field("key", key);
        field("position", position, Unit::point);
    }
};

/// An option's score, kept small since it is only for showing.
struct ShownScore {
    std::uint16_t node = 0;
    std::uint16_t hundredths = 0;

    void fields(auto&& field) {
        field("node", node);
        field("hundredths", hundredths);
    }
};

/// All that a Brain carries from one tick to the next.
struct Mind {
    TreeState state{};
    TreeVariables variables{};
    std::uint32_t heeded = ~0U; ///< a bit for each earlier policy whose proposal was carried out
    FixedVector<NamedPoint, 4> points{};
    std::optional<glm::vec3> lastTarget{};
    WalkOutcomes outcomes{};
    PickedAmenity trip{}; ///< of `goTo`
    PickedAmenity seat{}; ///< of `use`, which claims it
    HostTask task{};
    FixedVector<ShownScore, 12> scores{};
    glm::vec3 leadGoal{0.f};     ///< the last destination
    float quietFor = 0.f;        ///< s until the next BrainFault
    std::uint16_t lead = noNode; ///< the leaf that was in charge in the last tick
    BranchName name{};

    void fields(auto&& field) {
        field("state", state);
        field("variables", variables);
        field("heeded", heeded);
        field("points", points);
        field("lastTarget", lastTarget, Unit::point);
        field("outcomes", outcomes);
        field("trip", trip);
        field("seat", seat);
        field("task", task);
        field("scores", scores);
        field("leadGoal", leadGoal, Unit::point);
        field("quietFor", quietFor, Unit::seconds);
        field("lead", lead);
        field("name", name);
    }
};

} // namespace wits::inline WITS_AXES::detail
