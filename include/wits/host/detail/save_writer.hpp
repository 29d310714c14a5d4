#pragma once

#include <wits/host/detail/save_format.hpp>

namespace wits::inline WITS_AXES::detail {

class SaveWriter {
public:
    template <class T>
    static std::vector<std::byte> write(T& value) {
        SaveWriter writer;
        writer.letters(saveMagic);
        writer.number(saveVersion, 4);
        const std::size_t sizeAt = writer.reserveCount();
        writer.value(value);
        writer.fillCount(sizeAt, writer.bytes_.size() + saveChecksumSize);
        writer.number(saveChecksum(writer.bytes_), saveChecksumSize);
        return std::move(writer.bytes_);
    }

private:
    template <class T>
    void value(T& part) {
        number(static_cast<std::uint64_t>(savedKindOf<T>()), 1);
        if constexpr (Number<T>) {
            number(bitsOf(part), savedSize<T>);
        } else if constexpr (isOptional<T>) {
            number(part.has_value(), 1);
            if (part) value(*part);
        } else if constexpr (List<T>) {
            number(std::size(part), 4);
            for (auto& item : part) value(item);
        } else {
            if constexpr (HasPolicies<T>) text(policyNames(part));
            record(part);
        }
    }

    void record(auto& whole) {
        const std::size_t countAt = reserveCount();
        std::size_t count = 0;
        forEachMember(whole, [&](const char* name, auto& member, Unit /*unit*/, Range /*range*/) {
            text(name);
            value(member);
            ++count;
        });
        fillCount(countAt, count);
    }

    void number(std::uint64_t bits, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            bytes_.push_back(static_cast<std::byte>(bits >> (8 * i)));
        }
    }

    void letters(std::string_view word) {
        for (const char letter : word) bytes_.push_back(static_cast<std::byte>(letter));
    }

    void text(std::string_view word) {
        number(word.size(), 2);
        letters(word);
    }

    std::size_t reserveCount() {
        number(0, 4);
        return bytes_.size() - 4;
    }

    void fillCount(std::size_t at, std::uint64_t count) {
        for (std::size_t i = 0; i < 4; ++i)
            bytes_[at + i] = static_cast<std::byte>(count >> (8 * i));
    }

    std::vector<std::byte> bytes_;
};

} // namespace wits::inline WITS_AXES::detail
