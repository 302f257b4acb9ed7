// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <string_view>
#include <utility>

namespace toroid {

/// Owns a file descriptor, and closes it when destroyed.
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

    /// Opens the file with O_CLOEXEC, so child programs don't inherit it. The error names the path.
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

/// Makes the error `what: REASON` from the current errno.
tl::unexpected<Error> systemFailure(std::string_view what);

Result<> writeAll(int descriptor, std::string_view bytes);
/// Reads the bytes that are available. Returns an empty string at the end of the file.
std::string readSome(int descriptor);
/// Replaces a file atomically, so a reader sees either the old contents or the new.
Result<> replaceFile(const std::string& path, std::string_view bytes, unsigned mode = 0600);

} // namespace toroid
