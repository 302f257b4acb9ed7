// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/job_options.h"

#include "base/keywords.h"
#include "commands/core/resource_text.h"
#include "config/setting_values.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

constexpr auto commonSpecs = std::to_array<OptionSpec>({
    {"job-name", 'J', "NAME", "name of the job"},
    {"partition", 'p', "NAMES", "partition to run in, or the first free one of several"},
    {"account", 'A', "NAME", "account to charge"},
    {"qos", 'q', "NAME", "quality of service"},
    {"reservation", 0, "NAME", "reservation to run in"},
    {"comment", 0, "TEXT", "any remark"},
    {"time", 't', "LIMIT", "minutes, H:M:S or D-H:M:S"},
    {"time-min", 0, "LIMIT", "let backfill cut the limit down to this"},
    {"dependency", 'd', "LIST", "wait for other jobs, as in afterok:7:8 or singleton"},
    {"nice", 0, "[AMOUNT]", "lower the priority, by 100 unless given"},
    {"begin", 'b', "TIME", "start no earlier, as in now+1hour or 16:00"},
    {"hold", 'H', "", "wait until released"},
    {"nodes", 'N', "MIN[-MAX]", "nodes, or c-nodes on a BlueGene; 2k is 2048"},
    {"ntasks", 'n', "COUNT", "tasks in all"},
    {"ntasks-per-node", 0, "COUNT", "tasks on each node"},
    {"cpus-per-task", 'c', "COUNT", "CPUs for each task"},
    {"overcommit", 'O', "", "allow more tasks than CPUs"},
    {"exclusive", 0, "", "take whole nodes"},
    {"oversubscribe", 's', "", "share CPUs, where the partition allows it"},
    {"mincpus", 0, "COUNT", "the least CPUs on each node"},
    {"sockets-per-node", 0, "COUNT", "only nodes with this many sockets or more"},
    {"cores-per-socket", 0, "COUNT", "only nodes with this many cores a socket or more"},
    {"threads-per-core", 0, "COUNT", "threads to use of each core"},
    {"extra-node-info", 'B', "S[:C[:T]]", "those three at once; * for any"},
    {"hint", 0, "HINT", "nomultithread, compute_bound and memory_bound use one thread a core"},
    {"mem", 0, "SIZE", "memory on each node; 0 for all of it"},
    {"mem-per-cpu", 0, "SIZE", "memory for each CPU"},
    {"gres", 0, "LIST", "generic resources on each node, as in gpu:a100:2"},
    {"gpus", 'G', "[TYPE:]COUNT", "GPUs in all"},
    {"gpus-per-node", 0, "[TYPE:]COUNT", "GPUs on each node"},
    {"gpus-per-task", 0, "[TYPE:]COUNT", "GPUs for each task"},
    {"licenses", 'L', "LIST", "licences, as in matlab:2,fluent"},
    {"constraint", 'C', "FEATURES", "what the nodes must have, as in intel&[rack1|rack2]"},
    {"reboot", 0, "", "reboot the nodes first, even if they are in the right modes"},
    {"mem-bind", 0, "LIST", "sort or nosort: whether steps sort the free cache pages; the rest has no effect"},
    {"cpu-freq", 0, "[MIN-]MAX", "in kHz, or low, high; a power cap may slow the job down to MIN"},
    {"switches", 0, "COUNT[@TIME]", "the most leaf switches, and how long to wait for that"},
    {"nodelist", 'w', "HOSTS", "nodes that the job must get"},
    {"exclude", 'x', "HOSTS", "nodes that it must not get"},
    {"geometry", 'g', "AxXxYxZ", "shape of the block, in midplanes"},
    {"no-rotate", 'R', "", "keep the geometry's dimensions as given"},
    {"conn-type", 0, "TYPE", "TORUS, MESH, or one letter a dimension: TTMT"},
    {"mloader-image", 0, "PATH", "boot the block with this image of bluegene.conf"},
    {"blrts-image", 0, "PATH", "likewise, on a BlueGene/L"},
    {"linux-image", 0, "PATH", "likewise, on a BlueGene/L"},
    {"ramdisk-image", 0, "PATH", "likewise, on a BlueGene/L"},
    {"cnload-image", 0, "PATH", "likewise, on a BlueGene/P"},
    {"ioload-image", 0, "PATH", "likewise, on a BlueGene/P"},
    {"network", 0, "LIST", "what steps need of the switch, as in us,mpi,instances=2"},
    {"uid", 0, "USER", "submit as this user"},
    {"gid", 0, "GROUP", "submit in this group"},
    {"sim-runtime", 0, "DURATION", "how long the emulated job runs: 90, 10m, 2h"},
    {"chdir", 'D', "FOLDER", "working directory"},
    {"output", 'o', "PATTERN", "file for output; %j is the job's id, %x its name, %A and %a an array's id and index"},
    {"error", 'e', "PATTERN", "file for errors, if not the same"},
    {"input", 'i', "PATTERN", "file to read from"},
    {"open-mode", 0, "append|truncate", "what happens to files that exist"},
    {"export", 0, "NAMES", "the variables that it gets: ALL, NONE, names, or NAME=value"},
    {"quiet", 'Q', "", "print nothing"},
});

/// Scripts often have these, and a job's outcome hardly depends on them.
constexpr auto idleSpecs = std::to_array<OptionSpec>({
    {"acctg-freq", 0, "LIST", "no effect"},
    {"distribution", 'm', "METHOD", "no effect"},

    {"get-user-env", 0, "[MODE]", "no effect"},
    {"gpu-bind", 0, "TYPE", "no effect"},

    {"mail-type", 0, "EVENTS", "no effect"},
    {"mail-user", 0, "ADDRESS", "no effect"},

    {"profile", 0, "TYPES", "no effect"},
    {"propagate", 0, "[LIMITS]", "no effect"},
    {"signal", 0, "SIGNAL@TIME", "no effect"},
    {"verbose", 'v', "", "no effect"},
    {"wait-all-nodes", 0, "0|1", "no effect"},
    {"wckey", 0, "KEY", "no effect"},
});

constexpr auto batchSpecs = std::to_array<OptionSpec>({
    {"wrap", 0, "COMMAND", "submit this command instead of a script"},
    {"array", 'a', "INDEXES", "one task for each, as in 0-15:4,20; %2 runs two at a time"},
    {"kill-on-invalid-dep", 0, "yes|no", "cancel it if its dependency can never be met"},
    {"requeue", 0, "", "run again after a node failure (JobRequeue's default)"},
    {"no-requeue", 0, "", "never run again"},
    {"test-only", 0, "", "say when it would start, and submit nothing"},
    {"wait", 'W', "", "return when the job has ended, with its exit code"},
    {"parsable", 0, "", "print the job id alone"},
});

/// Whether each means one thread a core.
constexpr auto hints = std::to_array<Keyword<bool>>({
    {true, "nomultithread"},
    {true, "compute_bound"},
    {true, "memory_bound"},
    {false, "multithread"},
});

Result<int> parsePositive(std::string_view text)
{
    return parseCount(text, 1);
}

/// Sets `target` if the option was given.
Result<> read(const Options& options, std::string_view name, auto& target, const auto& parse)
{
    if (const auto text = options.value(name))
        target = TRY(within(fmt::format("Invalid --{} specification", name), parse(*text)));
    return {};
}

Result<> readSize(const Options& options, JobRequest& request)
{
    if (const auto text = options.value("nodes")) {
        const auto range = TRY(parseNodeRange(*text));
        request.minNodes = range.least;
        request.maxNodes = range.most;
    }
    TRY(read(options, "ntasks", request.tasks, parsePositive));
    TRY(read(options, "ntasks-per-node", request.tasksPerNode, parsePositive));
    TRY(read(options, "cpus-per-task", request.cpusPerTask, parsePositive));
    TRY(read(options, "mem", request.memoryPerNodeMb, parseMemoryMb));
    TRY(read(options, "mem-per-cpu", request.memoryPerCpuMb, parseMemoryMb));
    if (options.has("mem") && options.has("mem-per-cpu"))
        return fail("--mem and --mem-per-cpu are mutually exclusive");
    request.allMemory = options.has("mem") && request.memoryPerNodeMb == 0;
    request.overcommit = options.has("overcommit");
    request.exclusive = options.prevails("exclusive", "oversubscribe");
    request.oversubscribe = options.prevails("oversubscribe", "exclusive");

    if (const auto text = options.value("geometry"))
        request.geometry = TRY(parseGeometry(*text));
    request.rotate = !options.has("no-rotate");
    for (const std::string name : {"Mloader", "Blrts", "Linux", "RamDisk", "Cnload", "Ioload"}) {
        if (const auto path = options.value(lowered(name) + "-image"))
            request.images.push_back({name + "Image", *path});
    }
    return read(options, "conn-type", request.connections, parseConnections);
}

Result<> readNodeLayout(std::string_view text, JobRequest& request)
{
    const auto parts = split(text, ':');
    const std::array targets{&request.socketsPerNode, &request.coresPerSocket, &request.threadsPerCore};
    if (parts.size() > targets.size())
        return fail("'{}' is not SOCKETS[:CORES[:THREADS]]", excerpt(text));
    for (std::size_t i = 0; i < parts.size(); ++i)
        *targets[i] = parts[i] == "*" ? 0 : TRY(parsePositive(parts[i]));
    return {};
}

Result<> readSwitches(std::string_view text, JobRequest& request)
{
    const auto at = text.find('@');
    request.switches = TRY(parseCount(text.substr(0, at)));
    if (at == std::string_view::npos)
        return {};
    // Unlike a time limit, the wait keeps its seconds, and 0 is no wait.
    const std::string wait(text.substr(at + 1));
    const bool hasColon = wait.find(':') != std::string::npos;
    const bool hasDays = wait.find('-') != std::string::npos;
    const auto length = parseDuration(wait + (hasColon ? "" : hasDays ? ":0" : "m"));
    if (!length)
        return fail("'{}' is not minutes, M:S, H:M:S or D-H:M:S", excerpt(wait));
    request.switchWait = *length;
    return {};
}

Result<> readNodeNeeds(const Options& options, JobRequest& request)
{
    if (const auto text = options.value("hint"))
        request.threadsPerCore = TRY(within("Invalid --hint specification", parseKeyword(hints, *text))) ? 1 : 0;
    if (const auto text = options.value("extra-node-info"))
        TRY(within("Invalid --extra-node-info specification", readNodeLayout(*text, request)));
    TRY(read(options, "mincpus", request.minCpusPerNode, parsePositive));
    TRY(read(options, "sockets-per-node", request.socketsPerNode, parsePositive));
    TRY(read(options, "cores-per-socket", request.coresPerSocket, parsePositive));
    TRY(read(options, "threads-per-core", request.threadsPerCore, parsePositive));
    if (const auto text = options.value("switches"))
        TRY(within("Invalid --switches specification", readSwitches(*text, request)));
    return {};
}

Result<std::int64_t> parseKilohertz(std::string_view text)
{
    if (equalsIgnoringCase(text, "low") || equalsIgnoringCase(text, "high"))
        return equalsIgnoringCase(text, "low") ? 1 : std::numeric_limits<int>::max();
    if (!parsePositive(text))
        return fail("'{}' is not low, high, or a frequency in kHz", excerpt(text));
    return TRY(parsePositive(text));
}

/// A governor after a colon, or by itself, has no effect.
Result<> readFrequencies(std::string_view text, JobRequest& request)
{
    const Words governors{"conservative", "ondemand", "performance", "powersave", "schedutil", "userspace"};
    if (std::ranges::count(governors, lowered(text)) > 0)
        return {};
    const auto bounds = split(text.substr(0, text.find(':')), '-');
    request.leastKilohertz = TRY(parseKilohertz(bounds.front()));
    request.mostKilohertz = TRY(parseKilohertz(bounds.back()));
    if (bounds.size() > 2 || request.leastKilohertz > request.mostKilohertz)
        return fail("'{}' is not a frequency or a rising range of two", excerpt(text));
    return {};
}

Result<> readNodeSetup(const Options& options, JobRequest& request)
{
    request.reboot = options.has("reboot");
    for (const auto& item : options.list("mem-bind")) {
        if (item == "sort" || item == "nosort")
            request.sortsMemory = item == "sort";
    }
    const auto text = options.value("cpu-freq");
    return text ? within("Invalid --cpu-freq specification", readFrequencies(*text, request)) : Result<>();
}

Result<> readResources(const Options& options, JobRequest& request)
{
    using enum GresRequest::Per;
    request.gres = TRY(parseGres(options.value("gres").value_or("")));
    for (const auto& [name, per] : {std::pair("gpus", Job), {"gpus-per-node", Node}, {"gpus-per-task", Task}})
        std::ranges::move(TRY(parseGpus(options.value(name).value_or(""), per)), std::back_inserter(request.gres));
    request.licences =
        TRY(within("Invalid license specification", parseLicenceCounts(options.value("licenses").value_or(""))));
    return {};
}

} // namespace

std::span<const OptionSpec> jobOptions()
{
    static const auto specs = allocationOptionsWith(batchSpecs);
    return specs;
}

std::vector<OptionSpec> allocationOptionsWith(std::span<const OptionSpec> own)
{
    std::vector<OptionSpec> specs;
    for (const auto part : {std::span<const OptionSpec>(commonSpecs), own, std::span<const OptionSpec>(idleSpecs)})
        std::ranges::copy(part, std::back_inserter(specs));
    return specs;
}

Result<> checkNameAndComment(std::string_view name, std::string_view comment)
{
    constexpr std::size_t longest = 1024;
    if (std::max(name.size(), comment.size()) > longest)
        return fail("Pathname of a file, directory or other parameter too long: a job's {} may have {} bytes",
                    name.size() > longest ? "name" : "comment", longest);
    return {};
}

Result<int> parseNice(std::string_view text)
{
    constexpr int largest = 2'147'483'645;
    const auto nice = text.empty() ? 100 : parseInteger(text);
    if (!nice || *nice < -largest || *nice > largest)
        return fail("'{}' is not a whole number between -{} and {}", excerpt(text), largest, largest);
    return static_cast<int>(*nice);
}

Result<NodeRange> parseNodeRange(std::string_view text)
{
    const auto dash = text.find('-');
    const auto least = parseNodeCount(text.substr(0, dash));
    const auto most = dash == std::string_view::npos ? least : parseNodeCount(text.substr(dash + 1));
    if (!least || !most || *least < 1 || *most < *least)
        return fail("invalid node count '{}': give a count such as 4 or 2k, or a rising range such as 2-8",
                    excerpt(text));
    return NodeRange{*least, *most};
}

Result<> readJobOptions(const Options& options, Time now, JobRequest& request)
{
    constexpr auto texts = std::to_array<std::pair<std::string_view, std::string JobRequest::*>>({
        {"job-name", &JobRequest::name},
        {"partition", &JobRequest::partition},
        {"account", &JobRequest::account},
        {"comment", &JobRequest::comment},
        {"nodelist", &JobRequest::requiredNodes},
        {"exclude", &JobRequest::excludedNodes},
        {"uid", &JobRequest::user},
        {"gid", &JobRequest::group},
        {"qos", &JobRequest::qos},
        {"reservation", &JobRequest::reservation},
        {"constraint", &JobRequest::constraint},
        {"array", &JobRequest::array},
        {"dependency", &JobRequest::dependency},
        {"chdir", &JobRequest::workDirectory},
        {"output", &JobRequest::outputPattern},
        {"error", &JobRequest::errorPattern},
        {"input", &JobRequest::inputPattern},
        {"export", &JobRequest::exports},
        {"network", &JobRequest::network},
    });
    const auto folder = request.workDirectory;
    for (const auto& [name, member] : texts)
        request.*member = options.value(name).value_or(request.*member);
    if (options.has("chdir") && !request.workDirectory.starts_with('/') && !folder.empty())
        request.workDirectory = folder + '/' + request.workDirectory;
    TRY(checkNameAndComment(request.name, request.comment));
    request.account = lowered(request.account);
    request.qos = lowered(request.qos);
    request.hold = options.has("hold");
    request.appendsOutput = abbreviates(options.value("open-mode").value_or(""), "append");
    if (options.has("requeue") || options.has("no-requeue"))
        request.requeue = options.prevails("requeue", "no-requeue");
    if (options.has("array") && request.array.empty())
        return fail("Invalid job array specification: --array is empty");

    TRY(read(options, "time", request.timeLimit, parseTimeLimit));
    TRY(read(options, "sim-runtime", request.trueRunTime, parseDuration));
    TRY(read(options, "begin", request.begin, [&](std::string_view text) { return parseTime(text, now); }));
    TRY(read(options, "time-min", request.minTime, parseTimeLimit));
    TRY(read(options, "nice", request.nice, parseNice));
    TRY(read(options, "kill-on-invalid-dep", request.killOnInvalidDependency, parseYesNo));
    TRY(readNodeNeeds(options, request));
    TRY(readNodeSetup(options, request));
    TRY(readResources(options, request));
    return readSize(options, request);
}

} // namespace toroid
