// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

#include <vector>

namespace toroid {

/// What a file says about itself, beside its history.
enum class Note : std::uint8_t {
    /// Of a fork: what was changed, in words.
    Change,
    /// Of a fork: the highest id that a job on its agenda has.
    HighestJob,
    /// Of an import: present if its machine was inferred. It has the size that a trace's header gave, or 0.
    InferredMachine,
    /// Of an import: the zone of times that named none.
    Zone,

};

Result<std::optional<std::string>> readNote(Database& database, Note note);
/// Nothing removes the note.
Result<> writeNote(Database& database, Note note, const std::optional<std::string>& text);

struct Bookmark {
    std::string name;
    Time time;

    bool operator==(const Bookmark&) const = default;
};

/// In order of time.
Result<std::vector<Bookmark>> readBookmarks(Database& database);
/// Moves a bookmark of that name if there is one.
Result<> setBookmark(Database& database, const Bookmark& bookmark);
Result<> deleteBookmark(Database& database, const std::string& name);

} // namespace toroid
