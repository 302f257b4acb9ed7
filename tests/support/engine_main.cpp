// SPDX-License-Identifier: GPL-3.0-only
#include "support/test_registry.h"

#include <QCoreApplication>

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    const QCoreApplication application(argc, argv);
    return toroid::testing::runNamedTest(argc, argv);
}
