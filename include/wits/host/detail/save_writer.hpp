#pragma once

#include <wits/host/detail/save_format.hpp>

namespace wits::inline WITS_AXES::detail {

class SaveWriter {
public:
    static std::vector<std::byte> write(const AnyValue& value) {
        SaveWriter writer;
        writer.letters(saveMagic);
        writer.number(saveVersion, 4);
        const std::size_t sizeAt = writer.bytes_.size();
        writer.number(0, 4);
        writer.value(value);
        writer.overwrite(sizeAt, writer.bytes_.size() + saveChecksumSize, 4);
        writer.number(saveChecksum(writer.bytes_), saveChecksumSize);
        return std::move(writer.bytes_);
    }

private:
    void value(const AnyValue& whole) {
        const Shape& shape = *whole.shape;
        number(static_cast<std::uint64_t>(shape.kind), 1);
        if (shape.bits != nullptr) return number(shape.bits(whole.address), savedSize(shape.kind));
        if (shape.kind == ValueKind::string)
            return text(*static_cast<std::string*>(whole.address), 4);
        if (shape.kind == ValueKind::agent) text(policyNames(whole));

        const std::size_t countAt = bytes_.size();
        const std::size_t countSize = shape.kind == ValueKind::optional ? 1 : 4;
        std::size_t count = 0;
        number(0, countSize);
        shape.forEachPart(whole, [&](const char* name, const AnyValue& part) {
            if (name != nullptr) text(name);
            value(part);
            ++count;
        });
        overwrite(countAt, count, countSize);
    }

    void number(std::uint64_t bits, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            bytes_.push_back(static_cast<std::byte>(bits >> (8 * i)));
        }
    }

    void letters(std::string_view word) {
        for (const char letter : word) bytes_.push_back(static_cast<std::byte>(letter));
    }

    void text(std::string_view word, std::size_t countSize = 2) {
        number(word.size(), countSize);
        letters(word);
    }

    void overwrite(std::size_t at, std::uint64_t bits, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i)
            bytes_[at + i] = static_cast<std::byte>(bits >> (8 * i));
    }

    std::vector<std::byte> bytes_;
};

} // namespace wits::inline WITS_AXES::detail
