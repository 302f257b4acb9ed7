// SPDX-License-Identifier: GPL-3.0-only
#include "launch/records.h"

#include <nlohmann/json.hpp>

namespace nlohmann {

template <>
struct adl_serializer<toroid::Seconds> {
    // NOLINTBEGIN(readability-identifier-naming): the library's names
    static void to_json(json& value, toroid::Seconds duration) { value = duration.count(); }
    static void from_json(const json& value, toroid::Seconds& duration)
    {
        duration = toroid::Seconds(value.get<std::int64_t>());
    }
    // NOLINTEND(readability-identifier-naming)
};

} // namespace nlohmann

namespace toroid {

// The members' names are the stored keys.
#define TOROID_RECORD NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
// NOLINTBEGIN: the library's macro writes these
TOROID_RECORD(Confinement, usesCgroups, bindsTasks, cores, memory, swap, devices, ramPercent, swapPercent, leastRamMb,
              gpuFiles)
TOROID_RECORD(ExecutionConfig, killWait, prolog, epilog, confinement)
TOROID_RECORD(Measurement, userMilliseconds, systemMilliseconds, peakBytes, signal, failure)
TOROID_RECORD(CgroupParents, isUnified, folders)
TOROID_RECORD(NodeSlots, node, cpus, gpus)
TOROID_RECORD(RunSpec, number, job, label, token, kind, expectsClient, arguments, folder, environment, jobVariables,
              inputPath, outputPath, errorPath, appends, nodes, memoryMb, execution, cgroups, warningSignal,
              warningTime, warnsBatchShell)
TOROID_RECORD(SignalRequest, signal, scope, step)
TOROID_RECORD(DesiredRunState, allowedSeconds, timeLimitSeconds, isSuspended, isEnded, awaitsStep, endedSteps,
              signalsToSend)
TOROID_RECORD(Outcome, state, exitCode, unixEnd, measurement)
TOROID_RECORD(RunProgress, measurement, residentBytes, processes, unenforced)
TOROID_RECORD(StepCredential, run, step, nodes, tasksPerNode, tasks, windows)
TOROID_RECORD(SlotRequest, choices, count)
TOROID_RECORD(StepNodeRequest, node, cpus, gpus)
TOROID_RECORD(StepSlots, nodes, openableGpus)
TOROID_RECORD(TaskSpec, command, environment, node, inputPath, outputPath, errorPath)
TOROID_RECORD(StepSpec, credential, folder, environment, files, tasks, labels, appends, killsOnBadExit, bindsMemory,
              allowedSeconds, launcher, nodes, cpusPerTask, gpusPerTask, memoryMb, sortsMemory, waitSeconds)
TOROID_RECORD(ServerRequest, kind, input, environment, job, step, mayDefer)
TOROID_RECORD(ServerReply, error, bytes, submitted, step, reservation, isDeferred)
TOROID_RECORD(StartupReport, warnings, error)
// NOLINTEND

template <class Record>
std::string encodeRecord(const Record& record)
{
    std::string bytes;
    nlohmann::json::to_cbor(nlohmann::json(record), bytes);
    return bytes;
}

template <class Record>
Result<Record> decodeRecord(std::string_view bytes)
{
    try {
        return nlohmann::json::from_cbor(bytes).get<Record>();
    } catch (const nlohmann::json::exception& exception) {
        return fail("it is damaged: {}", exception.what());
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define TOROID_INSTANTIATE_CODEC(Record)              \
    template std::string encodeRecord(const Record&); \
    template Result<Record> decodeRecord(std::string_view)
// NOLINTEND(bugprone-macro-parentheses)

TOROID_INSTANTIATE_CODEC(Environment);
TOROID_INSTANTIATE_CODEC(RunSpec);
TOROID_INSTANTIATE_CODEC(DesiredRunState);
TOROID_INSTANTIATE_CODEC(Outcome);
TOROID_INSTANTIATE_CODEC(RunProgress);
TOROID_INSTANTIATE_CODEC(StepCredential);
TOROID_INSTANTIATE_CODEC(StepSlots);
TOROID_INSTANTIATE_CODEC(StepSpec);
TOROID_INSTANTIATE_CODEC(ServerRequest);
TOROID_INSTANTIATE_CODEC(ServerReply);
TOROID_INSTANTIATE_CODEC(StartupReport);

} // namespace toroid
