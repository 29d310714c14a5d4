#pragma once

#include <agents/town_day.hpp>
#include <wits/host/scene.hpp>

#include <algorithm>
#include <map>

namespace test {

/// Townspeople on a map of tiles, and a count of how they keep to their day.
class Township {
public:
    struct Tally {
        int hoursChecked = 0;              ///< for all of them together
        std::vector<std::string> astray{}; ///< a line for each of those that failed
        int seatsShared = 0;
        int giveUps = 0; ///< trips that ended as stuck or unreachable
    };

    wits::Scene scene;
    std::vector<example::Townsperson> people{};
    std::vector<wits::Target> strangers{};
    double hour = 0;
    float secondsPerHour = 60.f;
    Tally tally{};

    /// In `rows`, '.' is a free tile of 2 m. Beds and work are scattered, and the rest clustered.
    Township(const std::vector<std::string>& rows, std::size_t count, std::uint64_t seed = 1)
        : scene(meshOf(rows)), random_(seed) {
        for (int z = 0; z < std::ssize(rows); ++z) {
            for (int x = 0; x < std::ssize(rows[0]); ++x) {
                if (isRoomy(rows, x, z)) plots_.emplace_back(2 * x + 1, 0, 2 * z + 1);
            }
        }
        for (int quarter = 0; quarter < 4; ++quarter) {
            addCluster("stool", (count + 3) / 4);
            addCluster("stall", (count + 11) / 12);
            addCluster("bench", (count + 11) / 12);
        }
        for (std::uint64_t id = 1; id <= count; ++id) {
            addCluster("workbench", 1);
            addCluster("bed", 1);
            people.emplace_back(wits::Spawn{id, seed, {amenities_.back().position}});
        }
        scene.setAmenities(amenities_);
        scene.setTree(0, example::townDay());
    }

    /// Null unless it holds its place within 0.5 m of one.
    const wits::Amenity* seatOf(const example::Townsperson& person) const {
        if (!person.intent().holdsPlace) return nullptr;
        const auto all = scene.amenities();
        const auto seat = std::ranges::find_if(all, [&](const wits::Amenity& amenity) {
            return wits::distance(amenity.position, person.body.position) < 0.5f;
        });
        return seat != all.end() ? &*seat : nullptr;
    }

    void step(float deltaTime, auto&&... handlers) {
        hour += static_cast<double>(deltaTime) / secondsPerHour;
        scene.setHour(static_cast<float>(std::fmod(hour, 24)));
        targets_ = strangers;
        for (const example::Townsperson& person : people) targets_.push_back(person.asTarget());
        scene.update(targets_, deltaTime);
        for (example::Townsperson& person : people) {
            person.tick(
                scene, deltaTime, [this](const wits::GaveUp&) { ++tally.giveUps; }, handlers...);
        }
    }

    /// Looks at the seats every 2 s, and at everybody just before the next full hour.
    void liveAnHour(int hz) {
        const int clock = static_cast<int>(std::lround(hour)) % 24;
        std::vector<bool> hasRelaxed(people.size());
        const int ticks = static_cast<int>(secondsPerHour) * hz;
        for (int tick = 1; tick <= ticks; ++tick) {
            step(1.f / static_cast<float>(hz));
            if (tick % (2 * hz) == 0) countSeats(hasRelaxed);
            if (tick != ticks - hz) continue;
            for (std::size_t i = 0; i < people.size(); ++i) {
                ++tally.hoursChecked;
                if (!keepsToDay(people[i], clock, hasRelaxed[i])) noteAstray(people[i], clock);
            }
        }
    }

private:
    static bool isFree(const std::vector<std::string>& rows, int x, int z) {
        return z >= 0 && z < std::ssize(rows) && x >= 0 && x < std::ssize(rows[0]) &&
               rows[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] == '.';
    }

    static bool isRoomy(const std::vector<std::string>& rows, int x, int z) {
        for (int i = 0; i < 9; ++i) {
            if (!isFree(rows, x + i % 3 - 1, z + i / 3 - 1)) return false;
        }
        return true;
    }

    static wits::NavMesh meshOf(const std::vector<std::string>& rows) {
        return *wits::NavMesh::fromGrid(rows[0].size(), rows.size(),
                                        [&](int x, int z) { return isFree(rows, x, z); },
                                        {.cellSize = 2, .agentRadius = 0.3f});
    }

    void addCluster(const char* kind, std::size_t count) {
        const glm::vec3 centre =
            plots_.at(random_.below(static_cast<std::uint32_t>(plots_.size())));
        for (; count > 0 && !plots_.empty(); --count) {
            const auto plot = std::ranges::min_element(
                plots_, {}, [&](const glm::vec3& at) { return wits::distance(at, centre); });
            amenities_.push_back(
                {kind, *plot, wits::yawed(wits::forwardAxis(), random_.between(-3, 3))});
            plots_.erase(plot);
        }
    }

    void countSeats(std::vector<bool>& hasRelaxed) {
        std::map<const wits::Amenity*, int> users;
        for (std::size_t i = 0; i < people.size(); ++i) {
            const wits::Amenity* seat = seatOf(people[i]);
            if (seat == nullptr) continue;
            tally.seatsShared += ++users[seat] > 1 ? 1 : 0;
            if (seat->kind != "bed" && seat->kind != "workbench") hasRelaxed[i] = true;
        }
    }

    /// At leisure it goes from place to place, so any time in that hour will do.
    bool keepsToDay(const example::Townsperson& person, int clock, bool hasRelaxed) const {
        const float fromHome =
            wits::distance(person.body.position, person.get<wits::Brain>().config.home);
        const wits::Amenity* seat = seatOf(person);
        const bool faces =
            seat != nullptr && wits::angleBetween(forwardOf(person), seat->facing) < 0.05f;
        switch ("bbbbbbhhwwwwllwwwwllllbb"[clock]) {
        case 'b':
            return faces && fromHome < 0.5f && person.intent().gesture == wits::Gesture::sleep;
        case 'h': return fromHome < 2.f;
        case 'w':
            return faces && seat->kind == "workbench" &&
                   person.intent().action == example::Pastime::work;
        default: return hasRelaxed;
        }
    }

    void noteAstray(const example::Townsperson& person, int clock) {
        const std::optional<wits::Destination>& goal = person.intent().destination;
        const float left = goal ? wits::distance(goal->position, person.body.position) : 0.f;
        tally.astray.push_back("hour " + std::to_string(clock) + ": " +
                               std::to_string(person.id()) + " in " +
                               std::string(person.stateName()) + ", " +
                               std::to_string(std::lround(left)) + " m from its goal");
    }

    static glm::vec3 forwardOf(const example::Townsperson& person) {
        return wits::forwardOf(person.body.rotation);
    }

    wits::Random random_;
    std::vector<glm::vec3> plots_;
    std::vector<wits::Amenity> amenities_;
    std::vector<wits::Target> targets_;
};

} // namespace test
