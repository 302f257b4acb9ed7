// SPDX-License-Identifier: GPL-3.0-only
#include "commands/launchers/poe.h"

#include "base/shell_words.h"
#include "commands/launchers/multi_program.h"
#include "commands/launchers/shared_libraries.h"
#include "hardware/network/network_request.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <filesystem>

namespace toroid {
namespace {

namespace fs = std::filesystem;

/// The protocol that a library implies, and the prefix of the library's name.
constexpr auto protocolLibraries = std::to_array<Keyword<std::string_view>>({
    {"mpi", "libmpi"},
    {"lapi", "liblapi"},
    {"pami", "libpami"},
    {"upc", "libxlpgas"},
    {"shmem", "libshmem"},
});

/// poe takes each setting as a variable, such as MP_PROCS, and most also as a flag, such as `-procs`.
class PoeSettings {
public:
    explicit PoeSettings(LaunchCommand& launch)
        : m_launch(launch)
    {
    }

    void setVariable(std::string_view name, const auto& value)
    {
        m_launch.environment["MP_" + uppered(name)] = fmt::format("{}", value);
    }

    void setVariableAndFlag(std::string_view name, const auto& value)
    {
        setVariable(name, value);
        m_launch.command.push_back(fmt::format("-{}", name));
        m_launch.command.push_back(fmt::format("{}", value));
    }

    /// 0 means that the user gave no count.
    void setCountIfGiven(std::string_view name, int count)
    {
        if (count > 0)
            setVariableAndFlag(name, count);
    }

private:
    LaunchCommand& m_launch;
};

/// Finds the program as the step would, in its working directory or on the PATH.
fs::path programPath(const std::string& name, const StepPlan& plan)
{
    const auto folder = fs::path(plan.folder) / plan.options->value("chdir").value_or("");
    const char* searchPath = name.find('/') == std::string::npos ? secure_getenv("PATH") : nullptr;
    for (const auto directory : split(searchPath != nullptr ? searchPath : "", ':')) {
        if (std::error_code ignored; fs::is_regular_file(folder / directory / name, ignored))
            return folder / directory / name;
    }
    return folder / name;
}

/// Returns the command of each task for `--multi-prog`.
Result<std::vector<Words>> taskCommands(const StepPlan& plan)
{
    if (plan.step.tasks > maxHosts)
        return fail("--multi-prog is limited to {} tasks", maxHosts);
    return multiProgramCommands(plan.options->operands(), plan.step.tasks, plan.folder);
}

void translateNetwork(const NetworkRequest& network, PoeSettings& poe)
{
    using enum NetworkRequest::AdapterUse;
    poe.setVariableAndFlag("euilib", network.isUserSpace() ? "us" : "ip");
    if (!network.protocols.empty())
        poe.setVariableAndFlag("msg_api", joined(network.protocols, ","));
    poe.setVariableAndFlag("euidevice", network.singleAdapter ? "sn_single" : "sn_all");
    poe.setCountIfGiven("instances", network.instances > 1 ? network.instances : 0);
    if (network.deviceType == AdapterType::Ib || network.deviceType == AdapterType::Hfi)
        poe.setVariableAndFlag("devtype", keywordFor(adapterTypes, network.deviceType.value_or(AdapterType::Ib)));
    if (network.bulkTransfer)
        poe.setVariableAndFlag("use_bulk_xfer", "yes");
    poe.setCountIfGiven("collective_groups", network.caus);
    poe.setCountIfGiven("imm_send_buffers", network.immediateSlots);
    if (network.adapterUse != NotGiven)
        poe.setVariableAndFlag("adapter_use", network.adapterUse == Dedicated ? "dedicated" : "shared");
}

Result<> translateOptions(const Options& options, PoeSettings& poe)
{
    if (const auto count = options.value("ntasks-per-node"))
        poe.setVariableAndFlag("tasks_per_node", *count);
    if (options.has("label"))
        poe.setVariableAndFlag("labelio", "yes");
    if (options.has("unbuffered"))
        poe.setVariableAndFlag("stdoutmode", "unordered");
    if (options.has("immediate"))
        poe.setVariableAndFlag("retry", 0);
    if (options.has("exclusive") || options.has("oversubscribe"))
        poe.setVariableAndFlag("cpu_use",
                               options.isGivenAndNotOverridden("exclusive", "oversubscribe") ? "unique" : "multiple");
    if (const auto seconds = options.value("msg-timeout"))
        poe.setVariable("timeout",
                        TRY(withErrorContext("Invalid --msg-timeout specification", parseCount(*seconds, 1))));

    const auto binding = options.list("cpu-bind");
    const auto hasBindingType = [&](std::string_view typePrefix) {
        return std::ranges::any_of(binding, [&](const std::string& item) { return abbreviates(typePrefix, item); });
    };
    if ((!binding.empty() || options.has("cpus-per-task")) && !hasBindingType("no")) {
        poe.setVariable("task_affinity", fmt::format("{}:{}", hasBindingType("core") ? "core" : "cpu",
                                                     options.value("cpus-per-task").value_or("1")));
        poe.setVariable("bindproc", "yes");
    }
    return {};
}

/// Returns the host of each task for `--distribution=arbitrary`, and otherwise an empty list.
Result<Words> arbitraryHosts(const Options& options)
{
    if (!options.has("nodelist") || !equalsIgnoringCase(options.value("distribution").value_or(""), "arbitrary"))
        return Words();
    return expandHosts(options.value("nodelist").value_or(""));
}

} // namespace

Result<std::string> networkWithProtocols(const StepPlan& plan)
{
    if (!TRY(parseNetwork(plan.step.network)).protocols.empty() || plan.options->operands().empty())
        return plan.step.network;
    Words programs{plan.options->operands().front()};
    if (plan.options->has("multi-prog")) {
        programs.clear();
        for (const auto& command : TRY(taskCommands(plan))) {
            if (programs.empty() || programs.back() != command.front())
                programs.push_back(command.front());
        }
    }
    Words libraries;
    for (const auto& program : programs)
        std::ranges::move(readSharedLibraries(programPath(program, plan)), std::back_inserter(libraries));

    auto tokens = listItems(plan.step.network);
    for (const auto& protocolLibrary : protocolLibraries) {
        if (std::ranges::any_of(libraries,
                                [&](const std::string& name) { return name.starts_with(protocolLibrary.word); }))
            tokens.emplace_back(protocolLibrary.value);
    }
    return joined(tokens, ",");
}

Result<> refuseOptionsUnknownToPoe(const Options& options)
{
    for (const char* name : {"test-only", "no-allocate"}) {
        if (options.has(name))
            return fail("--{} is not supported with launch/poe", name);
    }
    return {};
}

Result<LaunchCommand> poeCommand(const StepPlan& plan, const Words& extraArguments)
{
    const auto& options = *plan.options;
    TRY(refuseOptionsUnknownToPoe(options));
    LaunchCommand launch{{"poe"}};
    PoeSettings poe(launch);
    if (options.has("multi-prog")) {
        for (const auto& command : TRY(taskCommands(plan)))
            launch.files["MP_CMDFILE"] += quotedLine(command) + '\n';
        poe.setVariable("newjob", "parallel");
    } else {
        std::ranges::copy(options.operands(), std::back_inserter(launch.command));
    }

    poe.setCountIfGiven("nodes", plan.step.computeNodes);
    poe.setCountIfGiven("procs", plan.step.tasks);
    TRY(translateOptions(options, poe));
    if (const auto network = TRY(networkWithProtocols(plan)); !network.empty())
        translateNetwork(TRY(parseNetwork(network)), poe);
    if (const auto hosts = TRY(arbitraryHosts(options)); hosts.empty()) {
        poe.setVariableAndFlag("rmpool", "SLURM");
    } else if (std::ssize(hosts) != plan.step.tasks) {
        return fail("--distribution=arbitrary needs a host for each of the {} tasks, and --nodelist has {}",
                    plan.step.tasks, hosts.size());
    } else {
        launch.files["MP_HOSTFILE"] = joined(hosts, "\n") + '\n';
        // MP_RESD says that the resource manager allocates the hosts, although a file lists them.
        poe.setVariable("resd", "yes");
    }
    std::ranges::copy(extraArguments, std::back_inserter(launch.command));
    return launch;
}

} // namespace toroid
