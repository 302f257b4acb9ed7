// SPDX-License-Identifier: GPL-3.0-only
#include "launch/cgroup.h"

#include "base/descriptor.h"
#include "base/files.h"
#include "launch/cgroup_devices.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <ranges>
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
        constexpr std::size_t minFieldCount = 10;
        if (fields.size() < minFieldCount || fields[fields.size() - 3] != (controller.empty() ? "cgroup2" : "cgroup"))
            continue;
        // In a container, only part of the hierarchy may be mounted.
        const auto root = fields[3] == "/" ? "" : fields[3];
        const bool isUnderRoot = *group == root || group->starts_with(std::string(root) + '/');
        if ((controller.empty() || listHas(fields.back(), ',', controller)) && isUnderRoot)
            return fmt::format("{}{}", fields[4], *group == "/" ? "" : group->substr(root.size()));
    }
    return {};
}

bool createGroupFolder(const std::string& folder)
{
    return mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST;
}

/// Returns a group and all the groups below it, each after its parent.
Words groupAndDescendants(const std::string& top)
{
    Words folders{top};
    for (std::size_t next = 0; next < folders.size(); ++next) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folders[next], error), end; !error && entry != end;
             entry.increment(error)) {
            if (std::error_code ignored; entry->is_directory(ignored))
                folders.push_back(entry->path());
        }
    }
    return folders;
}

/// Enables cgroup v2 controllers for the children of `parent`, which must have no processes. If this process is the
/// only one there, it moves to serverLeaf first, by writing 0 to that group's cgroup.procs.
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
    return {.isUnified = true,
            .folders = {{"cpuacct", unified}, {"cpuset", unified}, {"devices", unified}, {"memory", unified}}};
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

Cgroup::Cgroup(const RunSpec& spec, std::string deviceFolder)
    : m_spec(spec)
    , m_deviceFolder(std::move(deviceFolder))
{
    const auto& confinement = spec.execution.confinement;
    for (const auto& [controller, parent] : spec.cgroups.folders) {
        if (confinement.usesCgroups && (controller != "cpuset" || confinement.cores)
            && (controller != "devices" || confinement.devices))
            m_folders[controller] = fmt::format("{}/toroid-job-{}-{}", parent, spec.label, spec.token);
    }
}

void Cgroup::create(const CgroupLimits& limits)
{
    std::erase_if(m_folders, [](const auto& entry) { return !createGroupFolder(entry.second); });
    // Before Linux 5.11, a group of version 1 counts its children's memory only on request.
    if (!m_spec.cgroups.isUnified)
        std::ignore = writeControlFile("memory", "memory.use_hierarchy", "1");
    confine(limits);
}

Result<Cgroup> Cgroup::createChild(std::string_view name, const CgroupLimits& limits) const
{
    Cgroup child(m_spec, m_deviceFolder);
    child.m_folders = m_folders;
    child.m_openableGpus = m_openableGpus;
    for (auto& [controller, folder] : child.m_folders) {
        if (m_spec.cgroups.isUnified && (controller == "memory" || controller == "cpuset"))
            std::ignore = writeControlFile(controller, "cgroup.subtree_control", '+' + controller);
        folder += fmt::format("/{}", name);
        if (!createGroupFolder(folder))
            return systemFailure("cannot create the cgroup " + folder);
    }
    child.confine(limits);
    return child;
}

void Cgroup::confine(const CgroupLimits& limits)
{
    const auto& confinement = m_spec.execution.confinement;
    if (confinement.cores && !confineCores(limits.cpus))
        m_unenforced.emplace_back("cores");
    confineMemory(limits.memoryMb);
    if (confinement.devices && (m_openableGpus.empty() || limits.gpus != m_openableGpus))
        confineGpus(limits.gpus);
    for (const auto& [controller, folder] : m_folders) {
        if (auto procsFile = folder + "/cgroup.procs"; !contains(m_procsFiles, procsFile))
            m_procsFiles.push_back(std::move(procsFile));
    }
}

bool Cgroup::confineCores(const std::vector<int>& cpus) const
{
    // In cgroup v1, no process can join a cpuset until it has memory nodes.
    return !cpus.empty() && writeControlFile("cpuset", "cpuset.cpus", fmt::format("{}", fmt::join(cpus, ",")))
           && (m_spec.cgroups.isUnified
               || writeControlFile("cpuset", "cpuset.mems", readControlFile("cpuset", "../cpuset.mems")));
}

void Cgroup::confineMemory(std::int64_t memoryMb)
{
    const auto& confinement = m_spec.execution.confinement;
    if (memoryMb == 0 || (!confinement.memory && !confinement.swap))
        return;
    constexpr std::int64_t bytesInMb = 1 << 20;
    const auto percentOfMemory = [&](double percent) {
        return static_cast<std::int64_t>(static_cast<double>(memoryMb) * percent / 100) * bytesInMb;
    };
    const auto swap = percentOfMemory(confinement.swapPercent);
    // If only swap is constrained, the job may use its swap allowance as RAM too.
    const auto ram = std::max(percentOfMemory(confinement.ramPercent), confinement.leastRamMb * bytesInMb)
                     + (confinement.memory ? 0 : swap);
    const auto extraSwap = confinement.memory ? swap : 0;
    const bool isUnified = m_spec.cgroups.isUnified;
    if (!writeControlFile("memory", isUnified ? "memory.max" : "memory.limit_in_bytes", std::to_string(ram)))
        m_unenforced.emplace_back("memory");
    // The soft limit: when the computer is short of memory, what exceeds the allocation is reclaimed first. Version 2's
    // memory.high would instead stall the processes, and so make an AllowedRAMSpace above 100 useless.
    if (confinement.memory)
        std::ignore = writeControlFile("memory", isUnified ? "memory.low" : "memory.soft_limit_in_bytes",
                                       std::to_string(std::min(ram, memoryMb * bytesInMb)));
    // Version 2 limits swap alone, and version 1 the sum of RAM and swap.
    if (confinement.swap
        && !writeControlFile("memory", isUnified ? "memory.swap.max" : "memory.memsw.limit_in_bytes",
                             std::to_string(extraSwap + (isUnified ? 0 : ram))))
        m_unenforced.emplace_back("swap");
}

void Cgroup::confineGpus(const std::vector<int>& gpus)
{
    const auto otherGpus = devicesOfOtherGpus(gpus);
    if (otherGpus.empty())
        return;
    if (confineDevices(otherGpus))
        m_openableGpus = gpus;
    else
        m_unenforced.emplace_back("devices");
}

std::vector<dev_t> Cgroup::devicesOfOtherGpus(const std::vector<int>& ownGpus) const
{
    const auto& files = m_spec.execution.confinement.gpuFiles;
    std::set<dev_t> ownDevices;
    std::set<dev_t> otherDevices;
    for (int gpu = 0; gpu < Confinement::maxGpus; ++gpu) {
        const bool hasConfiguredFile = gpu < std::ssize(files) && !files[gpu].empty();
        const auto path = hasConfiguredFile ? files[gpu] : fmt::format("{}/nvidia{}", m_deviceFolder, gpu);
        if (struct stat device{}; stat(path.c_str(), &device) == 0 && S_ISCHR(device.st_mode))
            (std::ranges::binary_search(ownGpus, gpu) ? ownDevices : otherDevices).insert(device.st_rdev);
    }
    // Virtual nodes may list the same device file for different GPUs, so never deny a file that one of `ownGpus` has.
    std::vector<dev_t> devices;
    std::ranges::set_difference(otherDevices, ownDevices, std::back_inserter(devices));
    return devices;
}

bool Cgroup::confineDevices(const std::vector<dev_t>& otherGpus) const
{
    if (m_spec.cgroups.isUnified)
        return m_folders.contains("devices") && denyDevices(m_folders.at("devices"), otherGpus).has_value();
    bool succeeded = true;
    for (const dev_t device : otherGpus)
        succeeded &=
            writeControlFile("devices", "devices.deny", fmt::format("c {}:{} rwm", major(device), minor(device)));
    return succeeded;
}

void Cgroup::join() const
{
    for (const auto& path : m_procsFiles) {
        const Descriptor procsFile(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        std::ignore = write(procsFile.number(), "0", 1); // 0 stands for the writing process.
    }
}

void Cgroup::remove() const
{
    for (const auto& [controller, top] : m_folders) {
        const auto folders = groupAndDescendants(top);
        for (const auto& folder : std::views::reverse(folders))
            rmdir(folder.c_str());
    }
}

std::vector<pid_t> Cgroup::processes() const
{
    std::set<pid_t> ids;
    for (const auto& [controller, top] : m_folders) {
        for (const auto& folder : groupAndDescendants(top)) {
            const auto list = contentsOf(folder + "/cgroup.procs");
            for (const auto line : splitLines(list))
                ids.insert(static_cast<pid_t>(parseInteger(line).value_or(0)));
        }
    }
    ids.erase(0);
    return {ids.begin(), ids.end()};
}

/// Cgroup v1 counts an out-of-memory kill only in the group of the killed process, so all child groups are read.
bool Cgroup::ranOutOfMemory() const
{
    const auto top = m_folders.find("memory");
    const auto* file = m_spec.cgroups.isUnified ? "/memory.events" : "/memory.oom_control";
    return top != m_folders.end()
           && std::ranges::any_of(groupAndDescendants(top->second), [&](const std::string& folder) {
                  return readCounter(contentsOf(folder + file), "oom_kill") > 0;
              });
}

void Cgroup::addUsageTo(Measurement& measurement) const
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

std::string Cgroup::readControlFile(const std::string& controller, std::string_view file) const
{
    const auto folder = m_folders.find(controller);
    return folder != m_folders.end() ? contentsOf(fmt::format("{}/{}", folder->second, file)) : "";
}

bool Cgroup::writeControlFile(const std::string& controller, std::string_view file, std::string_view value) const
{
    const auto folder = m_folders.find(controller);
    return folder != m_folders.end() && writeTo(fmt::format("{}/{}", folder->second, file), value);
}

} // namespace toroid
