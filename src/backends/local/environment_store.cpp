// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/environment_store.h"

#include "history/file/export_values.h"
#include "launch/job_variables.h"

#include <algorithm>
#include <unistd.h>

namespace toroid {
namespace {

constexpr std::string_view environmentPrefix = "environment-";
constexpr std::string_view environmentDraft = "environment-new";
/// The entry that holds the job's `--export` list with its values. No real variable can have this name.
constexpr const char* exportListVariable = "=export";

std::string environmentFileOf(std::int64_t job)
{
    return fmt::format("{}{}", environmentPrefix, job);
}

} // namespace

EnvironmentStore::Submitted EnvironmentStore::read(const Spool& spool, const Job& job)
{
    auto variables = spool.read<Environment>(environmentFileOf(job.userFacingId().id)).value_or(ownEnvironment());
    std::erase_if(variables, [](const auto& variable) { return isJobVariable(variable.first); });
    const auto listWithValues = variables.extract(exportListVariable);
    return {exported(variables, listWithValues ? listWithValues.mapped() : job.request->exports),
            variables.contains("PWD") ? variables.at("PWD") : job.request->workDirectory};
}

Result<> EnvironmentStore::writeDraft(Environment environment, const JobRequest& request)
{
    if (hasExportValues(request))
        environment[exportListVariable] = request.exports;
    if (m_draft != environment) {
        TRY(m_spool.write(environmentDraft, environment));
        m_draft = std::move(environment);
    }
    return {};
}

void EnvironmentStore::keepDraftFor(JobId id) const
{
    const auto path = m_spool.file(environmentFileOf(id));
    // A submission whose commit failed may have left a file under this id.
    unlink(path.c_str());
    if (link(m_spool.file(environmentDraft).c_str(), path.c_str()) != 0 && m_draft)
        std::ignore = replaceFile(path, encodeRecord(*m_draft));
}

void EnvironmentStore::discardDraft()
{
    if (std::exchange(m_draft, std::nullopt))
        unlink(m_spool.file(environmentDraft).c_str());
}

void EnvironmentStore::removeUnneeded(const ClusterState& state)
{
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextCleanup)
        return;
    constexpr Seconds cleanupInterval{5};
    m_nextCleanup = now + cleanupInterval;
    for (const auto id : m_spool.numbersWithPrefix(environmentPrefix)) {
        if (std::ranges::all_of(state.jobsNamed({static_cast<JobId>(id)}), &Job::isFinished))
            unlink(m_spool.file(environmentFileOf(id)).c_str());
    }
}

void EnvironmentStore::removeAll() const
{
    for (const auto id : m_spool.numbersWithPrefix(environmentPrefix))
        unlink(m_spool.file(environmentFileOf(id)).c_str());
}

} // namespace toroid
