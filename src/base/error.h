// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <string>

namespace toroid {

/// A place in a file that the user wrote.
struct Location {
    std::string file;
    /// 0 when the file as a whole is meant.
    int line = 0;

    /// `file:line`, or `file` without a line.
    [[nodiscard]] std::string text() const;
};

/// The kinds of failure that some caller handles specially. Code tests this, and never the wording of a message.
enum class ErrorCode : std::uint8_t {
    Other,
    FileNotFound,
    /// The process was created, but the program could not be executed. Error::detail has the system's reason.
    CannotExecute,
};

/// Why something was refused, in words meant for the user.
struct Error {
    /// What went wrong, in Slurm's wording where Slurm has one. Reports that count refusals group
    /// them by this text.
    std::string summary;
    /// The particulars, such as which value was wrong. May be empty.
    std::string detail;
    ErrorCode code = ErrorCode::Other;
    Location location;

    /// `file:line: summary: detail`, without the parts that are empty.
    [[nodiscard]] std::string message() const;
};

} // namespace toroid
