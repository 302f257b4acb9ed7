// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <QStringList>

namespace toroid {

/// Splits a file into the lines that the editor shows. A final line break gives an empty last line.
QStringList editorLines(std::string_view bytes);

/// Joins edited lines into a file. Lines that are unchanged from `original` keep their exact bytes, including encoding
/// and line ending. Other lines are UTF-8, with the line ending of the original's first line.
std::string joinEditedLines(std::string_view original, const QStringList& lines);

/// Holds the configuration files that the user is editing.
class ConfigDraft {
public:
    struct File {
        std::string path;
        /// The text that the cluster is running with.
        std::string applied;
        /// The text on the disk when it was last read or saved.
        std::string saved;
        /// The text in the editor.
        std::string text;
    };

    /// Updates the draft to the files that the cluster now runs with. Edits that haven't been applied are kept.
    void follow(const std::vector<ConfigFile>& applied);
    void edit(int file, const QStringList& lines);
    /// Adds an empty file in the folder of slurm.conf, unless the draft has it already, and returns its index.
    Result<int> add(const std::string& name);
    void revert();
    void markSaved(const ConfigFile& file);

    [[nodiscard]] const std::vector<File>& files() const { return m_files; }
    [[nodiscard]] std::vector<ConfigFile> texts() const;
    /// Returns the path relative to the folder of slurm.conf, or only the file name if it is outside that folder.
    [[nodiscard]] QString nameOf(const std::string& path) const;
    [[nodiscard]] bool isApplied() const;
    [[nodiscard]] bool isSaved() const;

private:
    /// slurm.conf is first.
    std::vector<File> m_files;
};

} // namespace toroid
