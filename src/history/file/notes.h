// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

#include <vector>

namespace toroid {

/// The keys of the metadata that a file stores besides its history.
enum class Note : std::uint8_t {
    /// In a fork, a description of what was changed.
    Change,
    /// In a fork, the highest job id among its future inputs.
    HighestJob,
    /// In an import, this is present if the machine was inferred from the jobs. Its value is the machine's size from an
    /// SWF header, or 0.
    InferredMachine,
    /// In an import, the time zone that was assumed for times without one.
    Zone,
    /// In a recording that begins with a past from slurmdbd, the Unix time at which that part ends.
    FetchedUntil,
    /// In a fork, the name of its experiment and what the user wrote about that.
    ExperimentName,
    ExperimentNotes,
    /// In a fork of a real history, how well an unchanged fork repeats that history, as JSON.
    Backtest,
};

Result<std::optional<std::string>> readNote(Database& database, Note note);
/// Passing std::nullopt deletes the note.
Result<> writeNote(Database& database, Note note, const std::optional<std::string>& text);

struct Bookmark {
    std::string name;
    Time time;

    bool operator==(const Bookmark&) const = default;
};

/// Returns the bookmarks in order of time.
Result<std::vector<Bookmark>> readBookmarks(Database& database);
/// Adds a bookmark, or moves the existing one with that name.
Result<> setBookmark(Database& database, const Bookmark& bookmark);
Result<> deleteBookmark(Database& database, const std::string& name);

} // namespace toroid
