#include "recording_json.hpp"

#include "json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace demo {
namespace {

using Integers = std::vector<std::int64_t>;

constexpr std::array shapeNames{"walker",   "biter", "villager", "turret", "door",
                                "aircraft", "bird",  "missile",  "shot",   "target"};
constexpr std::array colourNames{"blue", "orange", "green", "red", "purple", "yellow", "white"};
constexpr double fraction = 1.0 / 500; // the step of rotations, angles and shares

std::int64_t steps(double value, double step) {
    return std::isfinite(value) ? std::llround(std::clamp(value / step, -1e14, 1e14)) : 0;
}

std::string toJson(const glm::vec3& v) {
    return json::array(std::array{v.x, v.y, v.z}, json::number);
}

class Encoder {
public:
    explicit Encoder(const Recording& recording) {
        float smallest = 1e9f;
        for (const Track& track : recording.tracks) {
            if (track.role.shape != Shape::shot) smallest = std::min(smallest, track.role.size);
        }
        length_ = std::clamp(smallest / 300.0, 1e-4, 0.05);
    }

    std::string encode(const Recording& scene) {
        const auto eachTrack = [&](const Track& track) { return encode(track); };
        return json::object({{"name", json::text(scene.name)},
                             {"title", json::text(scene.title)},
                             {"account", json::array(scene.account, json::text)},
                             {"camera", encode(scene.camera)},
                             {"firstFrameTime", json::number(scene.firstFrameTime)},
                             {"frameInterval", json::number(scene.frameInterval)},
                             {"duration", json::number(scene.duration)},
                             {"lengthStep", json::number(length_)},
                             {"drawingStep", json::number(drawingStep())},
                             {"fractionStep", json::number(fraction)},
                             {"level", encode(scene.level)},
                             {"bursts", json::array(scene.bursts, encodeBurst)},
                             {"actors", json::array(scene.tracks, eachTrack)},
                             {"words", json::array(words_, json::text)}});
    }

private:
    double drawingStep() const { return 4 * length_; }

    /// Each distinct text is stored once.
    std::int64_t word(const std::string& text) {
        const auto [place, isNew] = wordIndex_.try_emplace(text, std::ssize(words_));
        if (isNew) words_.push_back(text);
        return place->second;
    }

    static std::string encode(const Camera& camera) {
        return json::object({{"yaw", json::number(camera.yaw)},
                             {"pitch", json::number(camera.pitch)},
                             {"distance", json::number(camera.distance)},
                             {"follows", camera.follows ? "true" : "false"}});
    }

    static std::string encodeBurst(const Recording::Burst& burst) {
        return json::object({{"time", json::number(burst.time)},
                             {"position", toJson(burst.position)},
                             {"radius", json::number(burst.radius)}});
    }

    static std::string encodeProp(const Level::Prop& prop) {
        return json::object({{"shape", json::text(prop.shape)},
                             {"centre", toJson(prop.centre)},
                             {"size", toJson(prop.size)}});
    }

    std::string encode(const Level& level) {
        return json::object({{"floor", encode(level.floor)},
                             {"solid", encode(level.solid)},
                             {"terrain", encode(level.terrain)},
                             {"props", json::array(level.props, encodeProp)},
                             {"edges", json::packed(flattened(level.edges))},
                             {"markings", json::packed(flattened(level.markings))}});
    }

    std::string encode(const Level::Surface& surface) const {
        Integers coordinates;
        for (const glm::vec3& v : surface.vertices) {
            for (const float part : {v.x, v.y, v.z}) coordinates.push_back(steps(part, length_));
        }
        const Integers indices(surface.indices.begin(), surface.indices.end());
        return json::object({{"vertices", json::packed(differences(coordinates, 3))},
                             {"indices", json::packed(differences(indices, 3))}});
    }

    std::string encode(const Track& track) {
        return json::object(
            {{"name", json::text(track.role.name)},
             {"shape", json::text(shapeNames.at(static_cast<std::size_t>(track.role.shape)))},
             {"size", json::number(track.role.size)},
             {"colour", json::text(colourNames.at(static_cast<std::size_t>(track.role.colour)))},
             {"trail", json::number(track.role.trail)},
             {"firstFrame", std::to_string(track.firstFrame)},
             {"motion", json::packed(motion(track))},
             {"drawings", json::packed(drawings(track))},
             {"timeline", json::packed(timeline(track))}});
    }

    static Integers differences(Integers values, std::size_t stride) {
        for (std::size_t i = values.size(); i-- > stride;) values[i] -= values[i - stride];
        return values;
    }

    /// Channel after channel, in the order of `CHANNELS` in the viewer.
    Integers motion(const Track& track) const {
        std::array<Integers, 18> channels;
        for (const Track::Frame& frame : track.frames) {
            std::size_t channel = 0;
            const auto put = [&](double step, std::initializer_list<float> values) {
                for (const float value : values)
                    channels.at(channel++).push_back(steps(value, step));
            };
            const auto& [position, rotation, velocity] = frame.body;
            const Pose& pose = frame.pose;
            put(1, {frame.visible ? 1.f : 0.f});
            put(length_, {position.x, position.y, position.z});
            put(fraction, {rotation.x, rotation.y, rotation.z, rotation.w});
            put(fraction, {pose.aim.x, pose.aim.y, pose.aim.z, pose.open, pose.fallen});
            put(fraction, {pose.eyesShut, pose.arms, pose.leftFoot, pose.rightFoot});
            put(length_ / 10, {pose.lift});
        }
        Integers all;
        for (const Integers& channel : channels)
            all.insert(all.end(), channel.begin(), channel.end());
        return differences(differences(all, 1), 1);
    }

    /// Seven numbers to a line or label. Each point is relative to the one before, so that a shape
    /// that only moves changes in its first point alone.
    Integers flattened(const Drawing& drawing) {
        Integers out;
        std::array<std::int64_t, 3> pen{};
        const auto moveTo = [&](const glm::vec3& point) {
            const std::array parts{point.x, point.y, point.z};
            for (std::size_t i = 0; i < 3; ++i) {
                out.push_back(steps(parts[i], drawingStep()) - pen[i]);
                pen[i] += out.back();
            }
        };
        for (const Drawing::Line& line : drawing.lines) {
            out.push_back(2 * static_cast<std::int64_t>(line.mark));
            moveTo(line.from);
            moveTo(line.to);
        }
        for (const Drawing::Label& label : drawing.labels) {
            out.push_back(2 * static_cast<std::int64_t>(label.mark) + 1);
            moveTo(label.position);
            out.insert(out.end(), {word(label.text), 0, 0});
        }
        return out;
    }

    /// For each frame, how many numbers it has, then how each differs from the frame before.
    Integers drawings(const Track& track) {
        Integers out;
        Integers before;
        for (const Track::Frame& frame : track.frames) {
            const Integers now = flattened(frame.drawing);
            out.push_back(std::ssize(now) - std::ssize(before));
            before.resize(now.size());
            for (std::size_t i = 0; i < now.size(); ++i) out.push_back(now[i] - before[i]);
            before = now;
        }
        return out;
    }

    Integers timeline(const Track& track) {
        Integers out;
        for (const Track::Entry& entry : track.timeline) {
            out.insert(out.end(), {steps(entry.time, 1e-3), word(entry.state), word(entry.text)});
        }
        return differences(out, 3);
    }

    double length_ = 0.0; // m
    std::vector<std::string> words_;
    std::map<std::string, std::int64_t> wordIndex_;
};

} // namespace

std::string toJson(const Recording& recording) { return Encoder{recording}.encode(recording); }

} // namespace demo
