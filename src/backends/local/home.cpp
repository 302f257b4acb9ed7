// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/home.h"

#include "hardware/hwloc/hwloc_reader.h"
#include "hardware/hwloc/node_line.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

namespace toroid {
namespace {

constexpr std::string_view homeFile = "home";

std::string identityOf(const std::string& path)
{
    struct statx file{};
    statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &file);
    return fmt::format("{} {} {}.{}", trimmed(readFile("/etc/machine-id").value_or("")), file.stx_ino,
                       file.stx_btime.tv_sec, file.stx_btime.tv_nsec);
}

constexpr std::string_view slurmConf = R"(# Made from what this computer has. After a change, run: scontrol reconfigure
ClusterName=local
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU={}
{}ProctrackType=proctrack/cgroup
TaskPlugin=task/affinity,task/cgroup
SchedulerParameters=bf_interval=10
MaxJobCount=100000

{}
PartitionName=main Nodes=ALL Default=YES
)";

constexpr std::string_view cgroupConf =
    "ConstrainCores=yes\nConstrainRAMSpace=yes\nConstrainSwapSpace=yes\nConstrainDevices=yes\n";

} // namespace

bool isOriginalFile(const Spool& spool, std::int64_t lastChunk)
{
    const auto home = spool.read<Environment>(homeFile).value_or(Environment());
    return variableIn(home, "file") == identityOf(spool.databasePath())
           && parseInteger(variableIn(home, "chunk")) <= lastChunk;
}

Result<> noteOriginalFile(const Spool& spool, std::int64_t lastChunk)
{
    return spool.write(homeFile,
                       Environment{{"file", identityOf(spool.databasePath())}, {"chunk", std::to_string(lastChunk)}});
}

Result<Descriptor> lockFile(const std::string& path)
{
    auto file = TRY(Descriptor::open(path, O_RDWR));
    // Far from the bytes that SQLite locks.
    struct flock byte{.l_type = F_WRLCK, .l_start = std::int64_t{1} << 50U, .l_len = 1};
    if (fcntl(file.number(), F_OFD_SETLK, &byte) != 0)
        return fail("{}: another process runs this cluster already, under another name", path);
    return file;
}

Result<std::string> describeThisComputer(const Spool& spool)
{
    const GuardedFolder folder(spool.file("conf"));
    TRY(folder.create());
    if (folder.has("slurm.conf"))
        return folder.path();
    const auto topology = TRY(readThisComputer());
    const auto counts = topology.counts();
    const auto memoryPerCpu = counts.memoryBytes / bytesPerMb / std::max(1, counts.threads);
    const auto* gresTypes = counts.hbmBytes > 0 ? "GresTypes=gpu,hbm\n" : counts.gpus > 0 ? "GresTypes=gpu\n" : "";
    TRY(replaceFile(folder.file("cgroup.conf"), cgroupConf));
    TRY(replaceFile(folder.file("slurm.conf"),
                    fmt::format(slurmConf, memoryPerCpu, gresTypes, nodeLineOf(topology, "localhost").text)));
    return folder.path();
}

Result<std::string> usualLocalFile()
{
    const auto environment = ownEnvironment();
    const auto data = variableIn(environment, "XDG_DATA_HOME");
    const auto folder = (data.empty() ? variableIn(environment, "HOME") + "/.local/share" : data) + "/toroid";
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
        return fail("cannot create {}: {}", folder, error.message());
    return folder + "/local.toroid";
}

} // namespace toroid
