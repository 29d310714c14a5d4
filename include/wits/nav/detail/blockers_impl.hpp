#pragma once

#include <wits/nav/blockers.hpp>
#include <wits/nav/detail/overlay/blocker_checks.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE Result<> Blockers::set(std::uint64_t id, Blocker blocker) {
    const bool isNew = find(id) == nullptr;
    const char* fault = detail::nav::faultOf(blocker);
    if (isNew && entries_.size() >= detail::nav::mostBlockers)
        fault = "is one more than the limit of 65,536";
    if (fault != nullptr) return Error{"blocker " + std::to_string(id) + " " + fault};
    auto entry = entries_.begin() + placeOf(id);
    if (isNew) entry = entries_.insert(entry, {id});
    digest_ -= entry->digest;
    entry->digest = detail::nav::digestOf(id, blocker);
    entry->blocker = std::move(blocker);
    digest_ += entry->digest;
    return {};
}

WITS_DETAIL_ONCE void Blockers::remove(std::uint64_t id) {
    if (find(id) == nullptr) return;
    const auto entry = entries_.begin() + placeOf(id);
    digest_ -= entry->digest;
    entries_.erase(entry);
}

WITS_DETAIL_ONCE const Blocker* Blockers::find(std::uint64_t id) const {
    const auto entry = entries_.begin() + placeOf(id);
    return entry != entries_.end() && entry->id == id ? &entry->blocker : nullptr;
}

WITS_DETAIL_ONCE std::ptrdiff_t Blockers::placeOf(std::uint64_t id) const {
    const auto isBefore = [id](const Entry& entry) { return entry.id < id; };
    return std::partition_point(entries_.begin(), entries_.end(), isBefore) - entries_.begin();
}

} // namespace wits::inline WITS_AXES
