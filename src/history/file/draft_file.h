// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

/// A .toroid file that is still being written. It has no name until publish(), so a killed process leaves nothing
/// behind.
class DraftFile {
public:
    enum class Existing : std::uint8_t { Keep, Replace };

    /// Creates a draft with all tables and an empty history.
    static Result<std::unique_ptr<DraftFile>> create(const std::string& path);

    DraftFile(std::string path, Descriptor file, Database database);

    /// The database must not be used after publish().
    Database& database() { return m_database; }
    /// Gives the file its name. Only the owner can access a new file. A file that replaces another gets that file's
    /// group and mode.
    Result<> publish(Existing existing = Existing::Keep);

private:
    std::string m_path;
    Descriptor m_file;
    Database m_database;
};

} // namespace toroid
