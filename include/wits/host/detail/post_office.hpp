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

    /// A service whose `settle` takes a third argument is shown the world.
    void settle(auto& state, float deltaTime, auto& world) {
        gatherInto(state);
        state.forEachService([&](auto& service, auto& unsettled) {
            if constexpr (requires { service.settle(unsettled, deltaTime, world); }) {
                service.settle(unsettled, deltaTime, world);
            } else {
                service.settle(unsettled, deltaTime);
            }
            unsettled.clear();
        });
    }

private:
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
