// SPDX-License-Identifier: GPL-3.0-only
#include "private_slurm.h"

#include "launch/process.h"
#include "shell_lines.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace toroid::testing {
namespace {

using namespace std::chrono_literals;

void setVariable(const std::string& name, const std::string& value)
{
    setenv(name.c_str(), value.c_str(), 1); // NOLINT(concurrency-mt-unsafe): no connection is open
}

void runScript(Words arguments)
{
    arguments.insert(arguments.begin(), environment("TOROID_SOURCE") + "/tests/support/private-slurm");
    if (const auto run = must(runProgram({arguments, ownEnvironment()}, 4min)); !run.status.isSuccess())
        throw std::runtime_error(run.errors);
}

} // namespace

PrivateSlurm::PrivateSlurm(const std::string& slurmConf, Accounting accounting)
    : m_pathBefore(environment("PATH"))
{
    for (const auto& [name, value] : ownEnvironment()) {
        if (std::ranges::any_of(Words{"SLURM_", "SBATCH_", "SQUEUE_", "SCANCEL_", "TOROID_DB"},
                                [name = name](const std::string& start) { return name.starts_with(start); }))
            unsetenv(name.c_str()); // NOLINT(concurrency-mt-unsafe): no connection is open
    }
    setVariable("SLURM_CONF", m_scratch.path("run/etc/slurm.conf"));
    m_scratch.write(
        "bin/ssh", fmt::format("#!/bin/sh\necho \"$@\" >>{0}/ssh.log\nexec /usr/bin/ssh -F {0}/run/ssh/config \"$@\"\n",
                               m_scratch.folder()));
    std::filesystem::permissions(m_scratch.path("bin/ssh"), std::filesystem::perms::owner_all);
    setVariable("PATH", fmt::format("{}:/usr/bin:/bin:{}", m_scratch.path("bin"), environment("TOROID_BIN")));

    m_scratch.write("conf/slurm.conf", slurmConf);
    try {
        runScript({"start", m_scratch.path("run"), m_scratch.path("conf"), std::to_string(getpid()),
                   accounting == Accounting::With ? "accounting" : ""});
    } catch (const std::exception&) {
        control("stop");
        throw;
    }
}

PrivateSlurm::~PrivateSlurm()
{
    try {
        control("stop");
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a failed cleanup must not abort the tests
    }
    setVariable("PATH", m_pathBefore);
}

void PrivateSlurm::control(const std::string& verb) const
{
    runScript({verb, m_scratch.path("run")});
}

std::string PrivateSlurm::shell(const std::string& line) const
{
    return shellOutput(line, ownEnvironment(), m_scratch.folder());
}

std::string PrivateSlurm::await(const std::string& line, const std::string& expected) const
{
    return awaitText([&] { return shell(line); }, expected);
}

std::string PrivateSlurm::submit(const std::string& options) const
{
    const auto answer = shell("sbatch --parsable --output=/dev/null " + options);
    if (!parseInteger(trimmed(answer)))
        throw std::runtime_error(answer);
    return std::string(trimmed(answer));
}

std::string PrivateSlurm::standIn(const std::string& command, const std::string& script) const
{
    const auto folder = command + " here";
    const auto name = fmt::format("{}/{}", folder, command);
    m_scratch.write(name, fmt::format("#!/bin/sh\ncd {}\n{}\n", m_scratch.folder(), script));
    std::filesystem::permissions(m_scratch.path(name), std::filesystem::perms::owner_all);
    for (const std::string other :
         {"sacct", "sacctmgr", "sbatch", "scancel", "scontrol", "sdiag", "sinfo", "squeue", "sshare"}) {
        std::error_code exists;
        std::filesystem::create_symlink("/usr/bin/" + other, m_scratch.path(fmt::format("{}/{}", folder, other)),
                                        exists);
    }
    return m_scratch.path(folder);
}

void PrivateSlurm::tidy() const
{
    std::ignore = await("scancel -Q -t PD; scancel -Q -t R; squeue -h", "");
    std::ignore =
        shell("for name in $(scontrol -o show reservation | sed -n 's/^ReservationName=\\([^ ]*\\).*/\\1/p'); do "
              "scontrol delete ReservationName=$name; done\n"
              "for name in $(sinfo -hN -t drain,down -o %N); do scontrol update NodeName=$name State=RESUME; done");
    std::ignore = await("sinfo -h -o %T", "idle\n");
}

} // namespace toroid::testing
