// SPDX-License-Identifier: GPL-3.0-only
#include "commands/job_options.h"

#include "base/units.h"

namespace toroid {
namespace {

constexpr auto specs = std::to_array<OptionSpec>({
    {"job-name", 'J', "NAME", "name of the job"},
    {"partition", 'p', "NAME", "partition to run in"},
    {"account", 'A', "NAME", "account to charge"},
    {"comment", 0, "TEXT", "any remark"},
    {"time", 't', "LIMIT", "minutes, H:M:S or D-H:M:S"},
    {"begin", 'b', "TIME", "start no earlier, as in now+1hour or 16:00"},
    {"hold", 'H', "", "wait until released"},
    {"nodes", 'N', "MIN[-MAX]", "nodes, or c-nodes on a BlueGene; 2k is 2048"},
    {"ntasks", 'n', "COUNT", "tasks in all"},
    {"ntasks-per-node", 0, "COUNT", "tasks on each node"},
    {"cpus-per-task", 'c', "COUNT", "CPUs for each task"},
    {"overcommit", 'O', "", "allow more tasks than CPUs"},
    {"mem", 0, "SIZE", "memory on each node"},
    {"mem-per-cpu", 0, "SIZE", "memory for each CPU"},
    {"nodelist", 'w', "HOSTS", "nodes that the job must get"},
    {"exclude", 'x', "HOSTS", "nodes that it must not get"},
    {"geometry", 'g', "AxXxYxZ", "shape of the block, in midplanes"},
    {"no-rotate", 'R', "", "keep the geometry's dimensions as given"},
    {"conn-type", 0, "TYPE", "TORUS, MESH, or one letter a dimension: TTMT"},
    {"requeue", 0, "", "run again after a node failure (the default)"},
    {"no-requeue", 0, "", "never run again"},
    {"uid", 0, "USER", "submit as this user"},
    {"wrap", 0, "COMMAND", "submit this command instead of a script"},
    {"sim-runtime", 0, "DURATION", "how long the emulated job runs: 90, 10m, 2h"},
    {"chdir", 'D', "FOLDER", "working directory (recorded only)"},
    {"output", 'o', "PATTERN", "file for output (recorded only)"},
    {"error", 'e', "PATTERN", "file for errors (recorded only)"},
    {"parsable", 0, "", "print the job id alone"},
    {"quiet", 'Q', "", "print nothing"},
    {"exclusive", 0, "", "no effect: nodes are never shared"},
    {"export", 0, "NAMES", "no effect: nothing is executed"},
    {"gid", 0, "GROUP", "no effect"},
    {"mail-type", 0, "EVENTS", "no effect"},
    {"mail-user", 0, "ADDRESS", "no effect"},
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
    request.overcommit = options.has("overcommit");

    if (const auto text = options.value("geometry"))
        request.geometry = TRY(parseGeometry(*text));
    request.rotate = !options.has("no-rotate");
    return read(options, "conn-type", request.connections, parseConnections);
}

} // namespace

std::span<const OptionSpec> jobOptions()
{
    return specs;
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
        {"chdir", &JobRequest::workDirectory},
        {"output", &JobRequest::outputPattern},
        {"error", &JobRequest::errorPattern},
    });
    for (const auto& [name, member] : texts)
        request.*member = options.value(name).value_or(request.*member);
    request.account = lowered(request.account);
    request.hold = options.has("hold");
    request.requeue = !options.prevails("no-requeue", "requeue");

    TRY(read(options, "time", request.timeLimit, parseTimeLimit));
    TRY(read(options, "sim-runtime", request.trueRunTime, parseDuration));
    TRY(read(options, "begin", request.begin, [&](std::string_view text) { return parseTime(text, now); }));
    return readSize(options, request);
}

} // namespace toroid
