#pragma once

#include <wits/host/detail/watchdog/host_watch.hpp>
#include <wits/host/watchdog.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE Watchdog::Watchdog() : judge_(detail::watch::HostWatch{}) {}

WITS_DETAIL_ONCE std::span<const WatchdogFinding>
Watchdog::endFrame(const detail::watch::WorldSighting& world, float deltaTime) {
    std::vector<WatchdogFinding>& news = judge_->report.news;
    news.clear();
    judge_->see(sightings_, world, deltaTime);
    sightings_.clear();
    for (const WatchdogFinding& finding : news) {
        if (config.prints) std::fprintf(stderr, "wits: %s\n", finding.text.c_str());
    }
    return news;
}

} // namespace wits::inline WITS_AXES
