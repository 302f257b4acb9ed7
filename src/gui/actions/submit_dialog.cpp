// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/submit_dialog.h"

#include "base/files.h"
#include "base/shell_words.h"
#include "commands/submit/batch_script.h"
#include "gui/actions/choices.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "slurmtext/key_value.h"
#include "ui_submit_dialog.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace toroid {
namespace {

constexpr qint64 maxScriptBytes = 1'000'000;

/// Maps each template's name to its values, which are keyed by sbatch option or by the object name of a check box or a
/// list of units.
QVariantMap savedTemplates()
{
    return QSettings().value("jobTemplates").toMap();
}

/// Returns the script's own options, as sbatch would read them.
Result<Options> optionsOfScript(std::string_view script)
{
    auto options = TRY(readDirectives(script, "script"));
    if (!options.has("ignore-pbs"))
        options.append(TRY(readForeignDirectives(script, "script")));
    return options;
}

/// Chooses the first unit that the script uses, and locks it there, because sbatch refuses two units for most amounts.
void takeUnitFromScript(QComboBox* unit, const Options& directives)
{
    int index = 0;
    while (index < unit->count() && !directives.has(unit->itemData(index).toString().toStdString()))
        ++index;
    const bool isGiven = index < unit->count();
    if (isGiven)
        unit->setCurrentIndex(index);
    unit->setEnabled(!isGiven && unit->count() > 1);
}

/// Returns the script's value for a field. --switches=COUNT@TIME and --gpus=TYPE:COUNT are each split between two
/// fields.
QString directiveFor(std::string_view option, std::string_view gpuOption, const Options& directives)
{
    if (option == gpuOption || option == "gpu-type") {
        const auto gpus = toQString(directives.value(gpuOption).value_or(""));
        // A list of several types stays whole.
        const auto colon = gpus.contains(u',') ? -1 : gpus.indexOf(u':');
        return option == gpuOption ? gpus.mid(colon + 1) : gpus.left(std::max<qsizetype>(colon, 0));
    }
    const bool isWait = option == "switch-wait";
    const auto value = toQString(directives.value(isWait ? "switches" : option).value_or(""));
    if (isWait)
        return value.section(u'@', 1);
    return option == "switches" ? value.section(u'@', 0, 0) : value;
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
    listFields();
    connectSections();
    m_ui->blockPreview->setVisible(session.state().config->torus.has_value());
    m_ui->templates->setCompleter(nullptr);
    m_ui->templates->lineEdit()->setPlaceholderText(tr("Choose or name one"));
    m_ui->script->setFont(style::fixedFont());
    m_ui->script->setPlainText(QStringLiteral("#!/bin/sh\nsrun hostname\n"));
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Submit"));

    connect(m_ui->nodes, &QComboBox::currentTextChanged, this, [this](const QString& size) {
        const auto& config = *m_session.snapshot()->present.config;
        const auto geometries = choices::geometries(config, size);
        if (!geometries.contains(m_ui->geometry->currentText()))
            m_ui->geometry->clearEditText();
        setChoices(m_ui->geometry, geometries, config.torus.has_value());
    });
    connect(m_ui->geometry, &QComboBox::currentTextChanged, this, &SubmitDialog::fitSizeToGeometry);
    connect(m_ui->partition, &QComboBox::currentTextChanged, this, &SubmitDialog::fillPartitionChoices);
    connect(m_ui->gpuType, &QComboBox::currentTextChanged, this, &SubmitDialog::fillPartitionChoices);
    connect(m_ui->gpusUnit, &QComboBox::currentIndexChanged, this, &SubmitDialog::fillPartitionChoices);
    for (const auto& [box, other] : {std::pair(m_ui->exclusive, m_ui->ownNodes), {m_ui->ownNodes, m_ui->exclusive}})
        connect(box, &QCheckBox::clicked, other, [opposite = other] { opposite->setChecked(false); });
    connect(&session, &Session::actorChanged, this, [this] {
        if (isVisible()) {
            fillChoices();
            check();
        }
    });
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
    connect(this, &QDialog::finished, this, [this] {
        m_otherOptions.clear();
        m_ui->arguments->clear();
    });
    connect(m_ui->arguments, &QLineEdit::textEdited, this, &SubmitDialog::check);

    fillChoices();
    fillTemplates();
}

SubmitDialog::~SubmitDialog()
{
    // The picture refers to m_projection, which is destroyed before the dialog's children are.
    delete m_ui->blockPreview;
}

void SubmitDialog::listFields()
{
    m_fields = {
        {"job-name", m_ui->name, tr("Optional")},
        {"partition", m_ui->partition, tr("The default")},
        {"account", m_ui->account, tr("The default")},
        {"qos", m_ui->qos, tr("The default")},
        {"reservation", m_ui->reservation, tr("None")},
        {"nodes", m_ui->nodes, tr("As needed")},
        {"geometry", m_ui->geometry, tr("Any that fits")},
        {"conn-type", m_ui->wiring, tr("As configured")},
        {"mloader-image", m_ui->image, tr("The default")},
        {"ntasks", m_ui->tasks, tr("The default"), {}, m_ui->tasksUnit},
        {"cpus-per-task", m_ui->cpus, tr("The default"), {}, m_ui->cpusUnit},
        {"mem", m_ui->memory, tr("The default"), {}, m_ui->memoryUnit},
        {"constraint", m_ui->features, tr("Any")},
        {"prefer", m_ui->preferred, tr("None")},
        {"modes", m_ui->modes, tr("Any")},
        {"hbm", m_ui->hbm, tr("None")},
        {"gpus", m_ui->gpus, tr("None"), {}, m_ui->gpusUnit},
        {"gpu-type", m_ui->gpuType, tr("Any")},
        {"sockets-per-node", m_ui->sockets, tr("Required")},
        {"shards", m_ui->shards, tr("None")},
        {"gres", m_ui->gres, tr("None")},
        {"licenses", m_ui->licences, tr("None")},
        {"tmp", m_ui->tmpDisk, tr("Any")},
        {"switches", m_ui->switches, tr("Any number")},
        {"switch-wait", m_ui->switchWait, tr("The longest")},
        {"network", m_ui->network, tr("The default")},
        {"time", m_ui->timeLimit, tr("The default")},
        {"begin", m_ui->begin, tr("At once")},
        {"deadline", m_ui->deadline, tr("None")},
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
        if (field.unit != nullptr)
            connect(field.unit, &QComboBox::currentIndexChanged, this, &SubmitDialog::check);
    }
    m_flags = {
        {"no-rotate", m_ui->rotate, /*isGivenWhenChecked=*/false},
        {"exclusive", m_ui->exclusive},
        {"exclusive=user", m_ui->ownNodes},
        {"reboot", m_ui->reboot},
        {"hold", m_ui->hold},
    };
    for (const auto& flag : m_flags)
        connect(flag.box, &QCheckBox::toggled, this, &SubmitDialog::check);
}

void SubmitDialog::showEvent(QShowEvent* event)
{
    fillChoices();
    check();
    m_ui->name->setFocus();
    QDialog::showEvent(event);
}

void SubmitDialog::readScript()
{
    // If a directive can't be parsed yet, keep the fields as they are. The preview shows the error.
    if (const auto directives = optionsOfScript(script())) {
        for (auto& field : m_fields) {
            if (field.unit != nullptr)
                takeUnitFromScript(field.unit, *directives);
            const auto directive = directiveFor(field.chosenOption(), fieldOf(m_ui->gpus).chosenOption(), *directives);
            if (std::exchange(field.directive, directive) != directive)
                field.box->setEditText(directive);
            field.box->lineEdit()->setPlaceholderText(directive.isEmpty() ? field.hint
                                                                          : tr("%1, by the script").arg(directive));
        }
        for (auto& flag : m_flags) {
            const auto [option, value, hasValue] = splitKeyValue(flag.option);
            const bool isGiven = directives->value(option) == value;
            if (std::exchange(flag.isGivenByScript, isGiven) != isGiven)
                flag.box->setChecked(isGiven == flag.isGivenWhenChecked);
        }
    }
    check();
}

void SubmitDialog::fillIn(const std::string& jobScript, const Words& options, const Words& arguments)
{
    fillChoices();
    m_ui->script->setPlainText(toQString(jobScript));
    resetFields();
    for (auto* box : {m_ui->timeLimit, m_ui->nodes})
        box->setEditText(fieldOf(box).directive);
    m_otherOptions.clear();
    m_ui->arguments->setText(toQString(quotedLine(arguments)));
    for (const auto& option : options) {
        const auto [name, value, hasValue] = splitKeyValue(std::string_view(option).substr(2));
        const auto flag = std::ranges::find(m_flags, std::string_view(option).substr(2), &Flag::option);
        if (flag != m_flags.end() && isOffered(flag->box))
            flag->box->setChecked(flag->isGivenWhenChecked);
        else if (!hasValue || !takeOption(name, toQString(std::string(value))))
            m_otherOptions.push_back(option);
    }
    check();
}

bool SubmitDialog::takeOption(std::string_view name, const QString& value)
{
    // The field for other GRES doesn't offer GPUs.
    if (name == "gres" && value.startsWith(u"gpu:") && !value.contains(u',') && fieldOf(m_ui->gres).directive.isEmpty())
        return takeOption("gpus-per-node", value.section(u':', 1));
    for (const auto& field : m_fields) {
        const int unit = field.unit != nullptr ? field.unit->findData(toQString(std::string(name))) : -1;
        if (!isOffered(field.box) || (field.unit != nullptr ? unit < 0 : name != field.option))
            continue;
        if (field.unit != nullptr && unit != field.unit->currentIndex()) {
            if (!field.box->currentText().isEmpty())
                return false;
            field.unit->setCurrentIndex(unit);
        }
        field.box->setEditText(value);
        return true;
    }
    return false;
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
            m_ui->script->setPlainText(toQString(std::string(withoutByteOrderMark(*text))));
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
    for (const auto& field : m_fields) {
        if (field.unit != nullptr && field.unit->isEnabled())
            field.unit->setCurrentIndex(std::max(0, field.unit->findData(values[field.unit->objectName()])));
        field.box->setEditText(values[field.option].toString());
    }
    for (const auto& flag : m_flags)
        flag.box->setChecked(flag.isGivenByScript ? flag.isGivenWhenChecked : values[flag.box->objectName()].toBool());
}

void SubmitDialog::saveTemplate()
{
    QVariantMap values{{"script", m_ui->script->toPlainText()}};
    for (const auto& flag : m_flags)
        values[flag.box->objectName()] = flag.box->isChecked();
    for (const auto& field : m_fields) {
        values[field.option] = field.box->currentText();
        if (field.unit != nullptr)
            values[field.unit->objectName()] = field.unit->currentData();
    }
    const auto name = m_ui->templates->currentText().trimmed();
    auto templates = savedTemplates();
    templates[name] = values;
    settings::makeFolderPrivate();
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

void SubmitDialog::check()
{
    // The command line can't take back a flag that the script gives.
    for (const auto& flag : m_flags)
        flag.box->setEnabled(!flag.isGivenByScript);
    updateSections();
    if (const bool fieldsAreFilled = m_clusterIdentity.has_value(); fieldsAreFilled)
        m_controller->check();
}

void SubmitDialog::showPredictedBlock(const Prediction& prediction)
{
    const auto& present = m_session.snapshot()->present;
    m_ui->blockPreview->setVisible(present.config->torus.has_value());
    if (present.config->torus) {
        m_torus.setProposal(prediction.resources);
        m_torus.setSnapshot(std::make_shared<Snapshot>(Snapshot{.state = present, .present = present}));
        m_ui->blockPreview->display(m_projection, /*isPictureOnly=*/true);
    }
}

} // namespace toroid
