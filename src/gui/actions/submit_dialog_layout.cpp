// SPDX-License-Identifier: GPL-3.0-only
// The part of SubmitDialog that arranges its fields. What most jobs need is always shown, and the rest is in sections
// below it, of which at most one is open.
#include "gui/actions/submit_dialog.h"

#include "gui/kit/accelerators.h"
#include "ui_submit_dialog.h"

namespace toroid {
namespace {

std::array<QToolButton*, 4> sectionButtons(const Ui::SubmitDialog& ui)
{
    return {ui.timingSection, ui.placementSection, ui.otherSection, ui.accountSection};
}

} // namespace

void SubmitDialog::setRowVisible(QWidget* field, bool isVisible)
{
    // An amount shares its row with the list of its units, in a widget of their own.
    for (auto* form : findChildren<QFormLayout*>()) {
        for (auto* widget : {field, field->parentWidget()}) {
            if (form->indexOf(widget) >= 0)
                form->setRowVisible(widget, isVisible);
        }
    }
    field->setVisible(isVisible);
}

bool SubmitDialog::isOffered(const QWidget* widget)
{
    return !widget->isHidden() || !widget->testAttribute(Qt::WA_WState_ExplicitShowHide);
}

void SubmitDialog::connectSections()
{
    int index = 0;
    m_ui->leftPages->hide();
    m_ui->rightPages->hide();
    for (auto* button : sectionButtons(*m_ui)) {
        connect(button, &QToolButton::toggled, this, [this, section = index++](bool isOpen) {
            if (!isOpen)
                return;
            for (auto* pages : {m_ui->leftPages, m_ui->rightPages}) {
                pages->setCurrentIndex(section);
                pages->show();
            }
            assignAccelerators();
        });
    }
}

void SubmitDialog::updateSections()
{
    const QStringList titles{tr("Timing"), tr("Placement"), tr("Other resources"), tr("Account and tasks")};
    int section = 0;
    for (auto* button : sectionButtons(*m_ui)) {
        const auto isInSection = [&](const QWidget* widget) {
            return isOffered(widget)
                   && (m_ui->leftPages->widget(section)->isAncestorOf(widget)
                       || m_ui->rightPages->widget(section)->isAncestorOf(widget));
        };
        const auto filledCount =
            std::ranges::count_if(
                m_fields,
                [&](const Field& field) { return isInSection(field.box) && !effectiveText(field.box).isEmpty(); })
            + std::ranges::count_if(m_flags,
                                    [&](const Flag& flag) { return isInSection(flag.box) && flag.box->isChecked(); });
        button->setText(filledCount > 0 ? tr("%1 (%2)").arg(titles[section]).arg(filledCount) : titles[section]);
        button->setShortcut(QKeySequence(Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + section)));
        button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
        button->setVisible(std::ranges::any_of(m_fields, isInSection, &Field::box)
                           || std::ranges::any_of(m_flags, isInSection, &Flag::box));
        if (button->isHidden() && button->isChecked())
            m_ui->timingSection->setChecked(true);
        ++section;
    }
}

void SubmitDialog::alignLabels()
{
    for (const auto& [mainForm, pages] :
         {std::pair(m_ui->jobForm, m_ui->leftPages), {m_ui->sizeForm, m_ui->rightPages}}) {
        QWidgetList labels;
        int width = 0;
        auto forms = pages->findChildren<QFormLayout*>();
        forms.append(mainForm);
        for (const auto* form : forms) {
            for (int row = 0; row < form->rowCount(); ++row) {
                const auto* item = form->itemAt(row, QFormLayout::LabelRole);
                if (item == nullptr || !isOffered(item->widget()))
                    continue;
                labels.append(item->widget());
                item->widget()->setMinimumWidth(0);
                width = std::max(width, item->widget()->sizeHint().width());
            }
        }
        for (auto* label : labels)
            label->setMinimumWidth(width);
    }
}

/// There are more fields than letters, so some labels have the same Alt letter. This gives each visible label and check
/// box a letter of its own. Those outside the sections choose first, so that their letters stay put.
void SubmitDialog::assignAccelerators()
{
    QWidgetList widgets;
    QStringList captions;
    for (const auto* parent :
         {static_cast<QWidget*>(this), m_ui->leftPages->currentWidget(), m_ui->rightPages->currentWidget()}) {
        for (auto* widget : parent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            const auto* label = qobject_cast<QLabel*>(widget);
            const bool isCaption =
                label != nullptr ? label->buddy() != nullptr : qobject_cast<QCheckBox*>(widget) != nullptr;
            if (isCaption && isOffered(widget)) {
                widgets.append(widget);
                captions.append(
                    m_originalCaptions.try_emplace(widget, widget->property("text").toString()).first->second);
            }
        }
    }
    captions = withUniqueAccelerators(captions);
    for (qsizetype index = 0; index < widgets.size(); ++index)
        widgets[index]->setProperty("text", captions[index]);
}

} // namespace toroid
