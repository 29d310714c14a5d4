#pragma once

#include <wits/core/detail/compiled.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/blocker.hpp>

namespace wits::inline WITS_AXES {

/// A level's blockers, by ids of the host's choosing. It is a plain value to copy, save, hash and
/// roll back, and it keeps no trace of the order of changes. A BlockerMap lays it over a mesh.
class Blockers {
public:
    /// One blocker and its id.
    struct Entry {
        std::uint64_t id = 0;     ///< the host's
        Blocker blocker{};        ///< as it was given
        std::uint64_t digest = 0; ///< of both, which tells quickly whether it has changed

        void fields(auto&& field) {
            field("id", id);
            field("blocker", blocker);
            field("digest", digest);
        }
    };

    /// Adds a blocker, or replaces the one with this id. There may be 65,536, of up to 256 corners
    /// each. After an error, nothing has changed.
    Result<> set(std::uint64_t id, Blocker blocker);

    /// An unknown id is no error.
    void remove(std::uint64_t id);

    /// Null for an unknown id. Good until the next change.
    const Blocker* find(std::uint64_t id) const;

    /// All of them, in order of id.
    std::span<const Entry> all() const { return entries_; }

    /// Equal for equal sets of blockers, and 0 for none.
    std::uint64_t digest() const { return digest_; }

    void fields(auto&& field) {
        field("entries", entries_);
        field("digest", digest_);
    }

private:
    /// Where this id is, or would go.
    std::ptrdiff_t placeOf(std::uint64_t id) const;

    std::vector<Entry> entries_;
    std::uint64_t digest_ = 0; // the sum of the entries'
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/nav/detail/blockers_impl.hpp>
#endif
