// SPDX-License-Identifier: GPL-3.0-only
#include "cli/run.h"

#include "base/shell_words.h"
#include "cli/wait_for_job.h"

namespace toroid::cli {
namespace {

/// Commands that are ready share one commit, since waiting for the disk would otherwise be most of their cost.
class Batch {
public:
    Batch(Backend& backend, const Caller& caller)
        : m_backend(backend)
        , m_caller(caller)
    {
    }

    [[nodiscard]] bool isFull() const { return m_size >= largest; }
    [[nodiscard]] bool hasFailed() const { return !m_held.succeeded; }

    void run(const Words& words)
    {
        if (const auto refreshed = m_backend.refresh(); !refreshed) {
            fail("toroidctl", refreshed.error());
            return;
        }
        const auto transcript = m_backend.run(words, m_caller);
        m_held.output += transcript.output;
        m_held.messages += transcript.messages;
        m_held.succeeded = transcript.succeeded;
        m_attendance = transcript.attendance;
        ++m_size;
    }

    [[nodiscard]] const std::optional<JobWait>& attendance() const { return m_attendance; }

    void fail(std::string_view command, const Error& error) { m_held.addError(command, error); }

    /// Output is an acknowledgement, so none is shown unless the commit succeeds.
    int finish()
    {
        m_size = 0;
        const auto held = std::exchange(m_held, {});
        const auto committed = m_backend.commit();
        return committed ? show(held) : showError("toroidctl", committed.error());
    }

private:
    static constexpr int largest = 1000;

    Backend& m_backend;
    const Caller& m_caller;
    CommandResult m_held;
    std::optional<JobWait> m_attendance;
    int m_size = 0;
};

} // namespace

int runOne(const Words& words, Backend& backend, const Caller& caller)
{
    Batch batch(backend, caller);
    batch.run(words);
    const int status = batch.finish();
    auto* local = dynamic_cast<LocalClient*>(&backend);
    const auto& attendance = batch.attendance();
    return status == EXIT_SUCCESS && attendance && local != nullptr
               ? waitForJob(words.front(), *attendance, *local, caller)
               : status;
}

int runFile(CommandFile& file, Backend& backend, const Caller& caller)
{
    Batch batch(backend, caller);
    for (auto line = file.nextLine(); !line || *line; line = file.nextLine()) {
        const auto words = line ? splitWords(line->value_or("")) : tl::make_unexpected(line.error());
        if (!words)
            batch.fail("run", words.error());
        else if (!words->empty())
            batch.run(*words);

        if (batch.hasFailed())
            batch.fail("run", {file.position() + ": stopped here; the lines above have taken effect"});
        if ((batch.hasFailed() || batch.isFull() || file.wouldWait()) && batch.finish() != EXIT_SUCCESS)
            return EXIT_FAILURE;
    }
    return batch.finish();
}

} // namespace toroid::cli
