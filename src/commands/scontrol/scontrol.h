// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/scontrol/settings.h"

namespace toroid {

/// Returns the keywords that may follow this word in an scontrol command.
Words scontrolWordsAfter(std::string_view word);

/// Runs `scontrol show`. The first argument says what to show.
Result<> scontrolShow(Invocation& invocation, Arguments arguments, bool oneLiner);
/// Runs `scontrol show layouts`. The first argument is `layouts` or `layout=NAME`.
Result<> showLayouts(Invocation& invocation, Arguments arguments);
Result<> showPowerCap(Invocation& invocation);
/// Prints what Slurm would write to BridgeAPILogFile. The lines are made from the history, because Toroid never writes
/// to a path that a configuration names.
Result<> showBridgeLog(Invocation& invocation);
/// Prints what DebugFlags=NodeFeatures would add to slurmctld's log. The lines are made from the history.
Result<> showFeatureLog(Invocation& invocation);

/// Runs `scontrol update`, `create` or `delete`. `words` are the arguments after the verb.
Result<> scontrolChange(Invocation& invocation, std::string_view verb, Arguments words);
Result<> updateJobs(Invocation& invocation, const std::string& names, Settings settings);
Result<> changeReservation(Invocation& invocation, const std::string& name, Settings settings, bool create);
/// Parses an update of a block, of hardware or of front ends. Returns nothing if the settings name none of these.
Result<std::optional<Command>> readBlueGeneUpdate(Settings& settings);
/// Fails if the layout is unknown, or is generated from the state, such as `topology`, and so can't be edited.
Result<const Layout*> findEditableLayout(const std::string& name, const ClusterState& state);
/// Parses the settings that follow `layouts=NAME`. The update has at least one assignment or key.
Result<LayoutUpdate> readLayoutUpdate(const std::string& name, Settings& settings, const ClusterState& state);
/// Parses an update of a layout or of the power cap. Returns nothing if the settings name neither.
Result<std::optional<Command>> readLayoutOrCapUpdate(Settings& settings, const ClusterState& state);

/// Runs `scontrol reboot` or `cancel_reboot`. `words` are the arguments after the verb.
Result<> scontrolReboot(Invocation& invocation, Arguments words, bool cancels);

} // namespace toroid
