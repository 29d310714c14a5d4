#pragma once

#include <wits/math/scalar.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace wits::inline WITS_AXES::detail::obj {

/// UTF-16 or UTF-32 as one byte a character, or nothing if the text is neither. Only names and
/// comments may hold more than ASCII, and those are never read.
inline std::optional<std::string> narrowed(std::string_view text) {
    if (text.size() < 4) return std::nullopt;
    const bool bigEndian = text[0] == 0 || text.starts_with("\xFE\xFF");
    if (!bigEndian && text[1] != 0 && !text.starts_with("\xFF\xFE")) return std::nullopt;
    const std::size_t half = bigEndian ? 0 : 2;
    const std::size_t width = text[half] == 0 && text[half + 1] == 0 ? 4 : 2;

    std::string narrow;
    narrow.reserve(text.size() / width);
    for (std::size_t at = 0; at + width <= text.size(); at += width) {
        std::uint32_t code = 0;
        for (std::size_t i = 0; i < width; ++i) {
            const char byte = text[at + (bigEndian ? i : width - 1 - i)];
            code = code << 8U | static_cast<unsigned char>(byte);
        }
        if (code != 0xFEFF) narrow += code < 0x80 ? static_cast<char>(code) : '?';
    }
    return narrow;
}

/// Splits text into lines and words, leaving out comments.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text) {}

    bool atEnd() const { return rest_.empty(); }
    std::size_t line() const { return line_; }

    /// The next word of the statement, which a backslash carries over a line's end; else empty.
    std::string_view next() {
        skipBlanks();
        while (isContinuation(0)) {
            skipLine();
            skipBlanks();
        }
        std::size_t size = 0;
        while (!endsLine(size) && !isBlank(rest_[size]) && rest_[size] != '#' &&
               !isContinuation(size)) {
            ++size;
        }
        if (rest_.substr(size > 0 ? size - 1 : 0).starts_with(".#")) size += 2; // MSVC's 1.#QNAN
        const std::string_view word = rest_.substr(0, size);
        rest_.remove_prefix(word.size());
        return word;
    }

    /// Skips the rest of the statement. A backslash that ends a word or a comment is taken for the
    /// end of a Windows path, so only one that stands alone carries it over a line's end.
    void skipStatement() {
        while (!next().empty() && !isContinuation(0)) {
        }
        skipLine();
    }

private:
    void skipLine() {
        while (!endsLine(0)) rest_.remove_prefix(1);
        if (rest_.empty()) return;
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++line_;
    }

    /// Control characters count, since files get padded with zeros or end in a Ctrl-Z.
    static bool isBlank(char c) {
        return static_cast<unsigned char>(c) <= ' ' && c != '\n' && c != '\r';
    }

    bool endsLine(std::size_t at) const {
        return at >= rest_.size() || rest_[at] == '\n' || rest_[at] == '\r';
    }

    bool isContinuation(std::size_t at) const {
        if (endsLine(at) || rest_[at] != '\\') return false;
        for (++at; !endsLine(at); ++at) {
            if (!isBlank(rest_[at])) return false;
        }
        return true;
    }

    void skipBlanks() {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        while (!rest_.empty()) {
            if (isBlank(rest_[0])) rest_.remove_prefix(1);
            else if (rest_.starts_with(byteOrderMark)) rest_.remove_prefix(byteOrderMark.size());
            else break;
        }
    }

    std::string_view rest_;
    std::size_t line_ = 1;
};

inline bool startsWithDigit(std::string_view word) {
    return !word.empty() && word[0] >= '0' && word[0] <= '9';
}

/// Takes a sign, if any, off the front of `word`. True for a minus.
inline bool takeMinus(std::string_view& word) {
    const bool minus = word.starts_with('-');
    if (minus || word.starts_with('+')) word.remove_prefix(1);
    return minus;
}

/// A whole number, held at ±10^15 if it is larger.
inline std::optional<std::int64_t> integerIn(std::string_view word) {
    const bool minus = takeMinus(word);
    if (word.empty()) return std::nullopt;
    std::int64_t value = 0;
    for (; startsWithDigit(word); word.remove_prefix(1)) {
        value = lesser<std::int64_t>(value * 10 + (word[0] - '0'), 1'000'000'000'000'000);
    }
    if (!word.empty()) return std::nullopt;
    return minus ? -value : value;
}

struct Decimal {
    double value = 0.0;
    char mark = 0; ///< '.' or ',' or, in a whole number, zero
};

/// Exponents far beyond a float's are cut short, so the answer is always a finite double.
inline double timesPowerOfTen(std::uint64_t digits, std::int64_t exponent) {
    double power = 1.0;
    double base = 10.0;
    for (auto left = lesser<std::int64_t>(exponent < 0 ? -exponent : exponent, 100); left > 0;
         left /= 2) {
        if (left % 2 == 1) power *= base;
        base *= base;
    }
    return exponent < 0 ? static_cast<double>(digits) / power : static_cast<double>(digits) * power;
}

/// Written out because strtod obeys the locale, and libc++ 14 has no from_chars for floats.
inline std::optional<Decimal> decimalIn(std::string_view word) {
    const bool minus = takeMinus(word);
    std::uint64_t digits = 0;
    std::int64_t exponent = 0;
    bool hasDigit = false;
    char mark = 0;
    for (; !word.empty() && word[0] != 'e' && word[0] != 'E'; word.remove_prefix(1)) {
        if (startsWithDigit(word)) {
            const bool hasRoom = digits < 1'000'000'000'000'000'000U;
            if (hasRoom) digits = digits * 10 + static_cast<std::uint64_t>(word[0] - '0');
            exponent += static_cast<int>(!hasRoom) - static_cast<int>(mark != 0);
            hasDigit = true;
        } else if (mark == 0 && (word[0] == '.' || (word[0] == ',' && word.size() > 1))) {
            mark = word[0];
        } else {
            return std::nullopt;
        }
    }
    const std::optional<std::int64_t> written = word.empty() ? 0 : integerIn(word.substr(1));
    if (!hasDigit || !written) return std::nullopt;
    const double value = timesPowerOfTen(digits, exponent + *written);
    return Decimal{minus ? -value : value, mark};
}

/// A word from the file, made short and printable for a message.
inline std::string shown(std::string_view word) {
    constexpr std::size_t longest = 32;
    std::string text = "'";
    for (const char c : word.substr(0, longest)) text += c >= ' ' && c <= '~' ? c : '?';
    return text + (word.size() > longest ? "...'" : "'");
}

} // namespace wits::inline WITS_AXES::detail::obj
