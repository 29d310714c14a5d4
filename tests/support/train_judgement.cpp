// Fits the weights with which AirCombat judges a position, by policy iteration: the Ace fights with
// the weights so far, and they are then moved toward the TD(lambda) returns of those duels. It
// starts from the weights in judgement_weights.hpp, and prints what to put in their place.
//
//     c++ -std=c++20 -O3 -march=native -ffast-math -Iinclude -Iexamples -Itests
//         tests/support/train_judgement.cpp -o train && ./train ROUNDS

#define WITS_DETAIL_CONSTANT_UNLESS_TRAINING

#include <support/league.hpp>
#include <support/rigid_aircraft.hpp>

#include <cstdio>
#include <cstdlib>
#include <deque>

namespace {
using namespace test::duel;
namespace air = wits::detail::air;

constexpr int hz = 30;
constexpr int framesPerSample = 15;
constexpr std::uint64_t firstSeed = 1ULL << 32U; // far from those that the benchmark measures on

struct Sample {
    air::Cues cues{};
    bool isOrdered =
        false; // it flew a maneuver drawn at random, which says nothing of the position
    float target = 0;
};

struct Episode {
    std::vector<Sample> samples;
    std::optional<float> outcome; // none if time ran out
};

/// An Ace that notes its cues, and now and then tries a maneuver that it would not have chosen.
template <class Pilot>
struct Pupil : Pilot {
    Episode* episode = nullptr;
    Airframe airframe{};
    Random random{};
    float curiosity = 0; // tries per sample
    int frame = 0;
    int orderedSamples = 0;

    void tick(const Sky& sky, float deltaTime, auto&&... handlers) {
        Pilot::tick(sky, deltaTime, handlers...);
        if (++frame % framesPerSample != 1) return;
        if (--orderedSamples <= 0 && random.chance(curiosity)) {
            // A zoom pays only if it is kept up.
            constexpr auto last = static_cast<std::uint32_t>(Maneuver::zoomClimb);
            const auto maneuver = static_cast<Maneuver>(lesser(1 + random.below(last + 1), last));
            orderedSamples =
                2 + static_cast<int>(random.below(maneuver == Maneuver::zoomClimb ? 40 : 8));
            this->send(
                FlyManeuver{maneuver, static_cast<float>(orderedSamples * framesPerSample) / hz});
        }
        episode->samples.push_back({cuesAgainst(sky.aircraft[1]), orderedSamples > 0});
    }

    air::Cues cuesAgainst(const Target& foe) {
        const Body& own = this->body;
        const Handling handling = this->template get<Autopilot>().publish();
        air::Outlook outlook{.lag = (handling.rollLag + handling.pitchLag) / 2,
                             .altitude = own.position.y - hills(own.position)};
        this->template get<AirCombat>().fields([&]<class T>(const char*, T& value, auto...) {
            if constexpr (std::is_same_v<T, air::FoeHabits>) outlook.foe = value;
        });
        return air::cuesOf({.airframe = airframe,
                            .gunRange = AirCombat::Config{}.gunRange,
                            .nose = withLength(own.velocity, 1),
                            .speed = length(own.velocity),
                            .offset = foe.position - own.position,
                            .foeVelocity = foe.velocity},
                           outlook, 0);
    }
};

/// A few pilots of each idea. Those that the Ace fails against are drawn more often, and have
/// heirs.
class Opposition {
public:
    struct Member {
        Rival rival;
        float failures = 0.3f; // the recent share of duels that the Ace did not win
        float duels = 4;
    };

    explicit Opposition(Random& random) {
        for (const Rival& rival : league) {
            for (std::size_t i = 0; i < perIdea; ++i)
                members_.push_back({i == 0 ? rival : mutated(rival, 0.3f, random)});
        }
    }

    Member& draw(Random& random) {
        for (;;) {
            Member& member = members_[random.below(static_cast<std::uint32_t>(members_.size()))];
            if (random.chance(0.02f + squared(member.failures))) return member;
        }
    }

    /// The easiest of each idea, the league's own excepted, gives way to a variant of the hardest.
    void breed(Random& random) {
        for (auto first = members_.begin(); first != members_.end(); first += perIdea) {
            const Member hardest =
                *std::ranges::max_element(first, first + perIdea, {}, &Member::failures);
            Member& easiest =
                *std::ranges::min_element(first + 1, first + perIdea, {}, &Member::failures);
            easiest = {mutated(hardest.rival, random.chance(0.3f) ? 0.4f : 0.15f, random),
                       hardest.failures};
        }
    }

    void print() const {
        for (std::size_t i = 0; i < members_.size(); ++i) {
            std::fprintf(stderr, i % perIdea == 0 ? "| %.0f " : "%.0f ",
                         100. * members_[i].failures);
        }
        std::fputs("| % not won\n", stderr);
    }

private:
    static constexpr std::size_t perIdea = 5;

    static Rival mutated(Rival rival, float spread, Random& random) {
        for (std::size_t i = 0; i < rival.numbers.size(); ++i) {
            const float step = spread * random.bell() * (rival.highest[i] - rival.lowest[i]);
            rival.numbers[i] = clamped(rival.numbers[i] + step, rival.lowest[i], rival.highest[i]);
        }
        return rival;
    }

    std::vector<Member> members_;
};

/// Slower, faster, nearer and steeper than the benchmark's starts.
std::array<Body, 2> anyStart(Random& random) {
    std::array<Body, 2> bodies = startFor(random.next());
    bodies[1].position =
        bodies[0].position + (bodies[1].position - bodies[0].position) * random.between(0.3f, 1.5f);
    bodies[1].position.y = greater(bodies[1].position.y, 1000);
    for (Body& body : bodies) {
        const glm::vec3 nose =
            withLength(forwardOf(body.rotation) + upAxis() * (0.4f * random.bell()), 1);
        body = {body.position, lookRotation(nose), nose * random.between(90, 330)};
    }
    if (random.chance(0.35f)) { // the foe on its tail, just out of range
        const glm::vec3 way = withLength(withHeight(bodies[0].velocity, 0), 1) +
                              upAxis() * random.between(-0.3f, 1.5f);
        const glm::vec3 velocity = withLength(way, random.between(85, 260));
        bodies[1] = {bodies[0].position, lookRotation(way), velocity};
        bodies[0] = {bodies[1].position + withLength(way, random.between(800, 2200)),
                     lookRotation(way), velocity * random.between(0.9f, 1.25f)};
    }
    return bodies;
}

Airframe anyAirframe(Random& random) {
    Airframe airframe;
    for (float* figure : {&airframe.stallSpeed, &airframe.thrust, &airframe.loadLimit,
                          &airframe.sustainedLoad, &airframe.rollRate}) {
        *figure *= random.between(0.75f, 1.25f);
    }
    airframe.sustainedLoad = lesser(airframe.sustainedLoad, airframe.loadLimit);
    return airframe;
}

/// It pays no heed to the Ace, and turns at a steady rate.
struct Circle {
    float speed = 0; // m/s
    float angle = 0; // rad off its heading that it steers for

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) const {
        intent.velocity = yawed(withLength(flattened(context.body.velocity), speed), angle);
    }
};

Episode playOne(Opposition& opposition, Random& random) {
    const bool isExploring = random.chance(0.5f);
    const std::array<Body, 2> bodies = isExploring ? anyStart(random) : startFor(random.next());
    const Spawn own{1, random.next(), bodies[0], 1};
    const Spawn other{2, own.seed, bodies[1], 2};
    const Airframe airframe = isExploring && random.chance(0.3f) ? anyAirframe(random) : Airframe{};
    Episode episode;
    Tally tally;
    const auto play = [&]<class Pilot>(const Pilot& pilot, const auto& foe, const Airframe& flown) {
        const Pupil<Pilot> pupil{pilot, &episode, flown, Random{own.seed}, isExploring ? 0.04f : 0};
        fight(pupil, foe, hz, tally, isExploring ? 80 : 200);
    };
    const auto inAirframe = [&](auto pilot) {
        pilot.template get<Aircraft>().config = airframe;
        return pilot;
    };
    const example::Ace ace = inAirframe(example::makeAce(own));
    const float kind = random.between(0, 1);
    if (kind < 0.1f) {
        play(makeRigidAce(own), makeRigidSimplePilot(other), {});
    } else if (kind < 0.16f) {
        Agent<Circle, AvoidTerrain, Autopilot, Aircraft, Gun> drone{other};
        drone.get<Circle>() = {random.between(90, 260),
                               random.chance(0.5f) ? 0 : random.between(-0.08f, 0.08f)};
        play(ace, drone, airframe);
    } else if (kind < 0.19f) {
        play(ace, inAirframe(example::makeAce(other, random.between(0.3f, 1))), airframe);
    } else if (kind < 0.27f) {
        play(ace, inAirframe(makeSimplePilot(other)), airframe);
    } else {
        Opposition::Member& member = opposition.draw(random);
        play(ace, inAirframe(pilotOf(member.rival)(other)), airframe);
        if (!isExploring) {
            member.duels = lesser(member.duels + 1, 150);
            member.failures +=
                (static_cast<float>(1 - tally.wins) - member.failures) / member.duels;
        }
    }
    if (tally.timeouts == 0) episode.outcome = tally.wins > 0 ? air::worthOfWin : air::worthOfDeath;
    return episode;
}

void setTargets(Episode& episode) {
    constexpr float lambda = 0.9f;
    constexpr float discount = 1 - framesPerSample / (hz * air::patience);
    float later = episode.outcome.value_or(air::worthOf(episode.samples.back().cues));
    for (auto sample = episode.samples.rbegin(); sample != episode.samples.rend(); ++sample) {
        sample->target = discount * later;
        const float worth = air::worthOf(sample->cues);
        later = sample->isOrdered ? worth : worth + lambda * (sample->target - worth);
    }
}

using Weights = std::array<float, sizeof(air::JudgementWeights) / sizeof(float)>;

/// Adds one layer's gradient, and returns the error at its inputs, which are rectified sums.
template <std::size_t Inputs, std::size_t Outputs>
std::array<float, Inputs>
propagate(const air::Layer<Inputs, Outputs>& layer, air::Layer<Inputs, Outputs>& gradient,
          const std::array<float, Inputs>& inputs, const std::array<float, Outputs> errors) {
    std::array<float, Inputs> earlier{};
    for (std::size_t out = 0; out < Outputs; ++out) gradient.biases[out] += errors[out];
    for (std::size_t in = 0; in < Inputs; ++in) {
        const float input = inputs[in];
        float sum = 0;
        for (std::size_t out = 0; out < Outputs; ++out)
            gradient.weights[in * Outputs + out] += input * errors[out];
        for (std::size_t out = 0; out < Outputs; ++out)
            sum += layer.weights[in * Outputs + out] * errors[out];
        earlier[in] = input > 0 ? sum : 0;
    }
    return earlier;
}

/// Gradient descent by Adam.
class Optimiser {
public:
    void step(std::span<const Sample* const> batch, float rate) {
        air::JudgementWeights& net = air::judgementWeights;
        air::JudgementWeights gradient;
        for (const Sample* sample : batch) {
            const auto first = air::layerOutput(net.first, sample->cues);
            const auto second = air::layerOutput(net.second, first);
            const std::array error{air::worthOf(sample->cues) - sample->target};
            const auto secondError = propagate(net.last, gradient.last, second, error);
            propagate(net.first, gradient.first, sample->cues,
                      propagate(net.second, gradient.second, first, secondError));
        }
        auto weights = std::bit_cast<Weights>(net);
        const auto slopes = std::bit_cast<Weights>(gradient);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            mean_[i] += 0.1f * (slopes[i] - mean_[i]);
            square_[i] += 0.002f * (squared(slopes[i]) - square_[i]);
            weights[i] -= rate * (mean_[i] / (std::sqrt(square_[i]) + 1e-3f) + 0.004f * weights[i]);
        }
        net = std::bit_cast<air::JudgementWeights>(weights);
    }

private:
    Weights mean_{};
    Weights square_{};
};

void learnFrom(std::deque<Episode>& episodes, Optimiser& optimiser, float rate, Random& random) {
    constexpr std::size_t batchSize = 128;
    std::vector<const Sample*> drawn;
    while (drawn.size() < 1500 * batchSize) {
        Episode& episode = episodes[random.below(static_cast<std::uint32_t>(episodes.size()))];
        setTargets(episode);
        for (const Sample& sample : episode.samples) {
            if (!sample.isOrdered) drawn.push_back(&sample);
        }
    }
    for (std::size_t i = drawn.size(); i > 1; --i)
        std::swap(drawn[i - 1], drawn[random.below(static_cast<std::uint32_t>(i))]);
    for (std::size_t first = 0; first + batchSize <= drawn.size(); first += batchSize) {
        optimiser.step(std::span{drawn}.subspan(first, batchSize), rate);
    }
}

void drawWeights(Random& random) {
    Weights weights{};
    for (float& weight : weights) weight = 0.2f * random.bell();
    air::judgementWeights = std::bit_cast<air::JudgementWeights>(weights);
}

void printList(std::span<const float> numbers, const char* opening, const char* closing) {
    std::printf("%s", opening);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        std::printf("%.3ff%s", static_cast<double>(numbers[i]),
                    i + 1 == numbers.size() ? closing
                    : i % 10 == 9           ? ",\n      "
                                            : ", ");
    }
}

void printLayer(const auto& layer) {
    printList(layer.weights, "    {{", "},\n");
    printList(layer.biases, "     {", "}},\n");
}

} // namespace

int main(int count, char** arguments) {
    constexpr int duelsPerRound = 200;
    constexpr std::size_t duelsKept = 12000;
    const int rounds = count > 1 ? std::atoi(arguments[1]) : 0;
    if (rounds < 1) {
        std::fputs("usage: train ROUNDS, each of 200 duels\n", stderr);
        return 2;
    }
    Random random{firstSeed + static_cast<std::uint64_t>(rounds)};
    if (air::judgementWeights.last.weights[0] == 0) drawWeights(random);
    Opposition opposition{random};
    Optimiser optimiser;
    std::deque<Episode> episodes;
    for (int round = 1; round <= rounds; ++round) {
        for (int duel = 0; duel < duelsPerRound; ++duel)
            episodes.push_back(playOne(opposition, random));
        while (episodes.size() > duelsKept) episodes.pop_front();
        // Gently at first, when there are few duels to learn from, and at last, to settle.
        const float progress = static_cast<float>(round) / static_cast<float>(rounds);
        learnFrom(episodes, optimiser,
                  0.0015f * lesser(static_cast<float>(round) / 15, 1.03f - progress), random);
        if (round % 10 != 0) continue;
        opposition.print();
        opposition.breed(random);
    }
    printLayer(air::judgementWeights.first);
    printLayer(air::judgementWeights.second);
    printLayer(air::judgementWeights.last);
}
