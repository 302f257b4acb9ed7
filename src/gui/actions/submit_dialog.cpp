// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/submit_dialog.h"

#include "base/files.h"
#include "commands/submit/batch_script.h"
#include "gui/actions/choices.h"
#include "gui/actions/job_preview.h"
#include "gui/kit/home_path.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "ui_submit_dialog.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace toroid {
namespace {

constexpr std::string_view shebangLine = "#!/bin/sh\n";
constexpr qint64 maxScriptBytes = 1'000'000;

/// Maps each template's name to its values, which are keyed by sbatch option.
QVariantMap savedTemplates()
{
    return QSettings().value("jobTemplates").toMap();
}

/// If the script is a single command that --wrap could express, returns that command.
std::optional<std::string> singleCommandOf(std::string_view script)
{
    if (!script.starts_with(shebangLine))
        return std::nullopt;
    const auto scriptBody = trimmed(script.substr(shebangLine.size()));
    const bool isOneCommand =
        !scriptBody.empty() && !scriptBody.starts_with('#') && scriptBody.find('\n') == std::string_view::npos;
    return isOneCommand ? std::optional(std::string(scriptBody)) : std::nullopt;
}

/// Returns the box's text, or an empty string if the box is hidden because the cluster lacks that feature.
QString visibleText(const QComboBox* box)
{
    return box->isHidden() ? QString() : box->currentText().trimmed();
}

} // namespace

SubmitDialog::SubmitDialog(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::SubmitDialog>())
    , m_session(session)
{
    m_ui->setupUi(this);
    m_controller = new FormController(this, {m_ui->commandLine, m_ui->verdict, m_ui->buttons}, session,
                                      [this] { return command(); });
    m_fields = {
        {"job-name", m_ui->name, tr("Optional")},
        {"partition", m_ui->partition, tr("The default")},
        {"account", m_ui->account, tr("The default")},
        {"qos", m_ui->qos, tr("The default")},
        {"reservation", m_ui->reservation, tr("None")},
        {"nodes", m_ui->nodes, tr("As needed")},
        {"geometry", m_ui->geometry, tr("Any that fits")},
        {"conn-type", m_ui->wiring, tr("As configured")},
        {"ntasks", m_ui->tasks, tr("One a node")},
        {"cpus-per-task", m_ui->cpus, tr("One")},
        {"mem", m_ui->memory, tr("The default")},
        {"constraint", m_ui->features, tr("Any")},
        {"modes", m_ui->modes, tr("Any")},
        {"hbm", m_ui->hbm, tr("None")},
        {"gres", m_ui->gres, tr("None")},
        {"licenses", m_ui->licences, tr("None")},
        {"time", m_ui->timeLimit, tr("The default")},
        {"begin", m_ui->begin, tr("At once")},
        {"array", m_ui->array, tr("A single job")},
        {"dependency", m_ui->dependency, tr("None")},
        {"chdir", m_ui->folder, tr("Current folder")},
        {"cpu-freq", m_ui->frequency, tr("As the cap allows")},
        {"sim-runtime", m_ui->runTime, tr("Until its limit")},
    };
    for (const auto& field : m_fields) {
        field.box->setCompleter(nullptr);
        field.box->setFont(style::literalFont());
        field.box->lineEdit()->setPlaceholderText(field.hint);
        connect(field.box, &QComboBox::currentTextChanged, this, &SubmitDialog::check);
    }
    m_ui->blockPreview->setVisible(session.state().config->torus.has_value());
    m_ui->templates->setCompleter(nullptr);
    m_ui->templates->lineEdit()->setPlaceholderText(tr("Choose or name one"));
    m_ui->script->setFont(style::fixedFont());
    m_ui->script->setPlainText(QStringLiteral("#!/bin/sh\nsrun hostname\n"));
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Submit"));

    connect(m_ui->nodes, &QComboBox::currentTextChanged, this, [this](const QString& size) {
        const auto& config = *m_session.snapshot()->present.config;
        const auto shapes = choices::geometries(config, size);
        if (!shapes.contains(m_ui->geometry->currentText()))
            m_ui->geometry->clearEditText();
        setChoices(m_ui->geometry, shapes, config.torus.has_value());
    });
    for (const auto* box : {m_ui->hold, m_ui->exclusive, m_ui->reboot})
        connect(box, &QCheckBox::toggled, this, &SubmitDialog::check);
    connect(m_ui->script, &QPlainTextEdit::textChanged, this, &SubmitDialog::readScript);
    connect(m_ui->openScript, &QPushButton::clicked, this, &SubmitDialog::openScript);
    connect(m_ui->templates, &QComboBox::textActivated, this, &SubmitDialog::loadTemplate);
    connect(m_ui->templates, &QComboBox::currentTextChanged, this, [this](const QString& name) {
        m_ui->saveTemplate->setEnabled(!name.trimmed().isEmpty());
        m_ui->deleteTemplate->setEnabled(m_ui->templates->findText(name.trimmed()) >= 0);
    });
    connect(m_ui->saveTemplate, &QPushButton::clicked, this, &SubmitDialog::saveTemplate);
    connect(m_ui->deleteTemplate, &QPushButton::clicked, this, &SubmitDialog::deleteTemplate);
    // A job is always submitted in the present, even while the past is shown.
    connect(m_ui->buttons, &QDialogButtonBox::accepted, &session, &Session::goToPresent);
    connect(m_controller, &FormController::predicted, this, &SubmitDialog::showPredictedBlock);
    connect(m_controller, &FormController::succeeded, this, [this](const Reply& reply) {
        if (reply.submitted)
            emit submitted(*reply.submitted);
    });
    fillChoices();
    fillTemplates();
}

SubmitDialog::~SubmitDialog()
{
    delete m_ui->blockPreview;
}

void SubmitDialog::showEvent(QShowEvent* event)
{
    fillChoices();
    check();
    m_ui->name->setFocus();
    QDialog::showEvent(event);
}

void SubmitDialog::setChoices(QComboBox* box, const QStringList& choices, bool isSupported)
{
    const QSignalBlocker blocker(box);
    const auto text = box->currentText();
    box->clear();
    box->addItems(choices);
    box->setCurrentIndex(static_cast<int>(choices.indexOf(text)));
    box->setEditText(text);
    for (auto* form : {m_ui->jobForm, m_ui->sizeForm}) {
        if (form->indexOf(box) >= 0)
            form->setRowVisible(box, isSupported);
    }
}

void SubmitDialog::fillChoices()
{
    const auto& state = m_session.snapshot()->present;
    const auto& config = *state.config;
    const auto& user = m_session.caller().actor.name;
    const auto setChoicesIfAny = [this](QComboBox* box, const QStringList& list) {
        setChoices(box, list, !list.isEmpty());
    };
    setChoices(m_ui->account, choices::accounts(state, user), true);
    setChoicesIfAny(m_ui->partition, choices::partitions(state));
    setChoicesIfAny(m_ui->qos, choices::qos(state, user));
    setChoicesIfAny(m_ui->reservation, choices::reservations(state));
    setChoicesIfAny(m_ui->timeLimit, choices::timeLimits());
    setChoicesIfAny(m_ui->begin, choices::beginTimes());
    setChoicesIfAny(m_ui->dependency, choices::dependencies(state, user));
    setChoices(m_ui->runTime, {"5m", "30m", "2h", "8h"}, !config.execution.isReal && !m_session.isLive());
    setChoices(m_ui->folder, config.execution.isReal ? QStringList{"~"} : QStringList(),
               config.execution.isReal || m_session.isLive());
    setChoicesIfAny(m_ui->nodes, choices::sizes(config));
    setChoicesIfAny(m_ui->tasks, choices::cpuCounts(config));
    setChoicesIfAny(m_ui->cpus, choices::cpuCounts(config));
    setChoicesIfAny(m_ui->memory, choices::memory(config));
    auto features = choices::features(config);
    features.removeIf([&](const QString& name) { return config.modes.groupOf(name.toStdString()) != nullptr; });
    setChoices(m_ui->features, features, !features.isEmpty() || !config.modes.groups.empty());
    setChoicesIfAny(m_ui->modes, choices::modes(config));
    setChoicesIfAny(m_ui->hbm, choices::hbm(config));
    setChoicesIfAny(m_ui->frequency, choices::frequencies(state));
    setChoicesIfAny(m_ui->gres, choices::gres(config));
    setChoicesIfAny(m_ui->licences, choices::licences(config));
    setChoices(m_ui->array, {"0-9", "0-99", "0-99%10"}, config.maxArraySize > 0);
    setChoices(m_ui->wiring, {"TORUS", "MESH"}, config.torus.has_value());
    setChoices(m_ui->geometry, choices::geometries(config, m_ui->nodes->currentText()), config.torus.has_value());
    m_ui->nodesLabel->setText(config.terms().nodesHoldComputeNodes ? tr("C-n&odes") : tr("N&odes"));
    m_ui->exclusive->setVisible(config.select.sharesNodes());
    m_ui->jobForm->setRowVisible(m_ui->reboot, !config.modes.groups.empty());

    QStringList names;
    for (const auto* job : state.jobs.all()) {
        if (job->request->user == user && names.size() < 10 && !names.contains(toQString(job->request->name)))
            names.append(toQString(job->request->name));
    }
    setChoices(m_ui->name, names, true);

    if (const std::pair cluster(config.name, state.origin); std::exchange(m_clusterIdentity, cluster) != cluster) {
        for (const auto& field : m_fields)
            field.box->setEditText(field.directive);
        const auto* partition = state.defaultPartition();
        if (m_ui->timeLimit->currentText().isEmpty()
            && (partition == nullptr || partition->maxTime >= std::chrono::hours(1)))
            m_ui->timeLimit->setEditText(QStringLiteral("1:00:00"));
        if (!config.terms().allowsAnySize && m_ui->nodes->currentText().isEmpty())
            m_ui->nodes->setEditText(m_ui->nodes->itemText(0));
    }
}

void SubmitDialog::readScript()
{
    // If a directive can't be parsed yet, keep the fields as they are. The preview shows the error.
    if (const auto directives = readDirectives(script(), "script")) {
        for (auto& field : m_fields) {
            const auto directive = toQString(directives->value(field.option).value_or(""));
            if (std::exchange(field.directive, directive) != directive)
                field.box->setEditText(directive);
            field.box->lineEdit()->setPlaceholderText(directive.isEmpty() ? field.hint
                                                                          : tr("%1, by the script").arg(directive));
        }
    }
    check();
}

void SubmitDialog::openScript()
{
    auto* dialog = new QFileDialog(this, tr("Open a Batch Script"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        if (const QFileInfo file(path); !file.isFile() || file.size() > maxScriptBytes) {
            showVerdict(m_ui->verdict,
                        {tr("The editor takes plain files of up to 1 MB; give this one to sbatch in the console."),
                         VerdictLevel::Error});
        } else if (const auto text = readFile(path.toStdString())) {
            m_ui->script->setPlainText(toQString(*text));
        } else {
            showVerdict(m_ui->verdict, {toQString(text.error().message()), VerdictLevel::Error});
        }
    });
    dialog->open();
}

void SubmitDialog::fillTemplates()
{
    m_ui->templates->clear();
    m_ui->templates->addItems(savedTemplates().keys());
    m_ui->templates->setCurrentIndex(-1);
    m_ui->saveTemplate->setEnabled(false);
    m_ui->deleteTemplate->setEnabled(false);
}

void SubmitDialog::loadTemplate(const QString& name)
{
    const auto values = savedTemplates().value(name).toMap();
    if (values.isEmpty())
        return;
    m_ui->script->setPlainText(values["script"].toString());
    for (const auto& field : m_fields)
        field.box->setEditText(values[field.option].toString());
    m_ui->hold->setChecked(values["hold"].toBool());
    m_ui->reboot->setChecked(values["reboot"].toBool());
    m_ui->exclusive->setChecked(values["exclusive"].toBool());
}

void SubmitDialog::saveTemplate()
{
    QVariantMap values{{"script", m_ui->script->toPlainText()},
                       {"hold", m_ui->hold->isChecked()},
                       {"reboot", m_ui->reboot->isChecked()},
                       {"exclusive", m_ui->exclusive->isChecked()}};
    for (const auto& field : m_fields)
        values[field.option] = field.box->currentText();
    const auto name = m_ui->templates->currentText().trimmed();
    auto templates = savedTemplates();
    templates[name] = values;
    settings::keepPrivate();
    QSettings().setValue("jobTemplates", templates);
    fillTemplates();
    m_ui->templates->setCurrentIndex(m_ui->templates->findText(name));
}

void SubmitDialog::deleteTemplate()
{
    auto templates = savedTemplates();
    templates.remove(m_ui->templates->currentText().trimmed());
    QSettings().setValue("jobTemplates", templates);
    fillTemplates();
}

std::string SubmitDialog::script() const
{
    return m_ui->script->toPlainText().toStdString();
}

QString SubmitDialog::optionValue(const Field& field) const
{
    auto text = visibleText(field.box);
    const auto fieldValue = text.isEmpty() ? field.directive : text;
    if (const auto modes = visibleText(m_ui->modes); field.box == m_ui->features && !modes.isEmpty()) {
        const auto format = fieldValue.contains(u'|') && !fieldValue.contains(u'[') ? QStringLiteral("(%1)&%2")
                                                                                    : QStringLiteral("%1&%2");
        return fieldValue.isEmpty() ? modes : format.arg(fieldValue, QString(modes).replace(u',', u'&'));
    }
    if (const auto hbm = visibleText(m_ui->hbm); field.box == m_ui->gres && !hbm.isEmpty())
        return (fieldValue.isEmpty() ? QString() : fieldValue + u',') + QStringLiteral("hbm:") + hbm;
    if (field.box == m_ui->folder) {
        const auto& live = m_session.snapshot()->live;
        if (!live || live->host.empty())
            return expandHome(text);
        // sbatch doesn't expand a tilde. Over ssh it runs in the remote home folder, so a relative path works.
        return text == u'~' || text.startsWith(u"~/") ? u'.' + text.mid(1) : text;
    }
    return field.box == m_ui->modes || field.box == m_ui->hbm ? QString() : text;
}

FormCommand SubmitDialog::command() const
{
    Words words{"sbatch"};
    const bool hasGeometry = !visibleText(m_ui->geometry).isEmpty();
    for (const auto& field : m_fields) {
        const auto text = optionValue(field);
        if (text.isEmpty() || text == field.directive || (field.box == m_ui->nodes && hasGeometry))
            continue;
        words.push_back(fmt::format("--{}={}", field.option, text.toStdString()));
        if (field.box == m_ui->geometry)
            words.emplace_back("--no-rotate");
    }
    if (m_ui->exclusive->isChecked() && !m_ui->exclusive->isHidden())
        words.emplace_back("--exclusive");
    if (m_ui->reboot->isChecked() && !m_ui->reboot->isHidden())
        words.emplace_back("--reboot");
    if (m_ui->hold->isChecked())
        words.emplace_back("--hold");
    const auto wrapCommand = singleCommandOf(script());
    if (wrapCommand)
        words.push_back("--wrap=" + *wrapCommand);

    FormCommand command{words, wrapCommand ? std::string() : script()};
    if (const auto scriptCheck = checkScript(script()); !scriptCheck)
        command.problem = {toQString(scriptCheck.error().message()), VerdictLevel::Error};
    else if (m_session.snapshot()->isFinal())
        command.problem = {tr("This history is what really happened, so it takes no job. Try a Change forks it."),
                           VerdictLevel::Error};
    command.predict = std::bind_front(&JobPreview::predict, words);
    return command;
}

void SubmitDialog::check()
{
    if (m_clusterIdentity)
        m_controller->check();
}

void SubmitDialog::showPredictedBlock(const Prediction& prediction)
{
    const auto& present = m_session.snapshot()->present;
    m_ui->blockPreview->setVisible(present.config->torus.has_value());
    if (present.config->torus) {
        m_torus.setProposal(prediction.resources);
        m_torus.setSnapshot(std::make_shared<Snapshot>(Snapshot{present, present}));
        m_ui->blockPreview->display(m_projection, true);
    }
}

} // namespace toroid
