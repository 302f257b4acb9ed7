// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "commands/launchers/poe.h"

#include <algorithm>

namespace toroid {
namespace {

using Variables = std::map<std::string, std::string>;

/// Returns the variable's value in lower case, or an empty string if it isn't set.
std::string lowerCaseValue(const Variables& variables, const std::string& name)
{
    const auto found = variables.find(name);
    return found != variables.end() ? lowered(found->second) : "";
}

Words networkOptionItems(const Variables& variables)
{
    constexpr auto itemPrefixByVariable = std::to_array<std::pair<const char*, const char*>>({
        {"MP_EUILIB", ""},
        {"MP_MSG_API", ""},
        {"MP_ADAPTER_USE", ""},
        {"MP_INSTANCES", "instances="},
        {"MP_DEVTYPE", "devtype="},
        {"MP_COLLECTIVE_GROUPS", "cau="},
        {"MP_IMM_SEND_BUFFERS", "immed="},
    });
    Words tokens;
    for (const auto& [name, prefix] : itemPrefixByVariable) {
        if (const auto value = lowerCaseValue(variables, name); !value.empty())
            tokens.push_back(prefix + value);
    }
    if (const auto device = lowerCaseValue(variables, "MP_EUIDEVICE"); !device.empty())
        tokens.push_back(device.starts_with("sn_") ? device : "devname=" + variables.at("MP_EUIDEVICE"));
    if (lowerCaseValue(variables, "MP_USE_BULK_XFER") == "yes")
        tokens.emplace_back("bulk_xfer");
    return tokens;
}

/// Reads a poe host file: the first word of each line, up to the number of tasks. `#` and `!` begin comments.
Result<Words> readHostFile(const std::string& path, std::optional<std::int64_t> tasks)
{
    const auto text = TRY(readFile(path));
    Words hosts;
    for (const auto untrimmed : splitLines(text)) {
        const auto line = trimmed(untrimmed);
        if (!line.empty() && !line.starts_with('#') && !line.starts_with('!') && std::ssize(hosts) != tasks)
            hosts.emplace_back(line.begin(), std::ranges::find_if(line, isBlank));
    }
    if (std::ssize(hosts) < tasks.value_or(1))
        return fail("it has {} hosts, and each task needs one", hosts.size());
    return hosts;
}

} // namespace

Result<Words> srunOptionsForPoe(const Variables& variables)
{
    constexpr auto srunOptionByVariable = std::to_array<std::pair<const char*, const char*>>({
        {"MP_NODES", "nodes"},
        {"MP_PROCS", "ntasks"},
        {"MP_TASKS_PER_NODE", "ntasks-per-node"},
    });
    Words words;
    for (const auto& [name, option] : srunOptionByVariable) {
        if (const auto value = lowerCaseValue(variables, name); !value.empty())
            words.push_back(fmt::format("--{}={}", option, TRY(withErrorContext(name, parseCount(value, 1)))));
    }
    if (const auto tokens = networkOptionItems(variables); !tokens.empty())
        words.push_back("--network=" + joined(tokens, ","));
    if (lowerCaseValue(variables, "MP_RETRY") == "0")
        words.emplace_back("--immediate");
    if (const auto cpuUse = lowerCaseValue(variables, "MP_CPU_USE"); cpuUse == "unique" || cpuUse == "multiple")
        words.emplace_back(cpuUse == "unique" ? "--exclusive" : "--oversubscribe");
    if (const auto affinity = lowerCaseValue(variables, "MP_TASK_AFFINITY"); affinity.find(':') != std::string::npos)
        words.push_back("--cpus-per-task=" + affinity.substr(affinity.find(':') + 1));
    if (const auto pool = lowerCaseValue(variables, "MP_RMPOOL"); !pool.empty() && pool != "slurm")
        words.push_back("--partition=" + variables.at("MP_RMPOOL"));
    if (const auto file = lowerCaseValue(variables, "MP_HOSTFILE"); !file.empty() && file != "null") {
        const auto tasks = parseInteger(lowerCaseValue(variables, "MP_PROCS"));
        const auto hosts = TRY(withErrorContext("MP_HOSTFILE", readHostFile(variables.at("MP_HOSTFILE"), tasks)));
        words.insert(words.end(), {"--distribution=arbitrary", "--nodelist=" + joined(hosts, ",")});
        if (!tasks)
            words.push_back(fmt::format("--ntasks={}", hosts.size()));
    }
    return words;
}

} // namespace toroid
