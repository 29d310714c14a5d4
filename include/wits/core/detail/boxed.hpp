#pragma once

#include <wits/core/namespace.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail {

/// A value on the heap that is copied with its owner. Only the code that fills the box or looks
/// inside needs the definition of T, which keeps that out of the owner's header.
template <class T>
class Boxed {
public:
    Boxed() = default;

    explicit Boxed(T&& value)
        : value_(new T(std::move(value))), copy_([](const T* from) { return new T(*from); }),
          destroy_([](T* held) { delete held; }) {}

    Boxed(const Boxed& other)
        : value_(other.value_ != nullptr ? other.copy_(other.value_) : nullptr), copy_(other.copy_),
          destroy_(other.destroy_) {}

    Boxed(Boxed&& other) noexcept
        : value_(std::exchange(other.value_, nullptr)), copy_(other.copy_),
          destroy_(other.destroy_) {}

    Boxed& operator=(Boxed other) noexcept {
        std::swap(value_, other.value_);
        std::swap(copy_, other.copy_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }

    ~Boxed() {
        if (value_ != nullptr) destroy_(value_);
    }

    T* operator->() { return value_; }
    const T* operator->() const { return value_; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }

private:
    T* value_ = nullptr;
    T* (*copy_)(const T*) = nullptr;
    void (*destroy_)(T*) = nullptr;
};

} // namespace wits::inline WITS_AXES::detail
