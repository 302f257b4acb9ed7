// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/jobs/folded_array.h"

#include "base/fraction.h"
#include "gui/session/wording.h"

namespace toroid {

FoldedArray FoldedArray::of(const std::vector<JobId>& tasks, const std::vector<JobState>& listedStates,
                            const ClusterState& state)
{
    FoldedArray array;
    for (const JobId id : tasks) {
        const auto& task = state.job(id);
        if (std::ranges::count(listedStates, task.state) > 0)
            array.listedTasks.push_back(id);
        ++(task.isPending() ? array.waiting : task.isFinished() ? array.finished : array.running);
        if (task.isPending() && array.waiting == 1)
            array.reason = Wording::shortReason(task);
    }
    // Finished tasks soon leave the state. Only the request tells how many there were, and a real cluster doesn't give
    // it.
    const auto& first = state.job(tasks.front());
    const auto submitted = parseArraySpec(first.request->array);
    const auto gone =
        submitted && submitted->indexes.size() >= tasks.size() ? std::ssize(submitted->indexes) - std::ssize(tasks) : 0;
    array.finished += static_cast<int>(gone);
    return array;
}

double FoldedArray::progress() const
{
    return fractionOf(finished, finished + running + waiting);
}

QString FoldedArray::summary() const
{
    QStringList parts;
    if (finished > 0)
        parts.append(tr("%1 done").arg(Wording::number(finished)));
    if (running > 0)
        parts.append(tr("%1 running").arg(Wording::number(running)));
    if (waiting > 0)
        parts.append(tr("%1 waiting: %2").arg(Wording::number(waiting), reason));
    return parts.join(QStringLiteral(", "));
}

} // namespace toroid
