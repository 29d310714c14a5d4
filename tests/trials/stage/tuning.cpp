#include "tuning.hpp"

#include <wits/core/random.hpp>

#include <algorithm>

namespace trials {

void Tuning::enter(const char* name) { path_.append(".").append(name); }

void Tuning::leave() { path_.resize(path_.rfind('.')); }

void Tuning::move(const char* name, float& value, wits::Unit unit, wits::Range range) {
    const std::string fullName = path_.substr(1) + "." + name;
    wits::Random random{seed_};
    for (const char letter : fullName) {
        random = wits::Random{random.next() + static_cast<unsigned char>(letter)};
    }
    const bool isAmount = unit != wits::Unit::hours && unit != wits::Unit::height;
    const bool describesLevel =
        fullName == "LeadAim.wallHeight" || fullName == "SpareFriends.bodyHeight";
    if (!isAmount || describesLevel || value == 0.f || value > 1e6f || !random.chance(share_))
        return;
    const float half = std::max(value, -value) / 2;
    value = random.between(std::max(value - half, static_cast<float>(range.lowest)),
                           std::min(value + half, static_cast<float>(range.highest)));
    log_ += " " + fullName + "=" + std::to_string(value);
}

} // namespace trials
