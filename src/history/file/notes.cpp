// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/notes.h"

#include "base/keywords.h"
#include "history/file/checksums.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr auto noteKeys = std::to_array<Keyword<Note>>({
    {Note::Change, "change"},
    {Note::HighestJob, "highest job"},
    {Note::InferredMachine, "inferred machine"},
    {Note::Zone, "zone"},
    {Note::FetchedUntil, "fetched until"},
    {Note::ExperimentName, "experiment name"},
    {Note::ExperimentNotes, "experiment notes"},
    {Note::Backtest, "backtest"},
});

} // namespace

Result<std::optional<std::string>> readNote(Database& database, Note note)
{
    auto row = TRY(tables::notes.select(database, {.selectList = "text", .filter = "key = ?"}));
    const bool found = TRY(row.with(keywordFor(noteKeys, note)).step());
    return found ? std::optional<std::string>(row.bytes(0)) : std::nullopt;
}

Result<> writeNote(Database& database, Note note, const std::optional<std::string>& text)
{
    return text ? database.run(tables::notes.replaceStatement(), keywordFor(noteKeys, note), *text)
                : database.run("DELETE FROM notes WHERE key = ?", keywordFor(noteKeys, note));
}

Result<std::vector<Bookmark>> readBookmarks(Database& database)
{
    auto rows =
        TRY(tables::bookmarks.select(database, {.selectList = "name, time", .orderAndLimit = "ORDER BY time, name"}));
    std::vector<Bookmark> bookmarks;
    while (TRY(rows.step()))
        bookmarks.push_back({std::string(rows.bytes(0)), rows.time(1)});
    return bookmarks;
}

Result<> setBookmark(Database& database, const Bookmark& bookmark)
{
    const auto& name = bookmark.name;
    if (trimmed(name).empty() || name.starts_with('+') || parseIsoTime(name))
        return fail("'{}' can't name a bookmark, as it is empty or could be taken for a time", excerpt(name));
    return database.run(tables::bookmarks.replaceStatement(), name, bookmark.time);
}

Result<> deleteBookmark(Database& database, const std::string& name)
{
    if (!TRY(database.integer("SELECT 1 FROM marks WHERE name = ?", name)))
        return fail("there is no bookmark '{}'", excerpt(name));
    return database.run("DELETE FROM marks WHERE name = ?", name);
}

} // namespace toroid
