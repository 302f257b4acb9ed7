// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"

#include <map>

namespace toroid {

/// For a short remark, which is dropped if a reader that has stalled would make it wait.
void writeUnlessFull(int descriptor, std::string_view line);
/// It doesn't wait for a named pipe's writer.
Result<Descriptor> openInput(const std::string& path);

/// The files that a job's or a step's processes write to. One that is named twice is opened, and emptied, once.
class OutputFiles {
public:
    explicit OutputFiles(bool appends)
        : m_appends(appends)
    {
    }

    /// It stays open for as long as this lives.
    Result<int> open(const std::string& path);
    /// Names a file whose disk is full; empty if none's is.
    [[nodiscard]] std::string lackOfSpace() const;

private:
    bool m_appends;
    std::map<std::string, Descriptor> m_files;
};

} // namespace toroid
