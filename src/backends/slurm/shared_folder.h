// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "base/text.h"

#include <chrono>

namespace toroid {

class SlurmLink;

/// How long a cluster may be out of reach before work that waits for it gives up.
constexpr std::chrono::minutes longestClusterOutage{15};

/// A new folder on a cluster's file system, which only its owner can enter. All access goes through the link, so this
/// computer needn't mount it.
///
/// A call is repeated while the connection is down. Each Progress only serves to cancel, and is always given 0.
class SharedFolder {
public:
    /// Is told why the cluster can't be reached, and then gets an empty text when it answers again.
    using OutageListener = std::function<void(const std::string&)>;

    /// Creates `parent` too, if need be. Over ssh, a relative path counts from the home folder.
    static Result<SharedFolder> createIn(const std::string& parent, SlurmLink& link, OutageListener onOutage);

    /// The absolute path on the cluster.
    [[nodiscard]] const std::string& path() const { return m_path; }
    /// The path for messages, with the host if there is one.
    [[nodiscard]] std::string address() const;

    /// Makes run() fail if the connection is down, instead of waiting.
    static Progress onlyOnce()
    {
        return {[](double /*fraction*/) { return false; }};
    }

    /// Runs sh code in the folder, and returns its output. The code must do no harm if it runs twice.
    Result<std::string> run(std::string_view script, const Words& arguments, const Progress& progress,
                            const std::string& input = {});
    /// Writes the file piece by piece, so nobody may read it before this returns.
    Result<> upload(const std::string& name, std::string_view bytes, const Progress& progress);
    Result<std::string> download(const std::string& name, const Progress& progress);
    /// Removes all but these entries, or without any the folder itself. It doesn't wait for a connection that is down.
    Result<> removeAllBut(const Words& keptNames);

private:
    SharedFolder(std::string path, SlurmLink& link, OutageListener onOutage)
        : m_path(std::move(path))
        , m_link(&link)
        , m_onOutage(std::move(onOutage))
    {
    }

    std::string m_path;
    SlurmLink* m_link;
    OutageListener m_onOutage;
};

/// Sleeps, unless the work is cancelled meanwhile. The Progress is always given 0.
Result<> sleepUnlessCancelled(std::chrono::milliseconds length, const Progress& progress);

} // namespace toroid
