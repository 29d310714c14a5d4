#pragma once

#include <wits/core/type_list.hpp>
#include <wits/host/outbox.hpp>

namespace wits::inline WITS_AXES::detail {

template <class Request, class... Services>
concept RequestTo = (std::is_same_v<Request, typename Services::Request> || ...);

/// An Outbox for each of several services. The `state` that its functions take holds those services
/// and their unsettled requests, and its `forEachService(visit)` calls `visit(service, requests)`.
template <class... Services>
class PostOffice : Outbox<Services>... {
public:
    template <class Request>
    static constexpr bool takes = RequestTo<Request, Services...>;

    template <class Service>
    Outbox<Service>& outbox() {
        return *this;
    }

    template <RequestTo<Services...> Request>
    void post(const Request& request, std::size_t thread) {
        (postIfTaken<Services>(request, thread), ...);
    }

    void setThreadCount(std::size_t count) { (outbox<Services>().setThreadCount(count), ...); }

    /// The library's policies make at most two requests to a service in a tick.
    void reserve(auto& state, std::size_t agentCount) {
        state.forEachService([&]<class Service>(Service& service, auto& unsettled) {
            if constexpr (requires { service.reserve(agentCount); }) service.reserve(agentCount);
            unsettled.reserve(2 * agentCount);
            outbox<Service>().reserve(2 * agentCount);
        });
    }

    void gatherInto(auto& state) {
        state.forEachService([&]<class Service>(Service& /*service*/, auto& unsettled) {
            outbox<Service>().gatherInto(unsettled);
        });
    }

    static constexpr std::size_t serviceCount = sizeof...(Services);

    /// Settles the service with this index, unless it must be shown the world. It touches no other
    /// service, so several threads may each settle one.
    template <class World>
    void settleApart(auto& state, std::size_t index, float deltaTime) {
        std::size_t next = 0;
        state.forEachService([&]<class Service>(Service& service, auto& unsettled) {
            if constexpr (!needsWorld<Service, World>) {
                if (next == index) this->settle(service, unsettled, deltaTime);
            }
            ++next;
        });
    }

    /// Settles the others: those whose `settle` takes a third argument.
    template <class World>
    void settleInWorld(auto& state, float deltaTime, World& world) {
        state.forEachService([&]<class Service>(Service& service, auto& unsettled) {
            if constexpr (needsWorld<Service, World>)
                this->settle(service, unsettled, deltaTime, world);
        });
    }

private:
    template <class Service, class World>
    static constexpr bool needsWorld = requires(Service& service,
                                                std::vector<typename Service::Request>& requests,
                                                World& world) {
        service.settle(requests, 0.f, world);
    };

    template <class Service>
    void settle(Service& service, std::vector<typename Service::Request>& unsettled,
                float deltaTime, auto&... world) {
        static_assert(
            requires { service.settle(unsettled, deltaTime, world...); },
            "wits: a service needs `settle(requests, deltaTime)`, or the same with the world");
        outbox<Service>().gatherInto(unsettled);
        service.settle(unsettled, deltaTime, world...);
        unsettled.clear();
    }

    template <class Service, class Request>
    void postIfTaken([[maybe_unused]] const Request& request, [[maybe_unused]] std::size_t thread) {
        if constexpr (RequestTo<Request, Service>)
            outbox<Service>().forThread(thread).post(request);
    }
};

/// The service of this type in a state that has `forEachService`.
template <class Service>
const Service& serviceIn(const auto& state) {
    const Service* found = nullptr;
    const_cast<std::remove_cvref_t<decltype(state)>&>(state).forEachService(
        [&]<class Each>(const Each& each, const auto& /*unsettled*/) {
            if constexpr (std::is_same_v<Each, Service>) found = &each;
        });
    return *found;
}

} // namespace wits::inline WITS_AXES::detail
