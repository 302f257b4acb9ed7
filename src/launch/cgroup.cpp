// SPDX-License-Identifier: GPL-3.0-only
#include "launch/cgroup.h"

#include "base/files.h"
#include "launch/cgroup_devices.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fcntl.h>
#include <set>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

namespace toroid {
namespace {

/// The cgroup v2 group that the server moves into, so that its parent can enable controllers for the jobs.
constexpr std::string_view serverLeaf = "/toroid-owner";
constexpr std::array controllers{"cpuacct", "cpuset", "devices", "memory"};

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

/// Returns the number after `name` in a file of `name number` lines.
std::int64_t readCounter(std::string_view text, std::string_view name)
{
    for (const auto line : splitLines(text)) {
        if (const auto words = split(line, ' '); words.front() == name)
            return parseInteger(words.back()).value_or(0);
    }
    return 0;
}

/// Returns the folder of this process's cgroup. An empty `controller` selects the cgroup v2 hierarchy.
std::string findCgroupFolder(std::string_view controller, std::string_view memberships, std::string_view mounts)
{
    std::optional<std::string_view> group;
    for (const auto line : splitLines(memberships)) {
        // Each line is ID:CONTROLLERS:PATH, and the path may have colons too.
        if (const auto parts = split(line, ':'); parts.size() >= 3 && listHas(parts[1], ',', controller))
            group = line.substr(parts[0].size() + parts[1].size() + 2);
    }
    if (!group)
        return {};
    for (const auto line : splitLines(mounts)) {
        // The fields are ID PARENT DEVICE ROOT MOUNT_POINT ... TYPE SOURCE OPTIONS.
        const auto fields = split(line, ' ');
        if (fields.size() < 10 || fields[fields.size() - 3] != (controller.empty() ? "cgroup2" : "cgroup"))
            continue;
        // In a container, only part of the hierarchy may be mounted.
        const auto root = fields[3] == "/" ? "" : fields[3];
        const bool isUnderRoot = *group == root || group->starts_with(std::string(root) + '/');
        if ((controller.empty() || listHas(fields.back(), ',', controller)) && isUnderRoot)
            return fmt::format("{}{}", fields[4], *group == "/" ? "" : group->substr(root.size()));
    }
    return {};
}

/// Writing 0 to cgroup.procs moves the writing process into that group.
void enableControllers(const std::string& parent)
{
    if (contentsOf(parent + "/cgroup.procs") == std::to_string(getpid())) {
        mkdir((parent + std::string(serverLeaf)).c_str(), S_IRWXU);
        std::ignore = writeTo(fmt::format("{}{}/cgroup.procs", parent, serverLeaf), "0");
    }
    if (!contentsOf(parent + "/cgroup.procs").empty())
        return;
    for (const auto* controller : {"+memory", "+cpuset"})
        std::ignore = writeTo(parent + "/cgroup.subtree_control", controller);
}

} // namespace

CgroupParents parseCgroups(std::string_view memberships, std::string_view mounts)
{
    CgroupParents parents;
    for (const auto* controller : controllers) {
        if (auto folder = findCgroupFolder(controller, memberships, mounts); !folder.empty())
            parents.folders[controller] = std::move(folder);
    }
    auto unified = parents.folders.empty() ? findCgroupFolder("", memberships, mounts) : "";
    if (unified.empty())
        return parents;
    unified.resize(unified.size() - (unified.ends_with(serverLeaf) ? serverLeaf.size() : 0));
    return {true, {{"cpuacct", unified}, {"cpuset", unified}, {"devices", unified}, {"memory", unified}}};
}

CgroupParents prepareCgroups()
{
    auto parents = parseCgroups(contentsOf("/proc/self/cgroup"), contentsOf("/proc/self/mountinfo"));
    std::erase_if(parents.folders, [](const auto& parent) { return access(parent.second.c_str(), W_OK) != 0; });
    if (!parents.isUnified || parents.folders.empty())
        return parents;
    const auto parent = parents.folders.begin()->second;
    enableControllers(parent);
    const auto enabled = contentsOf(parent + "/cgroup.subtree_control");
    // Cgroup v2 needs no controller to count CPU time or to filter devices.
    std::erase_if(parents.folders, [&](const auto& entry) {
        if (entry.first == "devices")
            return !canFilterDevices();
        return entry.first != "cpuacct" && !listHas(enabled, ' ', entry.first);
    });
    return parents;
}

Words unenforcedLimits(const Confinement& confinement, const CgroupParents& parents)
{
    Words limits;
    const auto addIfUnenforced = [&](bool isWanted, const char* controller, const char* limit) {
        if (isWanted && !parents.folders.contains(controller))
            limits.emplace_back(limit);
    };
    addIfUnenforced(confinement.cores, "cpuset", "cores");
    addIfUnenforced(confinement.memory, "memory", "memory");
    addIfUnenforced(confinement.swap, "memory", "swap");
    addIfUnenforced(confinement.devices, "devices", "devices");
    return limits;
}

JobCgroup::JobCgroup(const RunSpec& spec)
    : m_spec(spec)
{
    const auto& confinement = spec.execution.confinement;
    for (const auto& [controller, parent] : spec.cgroups.folders) {
        if (confinement.usesCgroups && (controller != "cpuset" || confinement.cores)
            && (controller != "devices" || confinement.devices))
            m_folders[controller] = fmt::format("{}/toroid-job-{}-{}", parent, spec.label, spec.token);
    }
}

Words JobCgroup::create(const std::vector<int>& cpus, const std::string& deviceFolder)
{
    const auto& confinement = m_spec.execution.confinement;
    std::erase_if(m_folders,
                  [](const auto& entry) { return mkdir(entry.second.c_str(), S_IRWXU) != 0 && errno != EEXIST; });
    Words unenforced;
    if (confinement.cores && !confineCores(cpus))
        unenforced.emplace_back("cores");
    confineMemory(unenforced);
    if (const auto otherGpus = confinement.devices ? devicesOfOtherGpus(deviceFolder) : std::vector<dev_t>();
        !otherGpus.empty()) {
        m_hidesOtherGpus = confineDevices(otherGpus);
        if (!m_hidesOtherGpus)
            unenforced.emplace_back("devices");
    }
    for (const auto& [controller, folder] : m_folders) {
        if (auto procsFile = Descriptor::open(folder + "/cgroup.procs", O_WRONLY))
            m_procsFiles.push_back(std::move(*procsFile));
    }
    return unenforced;
}

bool JobCgroup::confineCores(const std::vector<int>& cpus) const
{
    // In cgroup v1, no process can join a cpuset until it has memory nodes.
    return !cpus.empty() && writeControlFile("cpuset", "cpuset.cpus", fmt::format("{}", fmt::join(cpus, ",")))
           && (m_spec.cgroups.isUnified
               || writeControlFile("cpuset", "cpuset.mems", readControlFile("cpuset", "../cpuset.mems")));
}

void JobCgroup::confineMemory(Words& unenforced) const
{
    const auto& confinement = m_spec.execution.confinement;
    if (m_spec.memoryMb == 0 || (!confinement.memory && !confinement.swap))
        return;
    constexpr std::int64_t bytesInMb = 1 << 20;
    const auto percentOfJobMemory = [&](double percent) {
        return static_cast<std::int64_t>(static_cast<double>(m_spec.memoryMb) * percent / 100) * bytesInMb;
    };
    const auto swap = percentOfJobMemory(confinement.swapPercent);
    // If only swap is constrained, the job may use its swap allowance as RAM too.
    const auto ram = std::max(percentOfJobMemory(confinement.ramPercent), confinement.leastRamMb * bytesInMb)
                     + (confinement.memory ? 0 : swap);
    const auto extraSwap = confinement.memory ? swap : 0;
    const bool isUnified = m_spec.cgroups.isUnified;
    if (!writeControlFile("memory", isUnified ? "memory.max" : "memory.limit_in_bytes", std::to_string(ram)))
        unenforced.emplace_back("memory");
    // Version 2 limits swap alone, and version 1 the sum of RAM and swap.
    if (confinement.swap
        && !writeControlFile("memory", isUnified ? "memory.swap.max" : "memory.memsw.limit_in_bytes",
                             std::to_string(extraSwap + (isUnified ? 0 : ram))))
        unenforced.emplace_back("swap");
}

std::vector<int> JobCgroup::gpusOfJob() const
{
    std::vector<int> gpus;
    for (const auto& node : m_spec.nodes)
        gpus.insert(gpus.end(), node.gpus.begin(), node.gpus.end());
    std::ranges::sort(gpus);
    return gpus;
}

std::vector<dev_t> JobCgroup::devicesOfOtherGpus(const std::string& deviceFolder) const
{
    const auto& files = m_spec.execution.confinement.gpuFiles;
    const auto ownGpus = gpusOfJob();
    std::set<dev_t> ownDevices;
    std::set<dev_t> otherDevices;
    for (int gpu = 0; gpu < Confinement::maxGpus; ++gpu) {
        const bool isNamed = gpu < std::ssize(files) && !files[gpu].empty();
        const auto path = isNamed ? files[gpu] : fmt::format("{}/nvidia{}", deviceFolder, gpu);
        if (struct stat device{}; stat(path.c_str(), &device) == 0 && S_ISCHR(device.st_mode))
            (std::ranges::binary_search(ownGpus, gpu) ? ownDevices : otherDevices).insert(device.st_rdev);
    }
    // Virtual nodes may list the same file.
    std::vector<dev_t> devices;
    std::ranges::set_difference(otherDevices, ownDevices, std::back_inserter(devices));
    return devices;
}

void JobCgroup::renumberVisibleGpus(Environment& environment) const
{
    if (!m_hidesOtherGpus)
        return;
    const auto ownGpus = gpusOfJob();
    for (const auto* name : {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"}) {
        const auto variable = environment.find(name);
        if (variable == environment.end())
            continue;
        auto items = listItems(variable->second);
        for (auto& item : items) {
            if (const auto gpu = std::ranges::find(ownGpus, parseCount(item).value_or(-1)); gpu != ownGpus.end())
                item = std::to_string(gpu - ownGpus.begin());
        }
        variable->second = joined(items, ",");
    }
}

bool JobCgroup::confineDevices(const std::vector<dev_t>& otherGpus) const
{
    if (m_spec.cgroups.isUnified)
        return m_folders.contains("devices") && denyDevices(m_folders.at("devices"), otherGpus).has_value();
    bool succeeded = true;
    for (const dev_t device : otherGpus)
        succeeded &=
            writeControlFile("devices", "devices.deny", fmt::format("c {}:{} rwm", major(device), minor(device)));
    return succeeded;
}

void JobCgroup::join() const
{
    for (const auto& procsFile : m_procsFiles)
        std::ignore = write(procsFile.number(), "0", 1);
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
        const auto list = readControlFile(controller, "cgroup.procs");
        for (const auto line : splitLines(list))
            ids.insert(static_cast<pid_t>(parseInteger(line).value_or(0)));
    }
    ids.erase(0);
    return {ids.begin(), ids.end()};
}

bool JobCgroup::ranOutOfMemory() const
{
    return readCounter(readControlFile("memory", m_spec.cgroups.isUnified ? "memory.events" : "memory.oom_control"),
                       "oom_kill")
           > 0;
}

void JobCgroup::addUsageTo(Measurement& measurement) const
{
    const bool isUnified = m_spec.cgroups.isUnified;
    const auto times = readControlFile("cpuacct", isUnified ? "cpu.stat" : "cpuacct.stat");
    const auto milliseconds = [&](const std::string& name) {
        return isUnified ? readCounter(times, name + "_usec") / 1000
                         : readCounter(times, name) * 1000 / sysconf(_SC_CLK_TCK);
    };
    if (milliseconds("user") + milliseconds("system") > measurement.cpuMilliseconds()) {
        measurement.userMilliseconds = milliseconds("user");
        measurement.systemMilliseconds = milliseconds("system");
    }
    const auto peak = parseInteger(readControlFile("memory", isUnified ? "memory.peak" : "memory.max_usage_in_bytes"));
    measurement.peakBytes = std::max(measurement.peakBytes, peak.value_or(0));
}

std::string JobCgroup::readControlFile(const std::string& controller, std::string_view file) const
{
    const auto folder = m_folders.find(controller);
    return folder != m_folders.end() ? contentsOf(fmt::format("{}/{}", folder->second, file)) : "";
}

bool JobCgroup::writeControlFile(const std::string& controller, std::string_view file, std::string_view value) const
{
    const auto folder = m_folders.find(controller);
    return folder != m_folders.end() && writeTo(fmt::format("{}/{}", folder->second, file), value);
}

} // namespace toroid
