// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/askpass.h"

#include <QApplication>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>
#include <cstdio>

namespace toroid::askpass {
namespace {

constexpr const char* markerVariable = "TOROID_ASKPASS";
constexpr const char* offerProperty = "answersSsh";

QString dialogTitle()
{
    return QCoreApplication::translate("Askpass", "Logging In with ssh");
}

bool ask(const QString& prompt, QMessageBox::StandardButtons buttons)
{
    QMessageBox box(QMessageBox::NoIcon, dialogTitle(), {}, buttons);
    box.setTextFormat(Qt::PlainText);
    box.setText(prompt);
    box.setDefaultButton(QMessageBox::No);
    return box.exec() == QMessageBox::Yes;
}

int print(const QString& text)
{
    return std::puts(text.toUtf8().constData()) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace

void offerThisProgram()
{
    qApp->setProperty(offerProperty, true);
}

Environment environment()
{
    if (!qApp->property(offerProperty).toBool())
        return {};
    return {{"SSH_ASKPASS", QCoreApplication::applicationFilePath().toStdString()},
            {"SSH_ASKPASS_REQUIRE", "force"},
            {markerVariable, "1"}};
}

bool isAsked()
{
    return qEnvironmentVariableIsSet(markerVariable);
}

int answer(const QString& prompt)
{
    // ssh says in this variable that it wants no text: a notice, such as to touch a key, or a yes or no.
    const auto kind = qEnvironmentVariable("SSH_ASKPASS_PROMPT");
    if (kind == u"none" || kind == u"confirm")
        return ask(prompt, kind == u"none" ? QMessageBox::Close : QMessageBox::Yes | QMessageBox::No) ? EXIT_SUCCESS
                                                                                                      : EXIT_FAILURE;
    if (prompt.contains(u"(yes/no"))
        return print(ask(prompt, QMessageBox::Yes | QMessageBox::No) ? QStringLiteral("yes") : QStringLiteral("no"));

    QInputDialog dialog;
    dialog.setWindowTitle(dialogTitle());
    dialog.setTextEchoMode(QLineEdit::Password);
    dialog.setLabelText(prompt.trimmed());
    // The host chooses the prompt.
    dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    return dialog.exec() == QDialog::Accepted ? print(dialog.textValue()) : EXIT_FAILURE;
}

} // namespace toroid::askpass
