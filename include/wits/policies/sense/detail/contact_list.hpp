#pragma once

#include <wits/tactics/contacts.hpp>

namespace wits::inline WITS_AXES::detail {

/// The few enemies that an agent can keep in mind.
class ContactList {
public:
    static constexpr std::size_t capacity = 5;

    FixedVector<Contact, capacity> items{};

    Contact* find(std::uint64_t id) {
        for (Contact& contact : items) {
            if (contact.id == id) return &contact;
        }
        return nullptr;
    }

    /// When it is full the least important goes, and that may be the newcomer: then it is null.
    /// `closeRange` is the distance within which being nearer still makes little difference.
    Contact* add(const Contact& newcomer, const glm::vec3& owner, float closeRange) {
        if (items.push(newcomer)) return items.end() - 1;
        const auto importanceOf = [&](const Contact& contact) {
            const float freshness = contact.isInView() ? 1.f : 0.7f / (1 + contact.age);
            return freshness * (contact.hasAttacked ? 2.f : 1.f) /
                   (distance(contact.position, owner) + closeRange);
        };
        Contact* least = items.begin();
        for (Contact& contact : items) {
            if (importanceOf(contact) < importanceOf(*least)) least = &contact;
        }
        constexpr float margin = 1.25f; // so that two near-equals do not keep displacing each other
        if (importanceOf(newcomer) <= margin * importanceOf(*least)) return nullptr;
        return &(*least = newcomer);
    }

    void fields(auto&& field) { field("items", items); }
};

} // namespace wits::inline WITS_AXES::detail
