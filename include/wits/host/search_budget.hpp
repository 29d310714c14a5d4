#pragma once

#include <wits/nav/navigator.hpp>

#include <algorithm>
#include <vector>

namespace wits::inline WITS_AXES {

/// An agent's wish for a turn to search for a path, or its word that it has had it.
struct SearchRequest {
    std::uint64_t agentId = 0; ///< who asks
    bool isDone = false;       ///< false to join the queue, true to leave it

    void fields(auto&& field) {
        field("agentId", agentId);
        field("isDone", isDone);
    }
};

/// Shares out path searches: first come, first served, and within a frame by id. An agent that is
/// waiting gets `PathStatus::pending` and asks again.
class SearchBudget {
public:
    /// What it takes.
    using Request = SearchRequest;

    /// How many agents get a turn each frame. With 0, all search at once, in the tick that asks.
    std::uint32_t searchesPerFrame = 0;

    /// Stands in for `navigator.route` during a tick, and calls `post(SearchRequest)` with what the
    /// next `settle` must hear. A goal in a straight line needs no search, and so no turn.
    Route route(Navigator auto& navigator, const RouteRequest& request, std::span<Corner> corners,
                auto&& post) const {
        if (searchesPerFrame == 0) return navigator.route(request, corners);
        const Ticket* ticket = ticketOf(request.agentId, tickets_.size());
        const bool mayGo =
            (ticket != nullptr && isCalled(*ticket)) || isStraight(navigator, request);
        if (mayGo == (ticket != nullptr)) post(SearchRequest{request.agentId, mayGo});
        return mayGo ? navigator.route(request, corners) : Route{.status = PathStatus::pending};
    }

    /// Call once a frame, with the last frame's requests in order of id.
    void settle(std::span<const SearchRequest> requests, float deltaTime) {
        const std::size_t known = tickets_.size();
        for (const SearchRequest& request : requests) {
            const Ticket* ticket = ticketOf(request.agentId, known);
            const bool isRepeat =
                tickets_.size() > known && tickets_.back().agentId == request.agentId;
            if (request.isDone && ticket != nullptr) {
                tickets_[static_cast<std::size_t>(ticket - tickets_.data())].timeLeft = 0.f;
            } else if (!request.isDone && ticket == nullptr && !isRepeat) {
                tickets_.push_back({request.agentId, issued_++});
            }
        }
        if (tickets_.size() > known) std::sort(tickets_.begin(), tickets_.end(), hasLowerId);
        std::erase_if(tickets_, [](const Ticket& ticket) { return ticket.timeLeft <= 0.f; });
        for (Ticket& ticket : tickets_) ticket.timeLeft -= isCalled(ticket) ? deltaTime : 0.f;
        called_ = searchesPerFrame == 0 ? issued_ : lesser(issued_, called_ + searchesPerFrame);
    }

    /// Whether an agent asks again for what it has asked already.
    static bool repeats(const SearchRequest& earlier, const SearchRequest& later) {
        return earlier.isDone == later.isDone;
    }

    /// How many agents are still to get their turn.
    std::size_t waiting() const { return static_cast<std::size_t>(issued_ - called_); }

    /// Makes room for this many agents.
    void reserve(std::size_t agentCount) { tickets_.reserve(agentCount); }

    void fields(auto&& field) {
        field("searchesPerFrame", searchesPerFrame);
        field("tickets", tickets_);
        field("issued", issued_);
        field("called", called_);
    }

private:
    struct Ticket {
        std::uint64_t agentId = 0;
        std::uint64_t number = 0;
        float timeLeft = 0.5f; ///< s to use its turn in: enough for one that thinks seldom

        void fields(auto&& field) {
            field("agentId", agentId);
            field("number", number);
            field("timeLeft", timeLeft, Unit::seconds);
        }
    };

    static bool hasLowerId(const Ticket& a, const Ticket& b) { return a.agentId < b.agentId; }

    static bool isStraight(Navigator auto& navigator, const RouteRequest& request) {
        const SurfaceMove walk = navigator.raycast(request.from, request.to);
        const float rise = heightOf(request.to - walk.end.position);
        return !walk.blocked && std::abs(rise) <= request.options.heightReach;
    }

    bool isCalled(const Ticket& ticket) const { return ticket.number < called_; }

    const Ticket* ticketOf(std::uint64_t agentId, std::size_t amongFirst) const {
        const Ticket* end = tickets_.data() + amongFirst;
        const Ticket* found = std::lower_bound(tickets_.data(), end, Ticket{agentId}, hasLowerId);
        return found != end && found->agentId == agentId ? found : nullptr;
    }

    std::vector<Ticket> tickets_; // by id
    std::uint64_t issued_ = 0;
    std::uint64_t called_ = 0;
};

} // namespace wits::inline WITS_AXES
