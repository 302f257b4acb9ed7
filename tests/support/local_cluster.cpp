// SPDX-License-Identifier: GPL-3.0-only
#include "local_cluster.h"

#include "commands/shell.h"
#include "launch/channel.h"
#include "launch/spool.h"
#include "shell_lines.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <sys/wait.h>
#include <thread>

namespace toroid::testing {

using namespace std::chrono_literals;

LocalCluster::LocalCluster(const std::string& slurmConf)
{
    if (!slurmConf.empty())
        m_scratch.write("slurm.conf", slurmConf);
    // Link the command names to toroidctl, so that no test can reach a real Slurm's commands.
    std::filesystem::create_directory(m_scratch.path("bin"));
    const auto program = must(toroidctlProgram());
    std::filesystem::create_symlink(program, m_scratch.path("bin/toroidctl"));
    for (const auto& known : programs())
        std::filesystem::create_symlink(program, m_scratch.path("bin/" + std::string(known.name)));
}

LocalCluster::~LocalCluster()
{
    try {
        if (m_server != 0)
            std::ignore = await("scancel -Q -t PD,R,S; ls cluster.toroid.run | grep '^run-'", "[1]");
        killServer();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a failed cleanup must not abort the tests
    }
}

Environment LocalCluster::environment() const
{
    auto variables = ownEnvironment();
    variables["PATH"] = m_scratch.path("bin:") + variables["PATH"];
    variables["TOROID_DB"] = file();
    variables.erase("TOROID_JOB");
    return variables;
}

void LocalCluster::start(const Words& options)
{
    Words command{"toroidctl"};
    if (std::filesystem::exists(m_scratch.path("slurm.conf")))
        command.insert(command.end(), {"--conf", m_scratch.folder()});
    command.emplace_back("serve");
    command.insert(command.end(), options.begin(), options.end());
    const auto log = must(Descriptor::open(m_scratch.path("server.log"), O_WRONLY | O_CREAT | O_APPEND));
    m_server = must(startProcess({command, environment(), m_scratch.folder(), {-1, log.number(), log.number()}}));
    while (!Channel::connect(Spool::of(file()).path())) {
        if (waitpid(m_server, nullptr, WNOHANG) != 0) {
            m_server = 0;
            throw std::runtime_error(bytesOf(m_scratch.path("server.log")));
        }
        std::this_thread::sleep_for(5ms);
    }
}

void LocalCluster::killServer()
{
    if (m_server == 0)
        return;
    kill(m_server, SIGKILL);
    waitFor(std::exchange(m_server, 0));
}

std::string LocalCluster::shell(const std::string& line) const
{
    return shellOutput(line, environment(), m_scratch.folder());
}

std::string LocalCluster::await(const std::string& line, const std::string& expected) const
{
    return awaitText([&] { return shell(line); }, expected);
}

std::string LocalCluster::outcomes(const std::string& fields) const
{
    const auto left = await("squeue -h; ls cluster.toroid.run | grep '^run-'", "[1]");
    return (left == "[1]" ? "" : left) + shell("sacct -X -n -P -o " + fields);
}

} // namespace toroid::testing
