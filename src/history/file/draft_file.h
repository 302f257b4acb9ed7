// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/sqlite.h"

namespace toroid {

/// A .toroid file in the making. It has no name until publish(), so nothing is left behind even if the process is
/// killed.
class DraftFile {
public:
    enum class Existing : std::uint8_t { Keep, Replace };

    /// With all tables, and no history yet.
    static Result<std::unique_ptr<DraftFile>> create(const std::string& path);

    DraftFile(std::string path, Descriptor file, Database database);

    /// Not to be used after publish().
    Database& database() { return m_database; }
    /// A new file is for its owner alone. One that takes the place of another gets that one's group and mode.
    Result<> publish(Existing existing = Existing::Keep);

private:
    std::string m_path;
    Descriptor m_file;
    Database m_database;
};

} // namespace toroid
