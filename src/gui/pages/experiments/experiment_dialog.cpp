// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/experiments/experiment_dialog.h"

#include "base/shell_words.h"
#include "config/slurm_conf.h"
#include "gui/kit/home_path.h"
#include "gui/kit/path_field.h"
#include "gui/kit/style.h"
#include "gui/session/session.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"
#include "ui_experiment_dialog.h"

#include <QFileDialog>
#include <QStandardPaths>

namespace toroid {
namespace {

Words oneNodeOfEachKind(const ClusterConfig& config)
{
    constexpr std::size_t mostKinds = 12;
    std::vector<const NodeConfig*> kinds;
    Words names;
    for (const auto& node : config.nodes.list()) {
        const auto isAlike = [&](const NodeConfig* kind) {
            return kind->cpus == node.cpus && kind->memoryMb == node.memoryMb && kind->gres == node.gres;
        };
        if (kinds.size() < mostKinds && std::ranges::none_of(kinds, isAlike)) {
            kinds.push_back(&node);
            names.push_back(node.name);
        }
    }
    return names;
}

} // namespace

/// A copy of the form's values, so that a background thread can check them.
struct ExperimentDialog::FormValues {
    /// The setting to sweep. Each of `values` gets a fork.
    std::string key;
    Words values;
    Words commands;
    std::string configPath;
    std::string folder;
    Time until;
    bool keepsFutureInputs = true;
    std::string name;
    std::string notes;
    ForkPoint::FactKinds droppedFacts;

    [[nodiscard]] bool hasChanges() const { return !values.empty() || !commands.empty() || !configPath.empty(); }

    [[nodiscard]] Result<std::vector<ForkPlan>> plans(ForkPoint& forkPoint) const
    {
        ForkPlan changedPlan{.path = folder + "/changed.toroid", .until = until};
        if (!configPath.empty())
            changedPlan.variation.config = TRY(loadConfig(configPath)).config;
        for (const auto& line : commands)
            changedPlan.variation.commands.push_back(TRY(splitWords(line)));
        auto forkPlans = values.empty() ? std::vector{changedPlan} : TRY(planSweep(changedPlan, folder, key, values));
        forkPlans.insert(forkPlans.begin(), {.path = folder + "/unchanged.toroid", .until = until});
        for (auto& plan : forkPlans) {
            TRY(requireNewFile(plan.path));
            TRY(checkVariation(forkPoint, plan.variation));
            plan.name = name;
            plan.notes = notes;
        }
        return forkPlans;
    }

    [[nodiscard]] Words commandLine(const std::string& historyPath, Time moment) const
    {
        Words words{"toroidctl", "--db", historyPath.empty() ? "FILE" : historyPath, "--at", formatTime(moment)};
        const auto appendWords = [&](const Words& arguments) {
            words.insert(words.end(), arguments.begin(), arguments.end());
        };
        appendWords(configPath.empty() ? Words() : Words{"--conf", configPath});
        appendWords(values.empty() ? Words{"fork", folder + "/changed.toroid", "--run"} : Words{"sweep", folder, key});
        appendWords(values);
        for (const auto& line : commands)
            appendWords({"--do", line});
        appendWords(until == endOfTime ? Words() : Words{"--until", formatTime(until)});
        appendWords(keepsFutureInputs ? Words() : Words{"--no-future"});
        for (const auto kind : droppedFacts)
            words.push_back(fmt::format("--drop={}", keywordFor(siteFactKinds, kind)));
        appendWords(name.empty() ? Words() : Words{"--name", name});
        appendWords(notes.empty() ? Words() : Words{"--notes", notes});
        return words;
    }
};

QString experimentsFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
           + QStringLiteral("/toroid/experiments");
}

ExperimentDialog::ExperimentDialog(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::ExperimentDialog>())
    , m_historyPath(session.snapshot()->path)
    , m_moment(session.state().now)
{
    m_ui->setupUi(this);
    m_ui->title->setText(tr("What if, from %1?").arg(Wording::fullMoment(m_moment)));
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->commands->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Run"));
    fillChoices(session);
    showFacts();
    suggestValues();
    if (const auto& connection = session.snapshot()->live)
        m_ui->runOn->suggest(*connection);

    connect(m_ui->key, &QComboBox::currentTextChanged, this, &ExperimentDialog::suggestValues);
    for (const auto* box : {m_ui->key, m_ui->until})
        connect(box, &QComboBox::currentTextChanged, this, &ExperimentDialog::validateForm);
    for (const auto* edit : {m_ui->values, m_ui->config, m_ui->folder, m_ui->name, m_ui->notes})
        connect(edit, &QLineEdit::textChanged, this, &ExperimentDialog::validateForm);
    connect(m_ui->commands, &QPlainTextEdit::textChanged, this, &ExperimentDialog::validateForm);
    connect(m_ui->facts, &QListWidget::itemChanged, this, &ExperimentDialog::validateForm);
    connect(m_ui->future, &QCheckBox::toggled, this, &ExperimentDialog::validateForm);
    connect(m_ui->runOn, &RunOnField::changed, this, &ExperimentDialog::validateForm);
    connect(m_ui->configBrowse, &QPushButton::clicked, this, [this] {
        if (const auto path = QFileDialog::getOpenFileName(this, tr("Choose a slurm.conf")); !path.isEmpty())
            m_ui->config->setText(path);
    });
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &ExperimentDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &ExperimentDialog::reject);

    using ForkPointPtr = std::shared_ptr<ForkPoint>;
    // This fork point serves only to check the changes, so it needs no future inputs.
    const auto readForkPoint = session.reading<ForkPointPtr>(
        [moment = m_moment](Database& history) { return ForkPoint::of(history, moment, ForkPoint::Future::Dropped); });
    session.compute<Result<ForkPointPtr>>(readForkPoint, this, [this](const Result<ForkPointPtr>& point) {
        m_forkPoint = point.value_or(nullptr);
        showFacts();
        validateForm();
        if (!point)
            showStatus(toQString(point.error().message()), "error");
    });
    m_ui->values->setFocus();
    validateForm();
}

ExperimentDialog::~ExperimentDialog() = default;

void ExperimentDialog::fillChoices(const Session& session)
{
    const auto& snapshot = *session.snapshot();
    const auto& config = *snapshot.state.config;
    const auto addKey = [this](const std::string& key, const char* examples) {
        m_ui->key->addItem(toQString(key), QLatin1StringView(examples));
    };
    addKey("Policy", "fcfs easy conservative slurm");
    addKey("bf_window", "720 1440 2880");
    addKey("bf_max_job_test", "50 500 5000");
    addKey("bf_interval", "10 30 120");
    addKey("Load", "0.8 1.2 1.5");
    for (const auto& node : config.torus ? Words() : oneNodeOfEachKind(config))
        addKey("AddNodes." + node, "2 8 32");
    if (config.priority.multifactor) {
        for (const char* weight : {"PriorityWeightAge", "PriorityWeightFairshare", "PriorityWeightJobSize"})
            addKey(weight, "0 1000 100000");
    }
    if (config.torus)
        addKey("DenyPassthrough", "X X,Y ALL");
    if (!config.modes.groups.empty())
        addKey("NodeRebootTime", "5m 20m 40m");
    for (const auto& partition : snapshot.state.partitions) {
        addKey("Partition." + partition.name + ".MaxTime", "4:00:00 12:00:00 2-0");
        addKey("Partition." + partition.name + ".PriorityTier", "1 10");
    }
    if (config.nodes.count() > 0)
        addKey("Node." + config.nodes[0].name + ".State", "DOWN DRAIN");
    for (const auto& qos : config.accounting.qos) {
        addKey("QOS." + qos.name + ".MaxJobsPerUser", "10 50 200");
        addKey("QOS." + qos.name + ".MaxTRESPerUser", "cpu=256 cpu=1024");
        addKey("QOS." + qos.name + ".Priority", "0 100");
    }
    for (const auto& association : config.accounting.associations) {
        if (association.user.empty() && !association.parent.empty())
            addKey("Account." + association.account + ".Fairshare", "1 10 100");
    }
    m_ui->key->setCompleter(nullptr);

    const auto addEnd = [this](const QString& title, Time end) {
        m_ui->until->addItem(title);
        m_endTimes.push_back(end);
    };
    if (snapshot.isReplay)
        addEnd(tr("To the end of the history, %1 later").arg(Wording::duration(snapshot.present.now - m_moment)),
               snapshot.present.now);
    addEnd(tr("For a day"), m_moment + std::chrono::days(1));
    addEnd(tr("For a week"), m_moment + std::chrono::days(7));
    addEnd(tr("Until every job has run"), endOfTime);

    m_ui->folder->setText(experimentsFolder() + u'/'
                          + QDateTime::currentDateTime().toString(QStringLiteral("yyyy-MM-dd-HHmmss")));
}

void ExperimentDialog::showFacts()
{
    for (const auto& fact : m_forkPoint ? m_forkPoint->origin().facts : std::vector<SiteFacts::Description>()) {
        auto* item = new QListWidgetItem(Wording::sentence(fact.text));
        item->setCheckState(Qt::Checked);
        m_ui->facts->addItem(item);
    }
    m_ui->form->setRowVisible(m_ui->facts, m_ui->facts->count() > 0);
}

void ExperimentDialog::suggestValues()
{
    const auto examples = m_ui->key->itemData(m_ui->key->findText(m_ui->key->currentText())).toString();
    m_ui->values->setPlaceholderText(examples.isEmpty() ? tr("One, or several with blanks between them")
                                                        : tr("One or several, such as: %1").arg(examples));
}

ExperimentDialog::FormValues ExperimentDialog::formValues() const
{
    const auto trimmedWords = [](const QStringList& list) {
        Words words;
        for (const auto& item : list) {
            if (!item.trimmed().isEmpty())
                words.push_back(item.trimmed().toStdString());
        }
        return words;
    };
    ForkPoint::FactKinds droppedFacts;
    for (int row = 0; row < m_ui->facts->count(); ++row) {
        if (m_ui->facts->item(row)->checkState() == Qt::Unchecked)
            droppedFacts.push_back(m_forkPoint->origin().facts.at(row).kind);
    }
    return {m_ui->key->currentText().trimmed().toStdString(),
            trimmedWords(m_ui->values->text().split(u' ')),
            trimmedWords(m_ui->commands->toPlainText().split(u'\n')),
            enteredPath(m_ui->config),
            QDir(expandHome(m_ui->folder->text())).absolutePath().toStdString(),
            m_endTimes.at(m_ui->until->currentIndex()),
            m_ui->future->isChecked(),
            m_ui->name->text().trimmed().toStdString(),
            m_ui->notes->text().trimmed().toStdString(),
            droppedFacts};
}

void ExperimentDialog::validateForm()
{
    const auto form = formValues();
    auto command = form.commandLine(m_historyPath, m_moment);
    if (!form.values.empty())
        m_ui->runOn->addOptionsTo(command);
    m_ui->commandLine->setPlainText(toQString(quotedLine(command)));
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    const bool isComplete = m_forkPoint && form.hasChanges();
    auto array = m_ui->runOn->setup();
    if (array && *array && form.values.empty())
        array = fail("{}", tr("To run on a cluster, give values for a setting.").toStdString());
    const auto check = [form, isComplete, array, forkPoint = m_forkPoint]() -> Result<std::vector<ForkPlan>> {
        if (!isComplete)
            return {};
        TRY(array);
        return form.plans(*forkPoint);
    };
    m_checkTask.run(check, [this, form, array](const Result<std::vector<ForkPlan>>& plans) {
        m_validExperiment = {m_moment, form.keepsFutureInputs ? ForkPoint::Future::Kept : ForkPoint::Future::Dropped,
                             plans.value_or(std::vector<ForkPlan>()), form.droppedFacts, array.value_or(std::nullopt)};
        m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(!m_validExperiment.plans.empty());
        if (!plans)
            showStatus(toQString(plans.error().message()), "error");
        else if (plans->empty())
            showStatus(tr("Give values for a setting, commands, or another configuration. The cluster "
                          "itself stays as it is."),
                       "note");
        else
            showStatus(tr("%n emulated run(s): one unchanged, to compare the others with.", nullptr,
                          static_cast<int>(plans->size())),
                       "note");
    });
}

void ExperimentDialog::showStatus(const QString& text, const char* role)
{
    m_ui->verdict->setText(text);
    style::setRole(m_ui->verdict, role);
}

void ExperimentDialog::accept()
{
    m_ui->runOn->remember();
    QDialog::accept();
    emit planned(m_validExperiment);
}

} // namespace toroid
