// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/foreign_directives.h"

#include "base/count_ceiling.h"
#include "commands/core/options.h"
#include "slurmtext/key_value.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

/// An option of qsub or bsub.
struct ForeignOption {
    char letter = 0;
    std::string_view name;
    /// sbatch's option, which takes the value as it is. This is empty if the option is skipped, or needs more work.
    std::string_view sbatchName;
    bool hasValue = true;
};

constexpr auto qsubOptions = std::to_array<ForeignOption>({
    {'a', "start_time", "begin"},
    {'A', "account", "account"},
    {'c', "checkpoint"},
    {'C', "prefix"},
    {'d', "working_dir", "chdir"},
    {'e', "error", "error"},
    {'h', "hold", "hold", false},
    {'I', "interactive", "", false},
    {'j', "join"},
    {'J', "job_array", "array"},
    {'k', "keep"},
    {'l', "resource_list"},
    {'m', "mail_options"},
    {'M', "mail_user_list", "mail-user"},
    {'N', "job_name", "job-name"},
    {'o', "out", "output"},
    {'p', "priority", "nice"},
    {'q', "destination", "partition"},
    {'r', "rerunable"},
    {'S', "script_path"},
    {'t', "array", "array"},
    {'u', "running_user"},
    {'v', "variable_list", "export"},
    {'V', "all_env", "", false},
    {'w', "work_dir", "chdir"},
    {'W', "attributes"},
    {'z', "no_std", "", false},
});

constexpr auto bsubOptions = std::to_array<ForeignOption>({
    {'c', "cwd", "chdir"},
    {'e', "error_file", "error"},
    {'J', "job_name", "job-name"},
    {'m', "hostname"},
    {'M', "memory_limit"},
    {'n', "processors"},
    {'o', "output_file", "output"},
    {'q', "queue_name", "partition"},
    {'W', "time", "time"},
    {'x', "exclusive", "exclusive", false},
});

/// The items of qsub's `-l` whose value sbatch takes as it is.
constexpr auto pbsResources = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"cput", "time"},
    {"pcput", "time"},
    {"walltime", "time"},
    {"file", "tmp"},
    {"mem", "mem"},
    {"nice", "nice"},
    {"mppnodes", "nodelist"},
    {"proc", "constraint"},
    {"select", "nodes"},
    {"ncpus", "mincpus"},
    {"mpiprocs", "ntasks-per-node"},
});

void addSbatchOption(Words& sbatchWords, std::string_view name, const auto& value)
{
    sbatchWords.push_back(fmt::format("--{}={}", name, value));
}

/// Parses the words, and adds the options that need no more than another name to `sbatchWords`.
Result<Options> parseForeignOptions(const Words& words, std::span<const ForeignOption> table, Words& sbatchWords)
{
    std::vector<OptionSpec> specs;
    for (const auto& option : table)
        specs.push_back({option.name, option.letter, option.hasValue ? "VALUE" : ""});
    auto options = Options::parse(words, specs);
    // The parser's advice is about --help, which lists none of these.
    if (!options)
        return fail("{}", split(options.error().message(), ';').front());
    if (!options->operands().empty())
        return failBecause("Invalid argument", "{}", excerpt(options->operands().front()));
    for (const auto& option : table) {
        const auto value = option.sbatchName.empty() ? std::nullopt : options->value(option.name);
        if (value && option.hasValue)
            addSbatchOption(sbatchWords, option.sbatchName, *value);
        else if (value)
            sbatchWords.push_back(fmt::format("--{}", option.sbatchName));
    }
    return options;
}

/// Translates `nodes=2:ppn=4:gpus=1`, in which `+` joins groups and a name stands for a host.
Result<> translatePbsNodes(std::string_view text, Words& sbatchWords)
{
    std::int64_t nodes = 0;
    std::int64_t tasks = 0;
    Words hosts;
    for (const auto group : split(text, '+')) {
        int groupSize = 1;
        int tasksPerNode = 0;
        for (const auto part : split(group, ':')) {
            const auto [key, value, hasValue] = splitKeyValue(part);
            if (key == "ppn") {
                tasksPerNode = TRY(withErrorContext("ppn", parseCount(value, 1)));
            } else if (key == "gpus") {
                addSbatchOption(sbatchWords, "gpus-per-node", value);
            } else if (const auto count = parseCount(part)) {
                groupSize = *count;
                nodes += groupSize;
            } else if (!hasValue) {
                hosts.emplace_back(part);
            }
        }
        tasks = std::min(tasks + std::int64_t{groupSize} * tasksPerNode, countCeiling);
    }
    if (nodes > 0)
        addSbatchOption(sbatchWords, "nodes", nodes);
    if (tasks > 0)
        addSbatchOption(sbatchWords, "ntasks", tasks);
    if (!hosts.empty())
        addSbatchOption(sbatchWords, "nodelist", joined(hosts, ","));
    return {};
}

/// Splits a resource list into its items. Those of a `select` have colons between them, which a time has too.
std::map<std::string, std::string> pbsResourceItems(const Words& lists)
{
    std::map<std::string, std::string> items;
    for (const auto& item : listItems(joined(lists, ","))) {
        const bool hasChunk = item.starts_with("select=") || item.starts_with("ncpus=") || item.starts_with("mem=");
        for (const auto part : hasChunk ? split(item, ':') : std::vector<std::string_view>{item}) {
            const auto [key, value, hasValue] = splitKeyValue(part);
            // Slurm reads `mem` up to the next comma, and so refuses it unless it ends its `select`.
            items[std::string(key)] =
                key == "mem" && hasValue ? std::string_view(item).substr(value.data() - item.data()) : value;
        }
    }
    return items;
}

Result<> translatePbsResources(const Words& lists, Words& sbatchWords)
{
    auto items = pbsResourceItems(lists);
    for (const auto& [resource, option] : pbsResources) {
        if (const auto& value = items[std::string(resource)]; !value.empty())
            addSbatchOption(sbatchWords, option, value);
    }
    if (!items["nodes"].empty())
        TRY(translatePbsNodes(items["nodes"], sbatchWords));
    const int cpus = parseCount(items["ncpus"]).value_or(0);
    const int processes = parseCount(items["mpiprocs"]).value_or(0);
    if (processes > 0 && cpus > processes && cpus % processes == 0)
        addSbatchOption(sbatchWords, "cpus-per-task", cpus / processes);
    if (const int gpus = parseCount(items["naccelerators"]).value_or(abbreviates(items["accelerator"], "true") ? 1 : 0);
        gpus > 0)
        addSbatchOption(sbatchWords, "gres", fmt::format("gpu:{}", gpus));
    return {};
}

Result<std::string> mailEventsOfPbs(std::string_view letters)
{
    const std::map<char, std::string> events{{'a', "FAIL"}, {'b', "BEGIN"}, {'e', "END"}, {'n', "NONE"}};
    Words names;
    for (const char letter : letters) {
        if (const auto found = events.find(letter); found != events.end())
            names.push_back(found->second);
    }
    if (names.empty())
        return fail("-m takes the letters a, b, e and n, but got '{}'", excerpt(letters));
    return joined(names, ",");
}

} // namespace

Result<Words> translatePbsDirectives(const Words& words)
{
    Words sbatchWords;
    const auto options = TRY(parseForeignOptions(words, qsubOptions, sbatchWords));
    TRY(translatePbsResources(options.values("resource_list"), sbatchWords));
    for (const auto& letters : options.values("mail_options"))
        addSbatchOption(sbatchWords, "mail-type", TRY(mailEventsOfPbs(letters)));
    for (const auto& attribute : options.values("attributes")) {
        if (const auto [key, value, hasValue] = splitKeyValue(attribute); key == "depend")
            addSbatchOption(sbatchWords, "dependency", value);
    }
    return sbatchWords;
}

Result<Words> translateBsubDirectives(const Words& words)
{
    // This is bsub's only option with one dash and several letters.
    auto getoptWords = words;
    std::ranges::replace(getoptWords, std::string("-cwd"), std::string("--cwd"));
    Words sbatchWords;
    const auto options = TRY(parseForeignOptions(getoptWords, bsubOptions, sbatchWords));
    if (auto hosts = options.value("hostname")) {
        std::ranges::replace(*hosts, ' ', ',');
        addSbatchOption(sbatchWords, "nodelist", *hosts);
    }
    if (const auto limit = options.value("memory_limit"))
        addSbatchOption(sbatchWords, "mem-per-cpu", parseInteger(*limit) ? *limit + 'K' : *limit);
    // Of `-n MIN,MAX`, Slurm takes the larger.
    if (const auto counts = options.list("processors"); !counts.empty())
        addSbatchOption(sbatchWords, "ntasks", counts.back());
    return sbatchWords;
}

} // namespace toroid
