// SPDX-License-Identifier: GPL-3.0-only
#include "studies/array/array_files.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using RunRecord = nlohmann::json;

/// A list and not an object, because a result may have a million jobs.
RunRecord recordOfJobTimes(const JobTimes& job)
{
    const auto& [id, task, earlierJobs] = job.key;
    return RunRecord::array({id, task.value_or(-1), earlierJobs, job.user, job.account, job.partition, job.units,
                             job.hasGpus, unixSeconds(job.submitted), job.firstWait.count(), job.wait.count(),
                             job.runTime.count()});
}

JobTimes jobTimesIn(const RunRecord& record)
{
    const auto seconds = [&](std::size_t index) { return Seconds(record.at(index).get<std::int64_t>()); };
    const auto task = record.at(1).get<int>();
    return {{record.at(0).get<JobId>(), task < 0 ? std::nullopt : std::optional(task), record.at(2).get<int>()},
            record.at(3).get<std::string>(),
            record.at(4).get<std::string>(),
            record.at(5).get<std::string>(),
            record.at(6).get<std::int64_t>(),
            record.at(7).get<bool>(),
            Time(seconds(8)),
            seconds(9),
            seconds(10),
            seconds(11)};
}

} // namespace

std::string encodeRunOrder(const RunOrder& order)
{
    RunRecord record{{"input", order.input},
                     {"until", unixSeconds(order.setup.until)},
                     {"longestAwait", order.setup.longestAwait.count()},
                     {"disturbance", order.setup.disturbance},
                     {"countsWaitingJobs", order.setup.countsWaitingJobs},
                     {"settings", RunRecord::array()}};
    for (const auto& [key, value] : order.settings)
        record["settings"].push_back(RunRecord::array({key, value}));
    if (order.forkSpan) {
        record["spanFrom"] = unixSeconds(order.forkSpan->from);
        record["spanUntil"] = unixSeconds(order.forkSpan->until);
    }
    return record.dump();
}

Result<RunOrder> decodeRunOrder(std::string_view text)
{
    try {
        const auto record = RunRecord::parse(text);
        const auto seconds = [&](const char* key) { return Seconds(record.at(key).get<std::int64_t>()); };
        RunOrder order{.input = record.at("input").get<std::string>()};
        order.setup = {Time(seconds("until")), seconds("longestAwait"), record.at("disturbance").get<unsigned>(),
                       record.at("countsWaitingJobs").get<bool>()};
        for (const auto& setting : record.at("settings"))
            order.settings.push_back({setting.at(0).get<std::string>(), setting.at(1).get<std::string>()});
        if (record.contains("spanFrom"))
            order.forkSpan = {Time(seconds("spanFrom")), Time(seconds("spanUntil"))};
        return order;
    } catch (const RunRecord::exception& exception) {
        return fail("the run's file is damaged: {}", exception.what());
    }
}

std::string encodeRunResult(const RunResult& result)
{
    RunRecord record{{"error", result.error}, {"refusals", result.refusals}};
    if (const auto& times = result.times) {
        record["utilization"] = times->utilization;
        record["countsCpus"] = times->countsCpus;
        if (times->gpuUtilization)
            record["gpuUtilization"] = *times->gpuUtilization;
        auto& jobs = record["jobs"] = RunRecord::array();
        for (const auto& job : times->jobs)
            jobs.push_back(recordOfJobTimes(job));
    }
    std::string bytes;
    RunRecord::to_cbor(record, bytes);
    return bytes;
}

Result<RunResult> decodeRunResult(std::string_view bytes)
{
    try {
        const auto record = RunRecord::from_cbor(bytes);
        RunResult result{.error = record.at("error").get<std::string>()};
        record.at("refusals").get_to(result.refusals);
        if (!record.contains("jobs"))
            return result;
        auto& times = result.times.emplace();
        record.at("utilization").get_to(times.utilization);
        record.at("countsCpus").get_to(times.countsCpus);
        if (record.contains("gpuUtilization"))
            times.gpuUtilization = record.at("gpuUtilization").get<double>();
        for (const auto& job : record.at("jobs"))
            times.jobs.push_back(jobTimesIn(job));
        return result;
    } catch (const RunRecord::exception& exception) {
        return fail("its result is damaged: {}", exception.what());
    }
}

} // namespace toroid
