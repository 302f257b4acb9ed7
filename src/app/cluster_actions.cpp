// SPDX-License-Identifier: GPL-3.0-only
#include "app/cluster_actions.h"

#include "models/wording.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace toroid {
namespace {

constexpr std::size_t mostJobsNamed = 10;

Words withIds(Words words, const std::vector<const Job*>& jobs)
{
    for (const auto* job : jobs)
        words.push_back(std::to_string(job->id));
    return words;
}

} // namespace

ClusterActions::ClusterActions(Session& session, QWidget* window)
    : m_session(session)
    , m_window(window)
{
}

std::vector<ClusterActions::Action> ClusterActions::forJobs(const std::vector<JobId>& ids)
{
    // The actions keep the snapshot, and with it the jobs, for as long as a menu stays open.
    const auto snapshot = m_session.snapshot();
    const auto& actor = m_session.caller().actor;
    const auto those = [&](const auto& applies) {
        std::vector<const Job*> jobs;
        for (const JobId id : ids) {
            const auto* job = snapshot->state.jobs.find(id);
            if (job != nullptr && !snapshot->isReplay && applies(*job)
                && (job->request->user == actor.name || actor.administers(*snapshot->state.config)))
                jobs.push_back(job);
        }
        return jobs;
    };

    std::vector<Action> actions;
    if (const auto jobs = those([](const Job& job) { return job.isPending() && job.hold == Hold::None; });
        !jobs.empty())
        actions.push_back({tr("Hold"), [this, words = withIds({"scontrol", "hold"}, jobs)] { run(words); }});
    if (const auto jobs = those([](const Job& job) { return job.hold != Hold::None; }); !jobs.empty())
        actions.push_back({tr("Release"), [this, words = withIds({"scontrol", "release"}, jobs)] { run(words); }});
    if (const auto jobs = those([](const Job& job) { return job.isRunning() && job.request->requeue; });
        !jobs.empty()) {
        actions.push_back({tr("Requeue…"), [this, snapshot, jobs] {
                               confirmAndRun(tr("Stop %n job(s), to run again from the beginning?", nullptr,
                                                static_cast<int>(jobs.size())),
                                             tr("Requeue"), jobs, withIds({"scontrol", "requeue"}, jobs));
                           }});
    }
    if (const auto jobs = those([](const Job& job) { return !job.isFinished(); }); !jobs.empty()) {
        actions.push_back({tr("Cancel…"), [this, snapshot, jobs] {
                               const int count = static_cast<int>(jobs.size());
                               confirmAndRun(tr("Cancel %n job(s)?", nullptr, count),
                                             tr("Cancel %n Job(s)", nullptr, count), jobs, withIds({"scancel"}, jobs));
                           }});
    }
    return actions;
}

std::vector<ClusterActions::Action> ClusterActions::forNode(int node)
{
    const auto& state = m_session.state();
    if (m_session.snapshot()->isReplay || !m_session.caller().actor.administers(*state.config))
        return {};
    const auto name = state.config->nodes[node].name;
    if (state.statusOf(node).takesJobs())
        return {{tr("Drain %1…").arg(toQString(name)), [this, name] { askReasonAndDrain(name); }}};
    return {{tr("Resume %1").arg(toQString(name)),
             [this, name] { run({"scontrol", "update", "NodeName=" + name, "State=RESUME"}); }}};
}

void ClusterActions::run(const Words& words)
{
    m_session.run(words, this, [this](const Transcript& transcript) {
        if (!transcript.succeeded)
            emit refused(toQString(transcript.messages).trimmed());
    });
}

void ClusterActions::confirmAndRun(const QString& question, const QString& verb, const std::vector<const Job*>& jobs,
                                   const Words& words)
{
    QStringList lines{question, QString()};
    for (const auto* job : std::span(jobs).first(std::min(jobs.size(), mostJobsNamed))) {
        lines.append(tr("%1  %2, of %3 (%4)")
                         .arg(QString::number(job->id), toQString(job->request->name), toQString(job->request->user),
                              Wording::state(job->state)));
    }
    if (jobs.size() > mostJobsNamed)
        lines.append(tr("and %n more", nullptr, static_cast<int>(jobs.size() - mostJobsNamed)));

    auto* box = new QMessageBox(QMessageBox::NoIcon, verb, QString(), QMessageBox::NoButton, m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(lines.join(u'\n'));
    connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, this, [this, words] { run(words); });
    box->setDefaultButton(box->addButton(tr("Leave Alone"), QMessageBox::RejectRole));
    box->open();
}

void ClusterActions::askReasonAndDrain(const std::string& node)
{
    auto* dialog = new QInputDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Drain %1").arg(toQString(node)));
    dialog->setLabelText(tr("A job that runs there will finish, and no other will start.\nReason:"));
    dialog->setOkButtonText(tr("Drain"));
    dialog->setTextValue(tr("maintenance"));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, node](const QString& reason) {
        run({"scontrol", "update", "NodeName=" + node, "State=DRAIN", "Reason=" + reason.toStdString()});
    });
    dialog->open();
}

} // namespace toroid
