#pragma once

#include <wits/host/recording/detail/history.hpp>
#include <wits/host/recording/detail/packing.hpp>
#include <wits/host/recording/file.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace wits::inline WITS_AXES::detail::tape {

/// A file has glTF's axes, whatever the host's.
inline glm::vec3 inFileAxes(const glm::vec3& v) {
    return {-dot(v, rightAxis()), heightOf(v), dot(v, forwardAxis())};
}

/// Between left- and right-handed axes, the axis of a rotation is mirrored too.
inline glm::vec4 inFileAxes(const glm::quat& q) {
    const float handedness = dot(cross(forwardAxis(), upAxis()), rightAxis());
    return {inFileAxes(glm::vec3(q.x, q.y, q.z)) * handedness, q.w};
}

/// The nearest whole number of steps, small enough that its second differences can be packed.
inline std::int64_t steps(double value, double step) {
    if (!isFinite(value)) return 0;
    const double exact = clamped(value / step, -1e14, 1e14);
    return static_cast<std::int64_t>(exact < 0 ? exact - 0.5 : exact + 0.5);
}

inline void appendSteps(Integers& list, const glm::vec3& v, double step) {
    const glm::vec3 turned = inFileAxes(v);
    for (const float part : {turned.x, turned.y, turned.z}) list.push_back(steps(part, step));
}

/// Turns a History, which is by frame, into a File, which is by actor.
class Encoder {
public:
    using File = recording::File;

    static File encode(const History& history, const recording::Cover& cover) {
        Encoder encoder{history};
        encoder.file_.cover = cover;
        encoder.addFrames(history);
        encoder.addActors(history);
        return std::move(encoder.file_);
    }

private:
    struct Track {
        Integers frames{};
        std::vector<const Sample*> samples{};
        Integers timeline{};
    };

    explicit Encoder(const History& history)
        : file_{.version = File::newestVersion, .start = history.start, .end = history.end} {
        std::optional<float> smallest;
        for (const auto& [key, actor] : history.actors) {
            const bool setsScale = actor.role && key.family == Family::host &&
                                   actor.role->shape != recording::Shape::shot;
            if (setsScale) smallest = lesser(smallest.value_or(actor.role->size), actor.role->size);
        }
        file_.lengthStep = clamped(smallest.value_or(recording::Role{}.size) / 300.0, 1e-4, 0.05);
    }

    void addFrames(const History& history) {
        for (const auto& [key, actor] : history.actors) {
            if (!actor.opening.state.empty()) addEntry(actor.opening, history.start);
        }
        Integers times;
        Integers bursts;
        const recording::Level none;
        const recording::Level* level = history.openingLevel ? history.openingLevel.get() : &none;
        for (const Frame& frame : history.frames) {
            if (frame.level) level = frame.level.get();
            for (const Entry& entry : frame.entries) addEntry(entry, frame.time);
            for (const Burst& burst : frame.bursts) {
                bursts.push_back(steps(frame.time, timeStep));
                appendSteps(bursts, burst.position, file_.lengthStep);
                bursts.push_back(steps(burst.radius, file_.lengthStep));
            }
            if (!frame.isSampled) continue;
            if (level != nullptr) addLevel(*std::exchange(level, nullptr), times.size());
            for (const Sample& sample : frame.samples) addSample(sample, std::ssize(times));
            times.push_back(
                greater(steps(frame.time, timeStep), times.empty() ? 0 : times.back() + 1));
        }
        if (file_.levels.empty()) addLevel(*level, 0);
        file_.times = packed(differences(differences(times, 1), 1));
        file_.bursts = packed(bursts);
    }

    void addEntry(const Entry& entry, double time) {
        Integers& timeline = tracks_[entry.actor].timeline;
        timeline.insert(timeline.end(),
                        {steps(time, timeStep), word(entry.state), word(entry.text)});
    }

    void addSample(const Sample& sample, std::int64_t frame) {
        if (!sample.body) return;
        Track& track = tracks_[sample.actor];
        track.frames.push_back(frame);
        track.samples.push_back(&sample);
    }

    /// Leaves out those who are not seen in the frames that are left.
    void addActors(const History& history) {
        std::map<std::uint64_t, ActorKey> byRank;
        for (const auto& [key, track] : tracks_) {
            if (!track.frames.empty()) byRank[history.actors.at(key).rank] = key;
        }
        std::map<ActorKey, std::uint32_t> places;
        for (const auto& [rank, key] : byRank) {
            const Track& track = tracks_[key];
            places[key] = static_cast<std::uint32_t>(file_.actors.size());
            file_.actors.push_back({*history.actors.at(key).role,
                                    packed(differences(differences(track.frames, 1), 1)),
                                    packed(motion(track)), packed(drawings(track)),
                                    packed(differences(track.timeline, 3)), packed(trees(track))});
        }
        for (const Finding& finding : history.findings) {
            file_.findings.push_back({.time = finding.time, .text = finding.text});
            const auto place = finding.agentId ? places.find({*finding.agentId}) : places.end();
            if (place != places.end()) file_.findings.back().actor = place->second;
        }
    }

    void addLevel(const recording::Level& level, std::size_t firstFrame) {
        Integers props;
        for (const recording::Level::Prop& prop : level.props) {
            props.push_back(static_cast<std::int64_t>(prop.form));
            appendSteps(props, prop.centre, file_.lengthStep);
            appendSteps(props, prop.size, file_.lengthStep);
            for (auto side = props.end() - 3; side != props.end(); ++side)
                *side = greater(*side, -*side);
        }
        file_.levels.push_back({static_cast<std::uint32_t>(firstFrame), surface(level.floor),
                                surface(level.solid), surface(level.terrain), packed(props),
                                packed(strokes(level.edges)), packed(strokes(level.markings))});
    }

    PackedSurface surface(const recording::Level::Surface& shown) const {
        Integers coordinates;
        for (const glm::vec3& v : shown.vertices) appendSteps(coordinates, v, file_.lengthStep);
        return {packed(differences(coordinates, 3)),
                packed(differences({shown.indices.begin(), shown.indices.end()}, 3))};
    }

    Integers channelsOf(const Sample& sample) const {
        const recording::Pose& pose = sample.pose;
        const glm::vec4 q = inFileAxes(normalized(sample.body->rotation));
        Integers values;
        appendSteps(values, sample.body->position, file_.lengthStep);
        for (const float part : {q.x, q.y, q.z, q.w}) values.push_back(steps(part, fractionStep));
        appendSteps(values, pose.aim, fractionStep);
        for (const float part :
             {pose.open, pose.fallen, pose.eyesShut, pose.arms, pose.leftFoot, pose.rightFoot}) {
            values.push_back(steps(part, fractionStep));
        }
        values.push_back(steps(pose.lift, file_.lengthStep / 10));
        return values;
    }

    /// Channel after channel, so that neighbours are alike.
    Integers motion(const Track& track) const {
        const std::size_t count = track.samples.size();
        Integers all(motionChannels * count);
        for (std::size_t frame = 0; frame < count; ++frame) {
            const Integers values = channelsOf(*track.samples[frame]);
            for (std::size_t i = 0; i < motionChannels; ++i) all[i * count + frame] = values[i];
        }
        return differences(differences(std::move(all), 1), 1);
    }

    /// Each point is relative to the one before, so that a shape that only moves changes in its
    /// first point alone.
    Integers strokes(const recording::Drawing& drawing) {
        Integers out;
        std::array<std::int64_t, 3> pen{};
        const auto moveTo = [&](const glm::vec3& point) {
            appendSteps(out, point, lengthsPerDrawingStep * file_.lengthStep);
            for (std::size_t i = 0; i < 3; ++i) pen[i] += (out[out.size() - 3 + i] -= pen[i]);
        };
        for (const recording::Drawing::Line& line : drawing.lines) {
            out.push_back(2 * static_cast<std::int64_t>(line.mark));
            moveTo(line.from);
            moveTo(line.to);
        }
        for (const recording::Drawing::Label& label : drawing.labels) {
            out.push_back(2 * static_cast<std::int64_t>(label.mark) + 1);
            moveTo(label.position);
            out.insert(out.end(), {word(label.text), 0, 0});
        }
        return out;
    }

    Integers drawings(const Track& track) {
        return changes(track, [this](const Sample& sample) { return strokes(sample.drawing); });
    }

    Integers trees(const Track& track) {
        const auto hasTree = [](const Sample* sample) { return sample->tree.outline != nullptr; };
        if (std::none_of(track.samples.begin(), track.samples.end(), hasTree)) return {};
        return changes(track, [this](const Sample& sample) {
            if (!sample.tree.outline) return Integers{};
            Integers numbers{word(*sample.tree.outline)};
            for (const std::uint32_t node : sample.tree.nodes) numbers.push_back(node);
            return numbers;
        });
    }

    /// For each frame, how its count of numbers and each of them differ from the frame before.
    static Integers changes(const Track& track, const auto& numbersOf) {
        Integers out;
        Integers before;
        for (const Sample* sample : track.samples) {
            Integers now = numbersOf(*sample);
            out.push_back(std::ssize(now) - std::ssize(before));
            before.resize(now.size());
            for (std::size_t i = 0; i < now.size(); ++i) out.push_back(now[i] - before[i]);
            before = std::move(now);
        }
        return out;
    }

    std::int64_t word(const std::string& text) {
        const auto [place, isNew] = wordIndex_.try_emplace(text, std::ssize(file_.words));
        if (isNew) file_.words.push_back(text);
        return place->second;
    }

    File file_;
    std::map<ActorKey, Track> tracks_;
    std::map<std::string, std::int64_t> wordIndex_;
};

} // namespace wits::inline WITS_AXES::detail::tape
