// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/emulated/emulated_backend.h"
#include "commands/shell.h"

#include <random>
#include <stdexcept>

namespace toroid::testing {

/// 2020-01-01T00:00:00 UTC.
constexpr Time newYear = fromUnixSeconds(1'577'836'800);

constexpr const char* dynamicLayout = "MloaderImage=/image\nLayoutMode=DYNAMIC\nIONodesPerMP=4\n";

/// Returns the value of a step that a test relies on but isn't about. A failure ends the test with its message.
template <class T>
T must(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().message());
    return detail::takeValue(result);
}

template <class T>
std::string errorOf(const Result<T>& result)
{
    return result ? "(no error)" : result.error().message();
}

/// A random number generator that gives the same numbers with every standard library.
class Random {
public:
    explicit Random(int seed)
        : m_engine(seed)
    {
    }

    int below(int count) { return static_cast<int>(m_engine() % count); }
    int between(int lowest, int highest) { return lowest + below(highest - lowest + 1); }
    bool oneIn(int count) { return below(count) == 0; }

private:
    std::mt19937 m_engine;
};

/// A temporary folder, which is removed with its contents on destruction.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const std::string& folder() const { return m_folder; }
    [[nodiscard]] std::string path(const std::string& name) const { return m_folder + "/" + name; }
    void write(const std::string& name, std::string_view bytes) const;
    /// Returns every file's name and a hash of its contents, to tell whether anything has changed.
    [[nodiscard]] std::string fingerprint() const;

private:
    std::string m_folder;
};

std::string bytesOf(const std::string& path);
void writeBytes(const std::string& path, std::string_view bytes);

/// Returns an environment variable, or an empty string if it isn't set.
std::string environment(const char* name);

/// Returns a slurm.conf with one partition, without limits, over these midplanes.
std::string torusConf(const std::string& midplanes);

/// Adds whole nodes and the order of submission, unless the text chooses other plugins.
std::string withSimplePlugins(std::string slurmConf);

/// Loads the text withSimplePlugins().
std::shared_ptr<const ClusterConfig> configOf(const std::string& slurmConf, Policy policy = Policy::Slurm,
                                              const std::string& blueGeneConf = dynamicLayout);

/// Runs a command line without committing. `admin` owns the cluster; anyone else is an ordinary user.
CommandResult runLine(Controller& cluster, std::string_view line, const std::string& user = "admin");

/// Runs a command line that must succeed, and returns its output.
std::string outputOf(Controller& cluster, std::string_view line);

/// Returns all stored events except ClockAdvanced.
std::vector<Event> journalOf(Database& database);

} // namespace toroid::testing
