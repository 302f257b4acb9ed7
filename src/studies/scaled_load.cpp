// SPDX-License-Identifier: GPL-3.0-only
#include "studies/scaled_load.h"

#include "history/file/future_commands.h"
#include "history/file/notes.h"
#include "slurmtext/units.h"

#include <cmath>
#include <set>

namespace toroid {
namespace {

class LoadScaler {
public:
    LoadScaler(double factor, JobId highestId)
        : m_factor(factor)
        , m_highestId(highestId)
    {
    }

    InputEdit edit(StoredInput& stored)
    {
        auto* submission = std::get_if<SubmitJob>(&stored.input.command);
        if (submission == nullptr) {
            const auto isLeftOut = [this](const std::string& label) { return namesJobThatIsLeftOut(label); };
            return !stored.jobLabels.empty() && std::ranges::all_of(stored.jobLabels, isLeftOut) ? InputEdit::Deleted
                                                                                                 : InputEdit::Unchanged;
        }
        ++m_submissionCount;
        // A held job waits for a command that its copy would never get.
        const int count = submission->request->hold ? 1 : timesToSubmit(*submission->request);
        for (int copy = 1; copy < count; ++copy)
            addCopy(stored.input, *submission);
        if (count == 0) {
            m_leftOut.insert(submission->id.value_or(0));
            return InputEdit::Deleted;
        }
        if (!namesJobThatIsLeftOut(submission->request->dependency))
            return InputEdit::Unchanged;
        auto request = std::make_shared<JobRequest>(*submission->request);
        request->dependency.clear();
        submission->request = std::move(request);
        return InputEdit::Changed;
    }

    Result<> storeCopies(Database& fork)
    {
        if (m_submissionCount == 0)
            return fail("no jobs arrive after the fork's moment, so there is none to scale; fork earlier, with --at");
        FutureCommandsWriter writer(fork);
        for (auto& copy : m_copies)
            TRY(writer.add(std::move(copy)));
        return writeNote(fork, Note::HighestJob, std::to_string(m_highestId));
    }

private:
    /// Carries the remainder over to the next job of about the same work. Drawing lots would let a few large jobs
    /// decide the load.
    int timesToSubmit(const JobRequest& request)
    {
        const auto runTime = request.emulatedRunTime.value_or(request.timeLimit.value_or(Seconds()));
        const double work = static_cast<double>(std::max({1, request.minNodes, request.tasks})) * request.cpusPerTask
                            * static_cast<double>(runTime.count() + 1);
        auto& owed = m_owedByKind[{std::ilogb(work), !request.gres.empty(), request.array.size() > 1}];
        owed += m_factor;
        const auto count = static_cast<int>(std::lround(owed));
        owed -= std::max(0, count);
        return std::max(0, count);
    }

    void addCopy(const TimedCommand& input, SubmitJob submission)
    {
        if (submission.id) {
            submission.id = m_highestId + 1;
            m_highestId += 1 + static_cast<JobId>(submission.laterComponents.size());
        }
        m_copies.push_back({input.time, input.actor, std::move(submission)});
    }

    /// `text` is a job's label or a list of dependencies.
    [[nodiscard]] bool namesJobThatIsLeftOut(std::string text) const
    {
        std::ranges::replace_if(text, [](char c) { return c == ':' || c == '?'; }, ',');
        return std::ranges::any_of(listItems(text), [this](const std::string& item) {
            const auto id = parseInteger(item.substr(0, item.find_first_of("_+")));
            return id && m_leftOut.contains(*id);
        });
    }

    double m_factor;
    JobId m_highestId;
    std::int64_t m_submissionCount = 0;
    std::map<std::tuple<int, bool, bool>, double> m_owedByKind;
    std::set<std::int64_t> m_leftOut;
    std::vector<TimedCommand> m_copies;
};

} // namespace

Result<double> parseLoadFactor(std::string_view text)
{
    const auto number = parseDecimal(text).value_or(0);
    if (number < 0.1 || number > 10)
        return fail("'{}' is not a factor from 0.1 to 10, such as 1.2", excerpt(text));
    return number;
}

Result<> scaleLoad(Database& fork, std::string_view factor)
{
    const auto number = TRY(parseLoadFactor(factor));
    const auto highestId = parseInteger(TRY(readNote(fork, Note::HighestJob)).value_or("")).value_or(0);
    LoadScaler scaler(number, static_cast<JobId>(highestId));
    TRY(editFutureCommands(fork, [&](StoredInput& stored) { return Result<InputEdit>(scaler.edit(stored)); }));
    return scaler.storeCopies(fork);
}

} // namespace toroid
