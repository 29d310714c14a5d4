#pragma once

#include <wits/host/detail/patched_agents.hpp>
#include <wits/host/detail/save_format.hpp>

namespace wits::inline WITS_AXES::detail {

/// Reads into the type that it is given, so a save can never lead it deeper than that type goes.
/// After the first error every read gives zero, and loops end.
class SaveReader {
public:
    /// `today` is the game as it runs now, which supplies what the save lacks.
    static Result<> read(std::span<const std::byte> bytes, const AnyValue& value,
                         const AnyValue& today, const LoadOptions& options) {
        if (Result<> whole = examineEnvelope(bytes); !whole) return whole;
        SaveReader reader{bytes.first(bytes.size() - saveChecksumSize).subspan(saveHeaderSize)};
        reader.today_ = Counterparts{today};
        reader.options_ = options;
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

    void value(const AnyValue& part, const FieldPath& path) {
        const Shape& shape = *part.shape;
        const auto saved = static_cast<ValueKind>(number(1));
        if (shape.kind == ValueKind::string && saved == ValueKind::list) return list(part, path);
        if (saved != shape.kind) return failAt(path, "holds another kind of value");
        switch (shape.kind) {
        case ValueKind::optional: return optional(part, path);
        case ValueKind::list: return list(part, path);
        case ValueKind::agent: return agent(part, path);
        case ValueKind::string:
            *static_cast<std::string*>(part.address) = letters(static_cast<std::size_t>(number(4)));
            return;
        case ValueKind::record:
            if (shape.reconciling == nullptr) return record(part, path);
            return shape.reconciling(
                part.address, [&] { record(part, path); }, options_);
        default:
            if (shape.setBits(part.address, number(savedSize(shape.kind)))) return;
            return failAt(path, "holds a number that does not fit");
        }
    }

    void optional(const AnyValue& box, const FieldPath& path) {
        if (box.shape->append == nullptr) return failAt(path, "cannot be made by default");
        if (number(1) == 0) box.shape->clear(box.address);
        else value(box.shape->append(box), path);
    }

    void list(const AnyValue& items, const FieldPath& path) {
        const Shape& shape = *items.shape;
        const std::uint64_t count = number(4);
        std::size_t size = 0;
        const auto readItem = [&](const char* /*name*/, const AnyValue& item) {
            if (size < count) value(item, {&path, nullptr, size});
            ++size;
        };
        if (shape.append == nullptr) {
            shape.forEachPart(items, readItem);
        } else {
            // One at a time, so that a false count cannot ask for more memory than the bytes fill.
            for (shape.clear(items.address); size < count && result_;) {
                const AnyValue item = shape.append(items);
                if (item.address == nullptr) break;
                readItem(nullptr, item);
            }
        }
        if (size != count) failAt(path, "holds a list of another length");
    }

    /// A field that the save lacks keeps its value, which lets later versions add fields. Those of
    /// one name, such as two policies made from one template, are matched in order.
    void record(const AnyValue& whole, const FieldPath& path) {
        const std::size_t firstName = namesRead_.size();
        for (std::uint64_t left = number(4); left > 0 && result_; --left) {
            const std::string_view saved = text();
            auto namesakes = std::count(namesRead_.data() + firstName,
                                        namesRead_.data() + namesRead_.size(), saved);
            namesRead_.push_back(saved);
            whole.shape->forEachPart(whole, [&](const char* name, const AnyValue& member) {
                if (namesakes < 0 || saved != name || namesakes-- > 0) return;
                value(member, {&path, name});
                if (member.unit == Unit::policyIndex) renumbering_.apply(member);
            });
            if (namesakes >= 0) failAt(path, "has an unknown field '" + printable(saved) + "'");
        }
        namesRead_.resize(firstName);
    }

    void agent(const AnyValue& whole, const FieldPath& path) {
        const std::string_view saved = text();
        const std::string wanted = policyNames(whole);
        std::optional<Renumbering> places = Renumbering::between(saved, wanted);
        if (!places) {
            return failAt(path, "holds Agent<" + printable(saved) + ">, not Agent<" + wanted + ">");
        }
        std::swap(renumbering_, *places);
        record(whole, path);
        std::swap(renumbering_, *places);
        const auto isSaved = [&](std::size_t policy) { return places->includes(policy); };
        whole.shape->agent->complete(whole.address, today_.find(whole, path), isSaved, options_);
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
    LoadOptions options_;
    Counterparts today_;
    Renumbering renumbering_;                 // of the agent that is being read
    std::vector<std::string_view> namesRead_; // of each struct that is being read, outermost first
};

} // namespace wits::inline WITS_AXES::detail
