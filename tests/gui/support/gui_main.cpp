// SPDX-License-Identifier: GPL-3.0-only
#include "support/test_registry.h"

#include <QApplication>
#include <QLocale>
#include <QStandardPaths>

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);
    // Whether the C locale groups digits depends on the release of Qt.
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    return toroid::testing::runNamedTest(argc, argv);
}
