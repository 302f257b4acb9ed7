// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <string_view>
#include <utility>

namespace toroid {

/// Owns an open file.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number)
        : m_number(number)
    {
    }
    Descriptor(Descriptor&& other) noexcept
        : m_number(std::exchange(other.m_number, -1))
    {
    }
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    /// Never inherited by a program that is started. The error names the path.
    static Result<Descriptor> open(const std::string& path, int flags, unsigned mode = 0600);

    [[nodiscard]] int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

private:
    int m_number = -1;
};

struct Pipe {
    Descriptor reading;
    Descriptor writing;

    static Result<Pipe> create();
};

/// The present errno in words, after `what` and a colon.
tl::unexpected<Error> systemFailure(std::string_view what);

Result<> writeAll(int descriptor, std::string_view bytes);
/// What has arrived; empty at the end.
std::string readSome(int descriptor);
/// Readers see the old bytes or the new, never a part.
Result<> replaceFile(const std::string& path, std::string_view bytes, unsigned mode = 0600);

} // namespace toroid
