#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/namespace.hpp>

#include <optional>
#include <string>
#include <utility>

namespace wits::inline WITS_AXES {

/// Why some data could not be used.
struct Error {
    std::string message{}; ///< names the cause, for a person to read
};

/// A value, or the Error that prevented it.
template <class T = void>
class [[nodiscard]] Result {
public:
    /// A success or a failure, so that a function can return either.
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    /// True after a success.
    explicit operator bool() const { return value_.has_value(); }

    /// The value, which only a success has.
    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }

    /// Its members.
    T* operator->() { return valueOf(*this); }
    const T* operator->() const { return valueOf(*this); }

    /// The message is empty after a success.
    const Error& error() const { return error_; }

private:
    static auto* valueOf(auto& self) {
        WITS_ASSERT(self.value_.has_value(), "wits: this Result holds an error; test it first");
        return &*self.value_;
    }

    std::optional<T> value_;
    Error error_;
};

/// Success, or the Error that prevented it.
template <>
class [[nodiscard]] Result<void> {
public:
    /// A success, or with an Error, a failure.
    Result() = default;
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    /// True after a success.
    explicit operator bool() const { return !failed_; }

    /// The message is empty after a success.
    const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace wits::inline WITS_AXES
