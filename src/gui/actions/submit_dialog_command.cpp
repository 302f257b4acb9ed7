// SPDX-License-Identifier: GPL-3.0-only
// The part of SubmitDialog that turns its fields into a command line.
#include "gui/actions/submit_dialog.h"

#include "base/shell_words.h"
#include "commands/submit/batch_script.h"
#include "gui/actions/job_preview.h"
#include "gui/kit/home_path.h"
#include "gui/session/wording.h"
#include "ui_submit_dialog.h"

namespace toroid {
namespace {

constexpr std::string_view shebangLine = "#!/bin/sh\n";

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

QString constraintWithModes(const QString& constraint, QString modes)
{
    if (constraint.isEmpty())
        return modes;
    // `a|b` becomes `(a|b)&flat`, but `[a|b]` is already grouped.
    const bool needsParentheses = constraint.contains(u'|') && !constraint.contains(u'[');
    const auto format = needsParentheses ? QStringLiteral("(%1)&%2") : QStringLiteral("%1&%2");
    return format.arg(constraint, modes.replace(u',', u'&'));
}

} // namespace

std::string SubmitDialog::Field::chosenOption() const
{
    return unit != nullptr ? unit->currentData().toString().toStdString() : option;
}

const SubmitDialog::Field& SubmitDialog::fieldOf(const QComboBox* box) const
{
    return *std::ranges::find(m_fields, box, &Field::box);
}

QString SubmitDialog::visibleText(const QComboBox* box)
{
    return isOffered(box) ? box->currentText().trimmed() : QString();
}

QString SubmitDialog::gpuValue() const
{
    auto count = effectiveText(m_ui->gpus);
    const auto type = effectiveText(m_ui->gpuType);
    if (count.isEmpty() || (count == fieldOf(m_ui->gpus).directive && type == fieldOf(m_ui->gpuType).directive))
        return {};
    return type.isEmpty() || count.contains(u':') ? count : type + u':' + count;
}

QStringList SubmitDialog::gresOfOtherFields() const
{
    const bool hasGpuOptions = !fieldOf(m_ui->gpus).chosenOption().empty();
    QStringList items;
    for (const auto& [name, amount] : {std::pair("gpu:", hasGpuOptions ? QString() : gpuValue()),
                                       {"shard:", visibleText(m_ui->shards)},
                                       {"hbm:", visibleText(m_ui->hbm)}}) {
        if (!amount.isEmpty())
            items.append(QLatin1String(name) + amount);
    }
    return items;
}

QString SubmitDialog::effectiveText(const QComboBox* box) const
{
    const auto text = visibleText(box);
    return text.isEmpty() ? fieldOf(box).directive : text;
}

QString SubmitDialog::optionValue(const Field& field) const
{
    auto text = visibleText(field.box);
    const auto fieldValue = effectiveText(field.box);
    if (const auto modes = visibleText(m_ui->modes); field.box == m_ui->features && !modes.isEmpty())
        return constraintWithModes(fieldValue, modes);
    if (const auto others = gresOfOtherFields(); field.box == m_ui->gres && !others.isEmpty())
        return (fieldValue.isEmpty() ? QString() : fieldValue + u',') + others.join(u',');
    if (field.box == m_ui->gpus)
        return field.chosenOption().empty() ? QString() : gpuValue();
    if (field.box == m_ui->switches) {
        const auto wait = effectiveText(m_ui->switchWait);
        const auto& waitField = fieldOf(m_ui->switchWait);
        if (fieldValue.isEmpty() || (fieldValue == field.directive && wait == waitField.directive))
            return {};
        return wait.isEmpty() ? fieldValue : fieldValue + u'@' + wait;
    }
    if (text == field.directive)
        return {};
    if (field.box == m_ui->folder) {
        const auto& live = m_session.snapshot()->live;
        if (!live || live->host.empty())
            return expandHome(text);
        // sbatch doesn't expand a tilde. Over ssh it runs in the remote home folder, so a relative path works.
        return text == u'~' || text.startsWith(u"~/") ? u'.' + text.mid(1) : text;
    }
    const QList partsOfOtherOptions{m_ui->modes, m_ui->hbm, m_ui->shards, m_ui->gpuType, m_ui->switchWait};
    return partsOfOtherOptions.contains(field.box) ? QString() : text;
}

FormCommand SubmitDialog::command() const
{
    Words words{"sbatch"};
    for (const auto& field : m_fields) {
        if (const auto text = optionValue(field); !text.isEmpty())
            words.push_back(fmt::format("--{}={}", field.chosenOption(), text.toStdString()));
    }
    for (const auto& flag : m_flags) {
        const bool applies =
            isOffered(flag.box) && (flag.box != m_ui->rotate || !effectiveText(m_ui->geometry).isEmpty());
        if (applies && !flag.isGivenByScript && flag.box->isChecked() == flag.isGivenWhenChecked)
            words.push_back(fmt::format("--{}", flag.option));
    }
    words.insert(words.end(), m_otherOptions.begin(), m_otherOptions.end());
    const auto typedArguments = splitWords(m_ui->arguments->text().toStdString());
    const auto arguments = typedArguments.value_or(Words());
    const auto wrapCommand = arguments.empty() ? singleCommandOf(script()) : std::nullopt;
    if (!arguments.empty()) {
        words.emplace_back("/dev/stdin");
        words.insert(words.end(), arguments.begin(), arguments.end());
    }
    if (wrapCommand)
        words.push_back("--wrap=" + *wrapCommand);

    FormCommand command{words, wrapCommand ? std::string() : script()};
    if (const auto scriptCheck = checkScript(script()); !scriptCheck)
        command.problem = {toQString(scriptCheck.error().message()), VerdictLevel::Error};
    else if (!typedArguments)
        command.problem = {toQString(typedArguments.error().message()), VerdictLevel::Error};
    else if (m_session.snapshot()->cannotBeContinued())
        command.problem = {tr("This history is what really happened, so it takes no job. Try a Change forks it."),
                           VerdictLevel::Error};
    else if (!visibleText(m_ui->switchWait).isEmpty() && effectiveText(m_ui->switches).isEmpty())
        command.problem = {tr("Say how many switches the job should wait for.")};
    else if (!visibleText(m_ui->gpuType).isEmpty() && effectiveText(m_ui->gpus).isEmpty())
        command.problem = {tr("Say how many GPUs of this type the job needs.")};
    command.predict = std::bind_front(&JobPreview::predict, words);
    return command;
}

} // namespace toroid
