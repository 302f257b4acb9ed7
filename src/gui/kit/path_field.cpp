// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/path_field.h"

#include "gui/kit/home_path.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>

namespace toroid {

std::string enteredPath(const QLineEdit* field)
{
    return expandHome(field->text()).toStdString();
}

void browseForToroidFile(QLineEdit* field, const QString& title)
{
    const auto filter = QCoreApplication::translate("PathField", "Toroid files (*.toroid)");
    const auto path = QFileDialog::getSaveFileName(field->window(), title, expandHome(field->text()), filter, nullptr,
                                                   QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty())
        field->setText(path);
}

} // namespace toroid
