// SPDX-License-Identifier: GPL-3.0-only
#include "launch/cgroup.h"

#include "base/files.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fcntl.h>
#include <set>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

namespace toroid {
namespace {

constexpr std::string_view ownLeaf = "/toroid-owner";
constexpr std::array controllers{"cpuacct", "cpuset", "devices", "memory"};
constexpr int mostGpus = 64;

std::string contentsOf(const std::string& path)
{
    return std::string(trimmed(readFile(path).value_or("")));
}

bool writeTo(const std::string& path, std::string_view value)
{
    const auto file = Descriptor::open(path, O_WRONLY);
    return file && writeAll(file->number(), value);
}

bool listHas(std::string_view list, char separator, std::string_view item)
{
    return std::ranges::count(split(list, separator), item) > 0;
}

/// The number after `name` in a file of `name number` lines.
std::int64_t entryIn(std::string_view text, std::string_view name)
{
    for (const auto line : splitLines(text)) {
        if (const auto words = split(line, ' '); words.front() == name)
            return parseInteger(words.back()).value_or(0);
    }
    return 0;
}

/// The folder of this process's group. An empty `controller` is version 2's hierarchy.
std::string folderOf(std::string_view controller, std::string_view memberships, std::string_view mounts)
{
    std::optional<std::string_view> group;
    for (const auto line : splitLines(memberships)) {
        if (const auto parts = split(line, ':'); parts.size() >= 3 && listHas(parts[1], ',', controller))
            group = line.substr(parts[0].size() + parts[1].size() + 2);
    }
    if (!group)
        return {};
    for (const auto line : splitLines(mounts)) {
        const auto fields = split(line, ' ');
        if (fields.size() < 10 || fields[fields.size() - 3] != (controller.empty() ? "cgroup2" : "cgroup"))
            continue;
        // In a container, only a part of the hierarchy may be mounted.
        const auto root = fields[3] == "/" ? "" : fields[3];
        if ((controller.empty() || listHas(fields.back(), ',', controller)) && group->starts_with(root))
            return fmt::format("{}{}", fields[4], *group == "/" ? "" : group->substr(root.size()));
    }
    return {};
}

void handControllersDown(const std::string& home)
{
    if (contentsOf(home + "/cgroup.procs") == std::to_string(getpid())) {
        mkdir((home + std::string(ownLeaf)).c_str(), S_IRWXU);
        std::ignore = writeTo(fmt::format("{}{}/cgroup.procs", home, ownLeaf), "0");
    }
    if (!contentsOf(home + "/cgroup.procs").empty())
        return;
    for (const auto* controller : {"+memory", "+cpuset"})
        std::ignore = writeTo(home + "/cgroup.subtree_control", controller);
}

} // namespace

CgroupHomes cgroupsNamedIn(std::string_view memberships, std::string_view mounts)
{
    CgroupHomes homes;
    for (const auto* controller : controllers) {
        if (auto folder = folderOf(controller, memberships, mounts); !folder.empty())
            homes.folders[controller] = std::move(folder);
    }
    auto unified = homes.folders.empty() ? folderOf("", memberships, mounts) : "";
    if (unified.empty())
        return homes;
    unified.resize(unified.size() - (unified.ends_with(ownLeaf) ? ownLeaf.size() : 0));
    return {true, {{"cpuacct", unified}, {"cpuset", unified}, {"memory", unified}}};
}

CgroupHomes prepareCgroups()
{
    auto homes = cgroupsNamedIn(contentsOf("/proc/self/cgroup"), contentsOf("/proc/self/mountinfo"));
    std::erase_if(homes.folders, [](const auto& home) { return access(home.second.c_str(), W_OK) != 0; });
    if (!homes.isUnified || homes.folders.empty())
        return homes;
    const auto home = homes.folders.begin()->second;
    handControllersDown(home);
    const auto handed = contentsOf(home + "/cgroup.subtree_control");
    // Every group counts CPU time.
    std::erase_if(homes.folders,
                  [&](const auto& entry) { return entry.first != "cpuacct" && !listHas(handed, ' ', entry.first); });
    return homes;
}

Words unenforcedLimits(const Confinement& confinement, const CgroupHomes& homes)
{
    Words limits;
    const auto check = [&](bool isWanted, const char* controller, const char* limit) {
        if (isWanted && !homes.folders.contains(controller))
            limits.emplace_back(limit);
    };
    check(confinement.cores, "cpuset", "cores");
    check(confinement.memory, "memory", "memory");
    check(confinement.swap, "memory", "swap");
    check(confinement.devices, "devices", "devices");
    return limits;
}

JobCgroup::JobCgroup(const RunOrder& order)
    : m_order(order)
{
    const auto& confinement = order.execution.confinement;
    for (const auto& [controller, home] : order.cgroups.folders) {
        if (confinement.usesCgroups && (controller != "cpuset" || confinement.cores)
            && (controller != "devices" || confinement.devices))
            m_folders[controller] = fmt::format("{}/toroid-job-{}-{}", home, order.label, order.token);
    }
}

Words JobCgroup::create(const std::vector<int>& cpus)
{
    const auto& confinement = m_order.execution.confinement;
    std::erase_if(m_folders,
                  [](const auto& entry) { return mkdir(entry.second.c_str(), S_IRWXU) != 0 && errno != EEXIST; });
    Words unenforced;
    if (confinement.cores && !confineCores(cpus))
        unenforced.emplace_back("cores");
    confineMemory(unenforced);
    if (confinement.devices && !confineDevices())
        unenforced.emplace_back("devices");
    for (const auto& [controller, folder] : m_folders) {
        if (auto entrance = Descriptor::open(folder + "/cgroup.procs", O_WRONLY))
            m_entrances.push_back(std::move(*entrance));
    }
    return unenforced;
}

bool JobCgroup::confineCores(const std::vector<int>& cpus) const
{
    // Version 1 admits no process to a group without memory nodes.
    return !cpus.empty() && set("cpuset", "cpuset.cpus", fmt::format("{}", fmt::join(cpus, ",")))
           && (m_order.cgroups.isUnified || set("cpuset", "cpuset.mems", textOf("cpuset", "../cpuset.mems")));
}

void JobCgroup::confineMemory(Words& unenforced) const
{
    const auto& confinement = m_order.execution.confinement;
    if (m_order.memoryMb == 0 || (!confinement.memory && !confinement.swap))
        return;
    const auto bytesOf = [&](double percent) {
        return static_cast<std::int64_t>(static_cast<double>(m_order.memoryMb) * percent / 100) << 20U;
    };
    const auto swap = bytesOf(confinement.swapPercent);
    // With only swap constrained, memory may take up its allowance too.
    const auto ram =
        std::max(bytesOf(confinement.ramPercent), confinement.leastRamMb << 20U) + (confinement.memory ? 0 : swap);
    const auto moreInSwap = confinement.memory ? swap : 0;
    const bool isUnified = m_order.cgroups.isUnified;
    if (!set("memory", isUnified ? "memory.max" : "memory.limit_in_bytes", std::to_string(ram)))
        unenforced.emplace_back("memory");
    if (confinement.swap
        && !set("memory", isUnified ? "memory.swap.max" : "memory.memsw.limit_in_bytes",
                std::to_string(moreInSwap + (isUnified ? 0 : ram))))
        unenforced.emplace_back("swap");
}

bool JobCgroup::confineDevices() const
{
    bool isDone = true;
    for (int gpu = 0; gpu < mostGpus; ++gpu) {
        struct stat device{};
        const bool isOwn = std::ranges::any_of(
            m_order.nodes, [&](const NodeSlots& node) { return std::ranges::count(node.gpus, gpu) > 0; });
        if (!isOwn && stat(fmt::format("/dev/nvidia{}", gpu).c_str(), &device) == 0)
            isDone &= set("devices", "devices.deny",
                          fmt::format("c {}:{} rwm", major(device.st_rdev), minor(device.st_rdev)));
    }
    return isDone;
}

void JobCgroup::join() const
{
    for (const auto& entrance : m_entrances)
        std::ignore = write(entrance.number(), "0", 1);
}

void JobCgroup::remove() const
{
    for (const auto& [controller, folder] : m_folders)
        rmdir(folder.c_str());
}

std::vector<pid_t> JobCgroup::processes() const
{
    std::set<pid_t> ids;
    for (const auto& [controller, folder] : m_folders) {
        const auto list = textOf(controller, "cgroup.procs");
        for (const auto line : splitLines(list))
            ids.insert(static_cast<pid_t>(parseInteger(line).value_or(0)));
    }
    ids.erase(0);
    return {ids.begin(), ids.end()};
}

bool JobCgroup::ranOutOfMemory() const
{
    return entryIn(textOf("memory", m_order.cgroups.isUnified ? "memory.events" : "memory.oom_control"), "oom_kill")
           > 0;
}

void JobCgroup::complete(Measurement& measurement) const
{
    const bool isUnified = m_order.cgroups.isUnified;
    const auto times = textOf("cpuacct", isUnified ? "cpu.stat" : "cpuacct.stat");
    const auto milliseconds = [&](const std::string& name) {
        return isUnified ? entryIn(times, name + "_usec") / 1000 : entryIn(times, name) * 1000 / sysconf(_SC_CLK_TCK);
    };
    if (milliseconds("user") + milliseconds("system") > measurement.cpuMilliseconds()) {
        measurement.userMilliseconds = milliseconds("user");
        measurement.systemMilliseconds = milliseconds("system");
    }
    const auto peak = parseInteger(textOf("memory", isUnified ? "memory.peak" : "memory.max_usage_in_bytes"));
    measurement.peakBytes = std::max(measurement.peakBytes, peak.value_or(0));
}

std::string JobCgroup::textOf(const std::string& controller, std::string_view file) const
{
    const auto folder = m_folders.find(controller);
    return folder != m_folders.end() ? contentsOf(fmt::format("{}/{}", folder->second, file)) : "";
}

bool JobCgroup::set(const std::string& controller, std::string_view file, std::string_view value) const
{
    const auto folder = m_folders.find(controller);
    return folder != m_folders.end() && writeTo(fmt::format("{}/{}", folder->second, file), value);
}

} // namespace toroid
