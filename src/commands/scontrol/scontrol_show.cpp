// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/report.h"
#include "commands/scontrol/scontrol.h"
#include "commands/scontrol/scontrol_records.h"
#include "slurmtext/host_list.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

// In this file, the number after a keyword is the length of its shortest abbreviation.

/// A kind of object that `scontrol show` lists as records.
struct ObjectKind {
    std::string_view plural;
    /// The key that also selects this kind, as in `show JobId=7`.
    std::string_view key;
    Result<Records> (*describe)(const std::string&, const ClusterState&);
    std::string_view messageIfNone;
    /// Whether an empty line follows each record.
    bool hasBlankLineAfter = true;
};

constexpr auto shownObjectKinds = std::to_array<ObjectKind>({
    {"jobs", "JobId", describeJobs, "No jobs in the system"},
    {"nodes", "NodeName", describeNodes, "No nodes in the system"},
    {"partitions", "PartitionName", describePartitions, "No partitions in the system"},
    {"reservations", "ReservationName", describeReservations, "No reservations in the system"},
    {"steps", "StepId", describeSteps, "No job steps in the system"},
    {"topology", "SwitchName", describeTopology, "No topology information available", false},
    {"licenses", "LicenseName", describeLicences, "No licenses configured in Slurm.", false},
    {"frontends", "FrontendName", describeFrontEnds, "No front end nodes in the system"},
    {"blocks", "BlockName", describeBlocks, "No blocks in the system"},
    {"faults", "Faults", describeFaults, "No faults in the system", false},
    {"network", "Network", describeNetwork, "No adapters in the system", false},
});

void showConfig(Invocation& invocation)
{
    invocation.printLine("Configuration data as of " + formatTime(invocation.state().now));
    for (const auto& [key, value] : describeConfig(invocation.state()))
        invocation.printLine(fmt::format("{:23} = {}", key, value));
}

Result<> showHosts(Invocation& invocation, std::string_view typedKind, const std::string& list)
{
    if (list.empty())
        return fail("host list is empty");
    auto names = TRY(expandHosts(list));
    if (abbreviates(typedKind, "hostnames")) {
        for (const auto& name : names)
            invocation.printLine(name);
        return {};
    }
    if (equalsIgnoringCase(typedKind, "hostlistsorted"))
        std::ranges::sort(names, hostPrecedes);
    const int torusCoordinateDigits = invocation.state().config->nodes.coordinateDigits();
    invocation.printLine(torusCoordinateDigits > 0 ? foldHostBoxes(names, torusCoordinateDigits) : foldHosts(names));
    return {};
}

} // namespace

Result<> scontrolShow(Invocation& invocation, Arguments arguments, bool oneLiner)
{
    if (!arguments.empty() && abbreviates(splitKeyValue(arguments.front()).key, "layouts", 2))
        return showLayouts(invocation, arguments);
    if (arguments.empty() || arguments.size() > 2)
        return fail("too {} arguments for keyword:show", arguments.empty() ? "few" : "many");
    const auto firstArgument = splitKeyValue(arguments.front());
    const auto typedKind = firstArgument.key;
    const auto name = firstArgument.hasEquals ? std::string(firstArgument.value) : joined(arguments.subspan(1), "");

    if (abbreviates(typedKind, "hostnames", 5) || abbreviates(typedKind, "hostlistsorted", 5))
        return showHosts(invocation, typedKind, name);
    if (abbreviates(typedKind, "bridgelog", 2))
        return showBridgeLog(invocation);
    if (abbreviates(typedKind, "featurelog", 2))
        return showFeatureLog(invocation);
    if (abbreviates(typedKind, "powercapping", 2))
        return showPowerCap(invocation);
    if (abbreviates(typedKind, "config")) {
        showConfig(invocation);
        return {};
    }
    const auto* kind = std::ranges::find_if(shownObjectKinds, [&](const ObjectKind& candidate) {
        return abbreviates(typedKind, candidate.plural) || abbreviates(typedKind, candidate.key);
    });
    if (kind == shownObjectKinds.end())
        return fail("invalid entity:{} for keyword:show; choose one of {}", excerpt(typedKind),
                    joined(scontrolWordsAfter("show"), ", "));

    const auto records = TRY(kind->describe(name, invocation.state()));
    for (const auto& record : records)
        invocation.printLine(oneLiner ? joined(record, " ")
                                      : joined(record, "\n   ") + (kind->hasBlankLineAfter ? "\n" : ""));
    if (records.empty())
        invocation.printLine(kind->messageIfNone);
    return {};
}

} // namespace toroid
