// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"

#include <map>

namespace toroid {

/// Writes a short message, or drops it if the write would block because the reader has stalled.
void writeUnlessFull(int descriptor, std::string_view line);
/// Opens a file for reading. It doesn't wait for a named pipe to have a writer.
Result<Descriptor> openInput(const std::string& path);

/// The output files of a job or step. A path that is named twice is opened and truncated only once.
class OutputFiles {
public:
    explicit OutputFiles(bool appends)
        : m_appends(appends)
    {
    }

    /// Returns a descriptor that stays open for the life of this object.
    Result<int> open(const std::string& path);
    /// Returns an error message if a file's disk is full, and otherwise an empty string.
    [[nodiscard]] std::string diskFullError() const;

private:
    bool m_appends;
    std::map<std::string, Descriptor> m_files;
};

} // namespace toroid
