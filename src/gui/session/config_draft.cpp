// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/config_draft.h"

#include "gui/session/line_diff.h"
#include "gui/session/refusal.h"

#include <filesystem>

namespace toroid {
namespace {

namespace fs = std::filesystem;

struct RawLine {
    std::string_view text;
    std::string_view lineBreak;
};

std::vector<RawLine> rawLines(std::string_view bytes)
{
    std::vector<RawLine> lines;
    bytes = withoutByteOrderMark(bytes);
    for (auto end = bytes.find_first_of("\r\n"); end != std::string_view::npos; end = bytes.find_first_of("\r\n")) {
        const std::size_t length = bytes.substr(end).starts_with("\r\n") ? 2 : 1;
        lines.push_back({bytes.substr(0, end), bytes.substr(end, length)});
        bytes.remove_prefix(end + length);
    }
    lines.push_back({bytes, {}});
    return lines;
}

} // namespace

QStringList editorLines(std::string_view bytes)
{
    QStringList lines;
    for (const auto& line : rawLines(bytes)) {
        // The editor would break the line at a Unicode paragraph separator, but Slurm doesn't.
        lines.append(QString::fromUtf8(QByteArrayView(line.text))
                         .replace(QChar::ParagraphSeparator, QChar::ReplacementCharacter));
    }
    return lines;
}

std::string joinEditedLines(std::string_view original, const QStringList& lines)
{
    const auto originalLines = rawLines(original);
    const auto defaultLineBreak = originalLines.size() > 1 ? originalLines.front().lineBreak : "\n";
    const auto byteOrderMark = original.substr(0, original.size() - withoutByteOrderMark(original).size());
    std::string bytes(byteOrderMark);
    for (const auto& [change, before, after] : diffLines(editorLines(original), lines)) {
        if (change == DiffLine::Change::Removed)
            continue;
        const bool isUnchanged = change == DiffLine::Change::Kept;
        bytes += isUnchanged ? std::string(originalLines[before].text) : lines[after].toStdString();
        if (after + 1 < lines.size())
            bytes += isUnchanged && !originalLines[before].lineBreak.empty() ? originalLines[before].lineBreak
                                                                             : defaultLineBreak;
    }
    return bytes;
}

void ConfigDraft::follow(const std::vector<ConfigFile>& applied)
{
    auto previousFiles = std::exchange(m_files, {});
    for (const auto& [path, text] : applied) {
        if (std::ranges::count(m_files, path, &File::path) > 0)
            continue;
        const auto draftFile = std::ranges::find(previousFiles, path, &File::path);
        // A new applied text that the user didn't type was read from the disk, so it also counts as saved.
        if (draftFile == previousFiles.end() || (draftFile->text == draftFile->applied && draftFile->applied != text))
            m_files.push_back({path, text, text, text});
        else
            m_files.push_back({path, text, draftFile->saved, draftFile->text});
    }
    for (auto& file : previousFiles) {
        if (file.text != file.applied && std::ranges::count(m_files, file.path, &File::path) == 0)
            m_files.push_back(std::move(file));
    }
}

void ConfigDraft::edit(int file, const QStringList& lines)
{
    m_files[file].text = joinEditedLines(m_files[file].applied, lines);
}

Result<int> ConfigDraft::add(const std::string& name)
{
    constexpr std::string_view layoutFolder = "layouts.d/";
    const auto fileName = std::string_view(name).substr(name.starts_with(layoutFolder) ? layoutFolder.size() : 0);
    if (fileName.empty() || fileName.starts_with('.') || fileName.find('/') != std::string::npos)
        return Refusal::of(Refusal::tr("'%1' is no plain file name; give one such as gres.conf or layouts.d/power.conf")
                               .arg(QString::fromStdString(excerpt(name))));
    const auto path = (fs::path(m_files.front().path).parent_path() / name).string();
    const auto index = std::ranges::find(m_files, path, &File::path) - m_files.begin();
    if (index == std::ssize(m_files))
        m_files.push_back({path});
    return static_cast<int>(index);
}

void ConfigDraft::revert()
{
    for (auto& file : m_files)
        file.text = file.applied;
}

void ConfigDraft::markSaved(const ConfigFile& file)
{
    if (const auto draftFile = std::ranges::find(m_files, file.path, &File::path); draftFile != m_files.end())
        draftFile->saved = file.text;
}

std::vector<ConfigFile> ConfigDraft::texts() const
{
    std::vector<ConfigFile> texts;
    texts.reserve(m_files.size());
    for (const auto& file : m_files)
        texts.push_back({file.path, file.text});
    return texts;
}

QString ConfigDraft::nameOf(const std::string& path) const
{
    const auto normalPath = fs::path(path).lexically_normal();
    const auto relativePath =
        normalPath.lexically_relative(fs::path(m_files.front().path).lexically_normal().parent_path());
    const bool isInside = !relativePath.empty() && relativePath.is_relative() && *relativePath.begin() != "..";
    return QString::fromStdString((isInside ? relativePath : normalPath.filename()).string());
}

bool ConfigDraft::isApplied() const
{
    return std::ranges::all_of(m_files, [](const File& file) { return file.text == file.applied; });
}

bool ConfigDraft::isSaved() const
{
    return std::ranges::all_of(m_files, [](const File& file) { return file.text == file.saved; });
}

} // namespace toroid
