// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"

#include "gui/kit/style.h"
#include "ui_command_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace toroid {
namespace {

constexpr int maxFieldsInOneColumn = 9;

} // namespace

CommandDialog::CommandDialog(CommandForm form, Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::CommandDialog>())
    , m_form(std::move(form))
{
    m_ui->setupUi(this);
    m_controller = new FormController(this, {m_ui->commandLine, m_ui->verdict, m_ui->buttons, m_ui->impact}, session,
                                      [this] { return command(); });
    setWindowTitle(m_form.title);
    m_ui->title->setText(m_form.title);
    style::setTextOrHide(m_ui->explanation, m_form.explanation);
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(m_form.verb);
    for (const auto& field : m_form.fields)
        addField(field);
    if (std::ssize(m_form.fields) > maxFieldsInOneColumn)
        setMinimumWidth(680);
    m_controller->check();
}

CommandDialog::~CommandDialog() = default;

void CommandDialog::addField(const CommandForm::Field& field)
{
    QWidget* widget = nullptr;
    QLineEdit* input = nullptr;
    if (field.choices.isEmpty()) {
        widget = input = new QLineEdit;
    } else {
        auto* box = new QComboBox;
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setCompleter(nullptr);
        box->addItems(field.choices);
        box->setCurrentIndex(static_cast<int>(field.choices.indexOf(field.value)));
        widget = box;
        input = box->lineEdit();
    }
    widget->setObjectName(QString(field.key).remove(u'=').remove(u'-'));
    widget->setFont(style::literalFont());
    input->setText(field.value);
    input->setPlaceholderText(field.hint);
    connect(input, &QLineEdit::textChanged, m_controller, &FormController::check);

    auto* label = new QLabel(field.label);
    label->setTextFormat(Qt::PlainText);
    label->setBuddy(widget);
    const int count = static_cast<int>(m_form.fields.size());
    const int rows = count > maxFieldsInOneColumn ? (count + 1) / 2 : count;
    const int index = static_cast<int>(m_inputs.size());
    const int labelColumn = index / rows * 2;
    m_ui->fields->addWidget(label, index % rows, labelColumn);
    m_ui->fields->addWidget(widget, index % rows, labelColumn + 1);
    m_ui->fields->setColumnStretch(labelColumn + 1, 1);
    if (m_inputs.empty())
        widget->setFocus();
    m_inputs.push_back(input);
}

bool CommandDialog::isFieldSent(std::size_t index) const
{
    const auto& field = m_form.fields[index];
    return field.required || m_inputs[index]->text().trimmed() != field.value.trimmed();
}

std::optional<QString> CommandDialog::fieldValue(std::size_t index) const
{
    const auto& field = m_form.fields[index];
    const auto text = m_inputs[index]->text().trimmed();
    if (!text.isEmpty())
        return field.isRange && !text.contains(u'-') ? text + u'-' + text : text;
    if (!field.fallbackFieldKey.isEmpty())
        return fieldValue(std::ranges::find(m_form.fields, field.fallbackFieldKey, &CommandForm::Field::key)
                          - m_form.fields.begin());
    return field.required ? std::nullopt : field.valueIfCleared;
}

Words CommandDialog::commandLine() const
{
    auto words = m_form.command;
    const CommandForm::Field* previousField = nullptr;
    for (std::size_t index = 0; index < m_inputs.size(); ++index) {
        const auto& field = m_form.fields[index];
        if (!isFieldSent(index))
            continue;
        const auto text = fieldValue(index).value_or(QString());
        if (previousField != nullptr && previousField->key == field.key)
            words.back() += ',' + text.toStdString();
        else
            words.push_back((field.key + text).toStdString());
        if (!field.additionalKey.isEmpty())
            words.push_back((field.additionalKey + text).toStdString());
        previousField = &field;
    }
    words.insert(words.end(), m_form.trailingWords.begin(), m_form.trailingWords.end());
    return words;
}

FormCommand CommandDialog::command() const
{
    const auto words = commandLine();
    for (std::size_t index = 0; index < m_inputs.size(); ++index) {
        if (isFieldSent(index) && !fieldValue(index))
            return {.words = words, .problem = {tr("Fill in: %1.").arg(m_form.fields[index].label)}};
    }
    if (!m_inputs.empty() && words == m_form.command)
        return {.words = words, .problem = {tr("Nothing is changed yet.")}};
    return {words};
}

} // namespace toroid
