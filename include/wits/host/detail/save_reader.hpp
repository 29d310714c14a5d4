#pragma once

#include <wits/host/detail/save_format.hpp>

namespace wits::inline WITS_AXES::detail {

/// Reads into the type that it is given, so a save can never lead it deeper than that type goes.
/// After the first error every read gives zero, and loops end.
class SaveReader {
public:
    template <class T>
    static Result<> read(std::span<const std::byte> bytes, T& value) {
        if (Result<> whole = examineEnvelope(bytes); !whole) return whole;
        SaveReader reader{bytes.first(bytes.size() - saveChecksumSize).subspan(saveHeaderSize)};
        reader.value(value, {});
        if (!reader.rest_.empty()) reader.fail("the save is corrupt: bytes are left over");
        return reader.result_;
    }

private:
    explicit SaveReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    static Result<> examineEnvelope(std::span<const std::byte> bytes) {
        if (bytes.size() > largestSave) return Error{"the save is larger than the limit of 1 GiB"};
        SaveReader header{bytes};
        if (!saveMagic.starts_with(header.letters(lesser(bytes.size(), saveMagic.size())))) {
            return Error{"this is not a wits save"};
        }
        const std::uint64_t version = header.number(4);
        const std::uint64_t size = header.number(4);
        if (version > saveVersion) {
            return Error{"the save is of format " + std::to_string(version) +
                         ", newer than this version of wits can read (" +
                         std::to_string(saveVersion) + ")"};
        }
        if (bytes.size() < greater(size, saveHeaderSize + saveChecksumSize)) {
            return Error{"the save is truncated after " + std::to_string(bytes.size()) + " bytes"};
        }
        if (bytes.size() > size) return Error{"the save is corrupt: it is longer than it says"};
        const std::uint64_t checksum = SaveReader{bytes.last(saveChecksumSize)}.number(4);
        if (checksum != saveChecksum(bytes.first(bytes.size() - saveChecksumSize))) {
            return Error{"the save is corrupt: its checksum is wrong"};
        }
        return {};
    }

    template <class T>
    void value(T& part, const FieldPath& path) {
        if (number(1) != static_cast<std::uint64_t>(savedKindOf<T>())) {
            return failAt(path, "holds another kind of value");
        }
        if constexpr (Number<T>) {
            scalar(part, path);
        } else if constexpr (isOptional<T>) {
            if (number(1) == 0) return part.reset();
            if (!part) part = typename T::value_type{};
            value(*part, path);
        } else if constexpr (List<T>) {
            list(part, path);
        } else {
            if constexpr (HasPolicies<T>) expectPolicies(policyNames(part), path);
            record(part, path);
        }
    }

    template <Number T>
    void scalar(T& part, const FieldPath& path) {
        const std::uint64_t bits = number(savedSize<T>);
        if constexpr (std::is_same_v<T, float>) {
            part = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        } else if constexpr (std::is_same_v<T, double>) {
            part = std::bit_cast<double>(bits);
        } else {
            part = static_cast<T>(bits);
            if (bitsOf(part) != bits) failAt(path, "holds a number that does not fit");
        }
    }

    template <List T>
    void list(T& items, const FieldPath& path) {
        constexpr bool canGrow = requires { items.clear(); };
        const std::uint64_t count = number(4);
        if constexpr (canGrow) items.clear();
        for (std::size_t i = 0; i < count && result_; ++i) {
            // One at a time, so that a false count cannot ask for more memory than the bytes fill.
            if constexpr (requires { items.emplace_back(); }) items.emplace_back();
            else if constexpr (canGrow) items.push(typename T::value_type{});
            if (i == std::size(items)) break;
            value(items[i], {&path, nullptr, i});
        }
        if (std::size(items) != count) failAt(path, "holds a list of another length");
    }

    /// A field that the save lacks keeps its value, which lets later versions add fields.
    void record(auto& whole, const FieldPath& path) {
        for (std::uint64_t left = number(4); left > 0 && result_; --left) {
            const std::string_view saved = text();
            bool found = false;
            forEachMember(whole,
                          [&](const char* name, auto& member, Unit /*unit*/, Range /*range*/) {
                              if (found || saved != name) return;
                              found = true;
                              value(member, {&path, name});
                          });
            if (!found) failAt(path, "has an unknown field '" + printable(saved) + "'");
        }
    }

    void expectPolicies(const std::string& wanted, const FieldPath& path) {
        const std::string_view saved = text();
        if (saved == wanted) return;
        failAt(path, "holds Agent<" + printable(saved) + ">, not Agent<" + wanted + ">");
    }

    static std::string printable(std::string_view word) {
        std::string shown{word.substr(0, 300)};
        for (char& letter : shown) letter = letter >= ' ' && letter <= '~' ? letter : '?';
        return shown;
    }

    std::span<const std::byte> take(std::size_t size) {
        if (size > rest_.size()) fail("the save is corrupt: a value runs past its end");
        if (!result_) return {};
        const std::span<const std::byte> taken = rest_.first(size);
        rest_ = rest_.subspan(size);
        return taken;
    }

    std::uint64_t number(std::size_t size) {
        const std::span<const std::byte> bytes = take(size);
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            bits |= static_cast<std::uint64_t>(bytes[i]) << (8 * i);
        }
        return bits;
    }

    std::string_view letters(std::size_t size) {
        const std::span<const std::byte> bytes = take(size);
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    std::string_view text() { return letters(static_cast<std::size_t>(number(2))); }

    void fail(std::string message) {
        if (result_) result_ = Error{std::move(message)};
    }

    void failAt(const FieldPath& path, const std::string& what) {
        const std::string where = path.parent != nullptr ? path.text() : "it";
        fail("the save is of another type: " + where + " " + what);
    }

    std::span<const std::byte> rest_;
    Result<> result_;
};

} // namespace wits::inline WITS_AXES::detail
