// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"

#include "gui/kit/style.h"
#include "ui_command_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace toroid {
namespace {

constexpr int maxFieldsInOneColumn = 9;

QString withDeletedItemsLifted(const QString& list, const QString& oldList)
{
    auto items = list.split(u',', Qt::SkipEmptyParts);
    for (const auto& oldItem : oldList.split(u',', Qt::SkipEmptyParts)) {
        const QString key = oldItem.section(u'=', 0, 0) + u'=';
        if (std::ranges::none_of(
                items, [&](const QString& item) { return item.trimmed().startsWith(key, Qt::CaseInsensitive); }))
            items.append(key + QStringLiteral("-1"));
    }
    return items.join(u',');
}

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
    for (auto first = m_form.fields.begin(); first != m_form.fields.end();) {
        const auto last = std::find_if(first, m_form.fields.end(),
                                       [&](const auto& field) { return field.section != first->section; });
        addSection({first, last});
        first = last;
    }
    m_ui->sections->setVisible(!m_sections.empty());
    m_ui->pages->setVisible(!m_inputs.empty());
    updateSectionTitles();
    if (std::ssize(m_form.fields) > maxFieldsInOneColumn)
        setMinimumWidth(680);
    m_controller->check();
}

CommandDialog::~CommandDialog() = default;

void CommandDialog::addSection(std::span<const CommandForm::Field> fields)
{
    if (!fields.front().section.isEmpty())
        addSectionButton(fields.front().section);
    auto* page = new QWidget;
    m_ui->pages->addWidget(page);
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins({});
    grid->setSpacing(8);
    const int count = static_cast<int>(fields.size());
    const int rows = std::ssize(m_form.fields) > maxFieldsInOneColumn ? (count + 1) / 2 : count;
    for (int index = 0; index < count; ++index) {
        auto* widget = addInput(fields[index]);
        auto* label = new QLabel(fields[index].label);
        label->setTextFormat(Qt::PlainText);
        label->setBuddy(widget);
        const int labelColumn = index / rows * 2;
        grid->addWidget(label, index % rows, labelColumn);
        grid->addWidget(widget, index % rows, labelColumn + 1);
        grid->setColumnStretch(labelColumn + 1, 1);
        if (m_inputs.size() == 1)
            widget->setFocus();
    }
    grid->setRowStretch(rows, 1);
}

void CommandDialog::addSectionButton(const QString& title)
{
    const int index = static_cast<int>(m_sections.size());
    auto* button = new QToolButton;
    button->setProperty("role", "segment");
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(index == 0);
    button->setFocusPolicy(Qt::StrongFocus);
    m_ui->sectionsLayout->addWidget(button);
    connect(button, &QToolButton::toggled, this, [this, index](bool isOpen) {
        if (isOpen)
            m_ui->pages->setCurrentIndex(index);
    });
    m_sections.emplace_back(title, button);
}

void CommandDialog::updateSectionTitles()
{
    int key = Qt::Key_1;
    for (const auto& [title, button] : m_sections) {
        int sentCount = 0;
        for (std::size_t index = 0; index < m_inputs.size(); ++index)
            sentCount += m_form.fields[index].section == title && isFieldSent(index) ? 1 : 0;
        button->setText(sentCount > 0 ? tr("%1 (%2)").arg(title).arg(sentCount) : title);
        // setText() clears the shortcut.
        button->setShortcut(QKeySequence(Qt::ALT | static_cast<Qt::Key>(key++)));
        button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
    }
}

QWidget* CommandDialog::addInput(const CommandForm::Field& field)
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
    // The label says what a setting does, and an administrator may know it only by Slurm's name.
    if (!field.section.isEmpty())
        widget->setToolTip(widget->objectName());
    connect(input, &QLineEdit::textChanged, this, [this, index = m_inputs.size()] { handleEdit(index); });
    m_inputs.push_back(input);
    return widget;
}

void CommandDialog::handleEdit(std::size_t index)
{
    if (const auto& rival = m_form.fields[index].rivalFieldKey; !rival.isEmpty() && !m_inputs[index]->text().isEmpty())
        m_inputs[indexOfField(rival)]->clear();
    updateSectionTitles();
    m_controller->check();
}

std::size_t CommandDialog::indexOfField(const QString& key) const
{
    return std::ranges::find(m_form.fields, key, &CommandForm::Field::key) - m_form.fields.begin();
}

bool CommandDialog::isFieldSent(std::size_t index) const
{
    const auto& field = m_form.fields[index];
    // Both set the same value, so sending the cleared field could undo the other.
    if (!field.rivalFieldKey.isEmpty() && !m_inputs[indexOfField(field.rivalFieldKey)]->text().trimmed().isEmpty())
        return false;
    return field.required || m_inputs[index]->text().trimmed() != field.value.trimmed();
}

std::optional<QString> CommandDialog::fieldValue(std::size_t index) const
{
    const auto& field = m_form.fields[index];
    const auto text = m_inputs[index]->text().trimmed();
    if (field.isTresList)
        return withDeletedItemsLifted(text, field.value);
    if (!text.isEmpty())
        return field.isRange && !text.contains(u'-') ? text + u'-' + text : text;
    if (!field.fallbackFieldKey.isEmpty())
        return fieldValue(indexOfField(field.fallbackFieldKey));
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
