// SPDX-License-Identifier: GPL-3.0-only
#include "support/test_registry.h"

#include <QApplication>
#include <QStandardPaths>

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    return toroid::testing::runNamedTest(argc, argv);
}
