#pragma once

#include <wits/host/recording/detail/history.hpp>

namespace wits::inline WITS_AXES::detail::tape {

/// With its node in the map, and room for a long name, state and reason.
inline constexpr std::size_t bytesPerActor = sizeof(Actor) + 256;

template <class Item>
std::size_t bytesOf(const std::vector<Item>& items) {
    return items.capacity() * sizeof(Item);
}

inline std::size_t bytesOf(const recording::Drawing& drawing) {
    std::size_t bytes = bytesOf(drawing.lines) + bytesOf(drawing.labels);
    for (const recording::Drawing::Label& label : drawing.labels) bytes += label.text.capacity();
    return bytes;
}

inline std::size_t bytesOf(const recording::Level& level) {
    std::size_t bytes =
        sizeof level + bytesOf(level.edges) + bytesOf(level.markings) + bytesOf(level.props);
    for (const auto* surface : {&level.floor, &level.solid, &level.terrain}) {
        bytes += bytesOf(surface->vertices) + bytesOf(surface->indices);
    }
    return bytes;
}

/// Gives back the room that the frame's lists did not use, and adds it to the history.
inline void keep(History& history, Frame frame) {
    frame.samples.shrink_to_fit();
    frame.bytes +=
        sizeof frame + bytesOf(frame.samples) + bytesOf(frame.entries) + bytesOf(frame.bursts);
    for (Sample& sample : frame.samples) {
        sample.drawing.lines.shrink_to_fit();
        frame.bytes += bytesOf(sample.drawing) + bytesOf(sample.tree.nodes);
    }
    for (const Entry& entry : frame.entries) {
        frame.bytes += entry.state.capacity() + entry.text.capacity();
    }
    history.frameBytes += frame.bytes;
    history.frames.push_back(std::move(frame));
}

/// The states and the level that it leaves behind become those at the start.
inline void dropOldestFrame(History& history) {
    Frame& oldest = history.frames.front();
    for (Entry& entry : oldest.entries) {
        if (!entry.state.empty()) history.actors.at(entry.actor).opening = std::move(entry);
    }
    if (oldest.level) history.openingLevel = std::move(oldest.level);
    history.start = oldest.time;
    history.frameBytes -= oldest.bytes;
    history.frames.pop_front();
}

/// Drops the oldest frames, but never the newest. Actors whom no frame mentions any more may yet
/// come back, so their roles are forgotten only when the actors take a good share of the memory.
inline void trimTo(History& history, std::size_t memory) {
    const auto actorBytes = [&] { return history.actors.size() * bytesPerActor; };
    while (history.frames.size() > 1 && history.frameBytes + actorBytes() > memory) {
        dropOldestFrame(history);
        if (actorBytes() < memory / 8) continue;
        std::erase_if(history.actors,
                      [&](const auto& actor) { return actor.second.lastMention < history.start; });
    }
}

} // namespace wits::inline WITS_AXES::detail::tape
