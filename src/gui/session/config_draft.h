// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <QStringList>

namespace toroid {

/// A file's lines as an editor shows them. A file that ends with a line break has an empty last line.
QStringList editorLines(std::string_view bytes);

/// The file that `lines` make. Those that are as in `original` keep their very bytes, whatever their encoding and line
/// end; the others are UTF-8 and end as the original's first line does.
std::string withLines(std::string_view original, const QStringList& lines);

/// A configuration's files while they are edited.
class ConfigDraft {
public:
    struct File {
        std::string path;
        /// What the cluster runs with.
        std::string applied;
        /// What the disk had when last we knew.
        std::string saved;
        std::string text;
    };

    /// Takes up what the cluster now runs with. Edits that it doesn't have are kept.
    void follow(const std::vector<ConfigFile>& applied);
    void edit(int file, const QStringList& lines);
    /// Beside slurm.conf. Returns its place.
    Result<int> add(const std::string& name);
    void revert();
    void markSaved(const ConfigFile& file);

    [[nodiscard]] const std::vector<File>& files() const { return m_files; }
    [[nodiscard]] std::vector<ConfigFile> texts() const;
    /// Its path from the folder of slurm.conf, or for a file outside that folder its bare name.
    [[nodiscard]] QString nameOf(const std::string& path) const;
    [[nodiscard]] bool isApplied() const;
    [[nodiscard]] bool isSaved() const;

private:
    std::vector<File> m_files;
};

} // namespace toroid
