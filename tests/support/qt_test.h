// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "support/fixtures.h"
#include "support/test_registry.h"

#include <QTest>

template <>
inline char* QTest::toString(const std::string& t)
{
    return qstrdup(t.c_str());
}

/// Like QVERIFY, but a failure shows the text.
#define VERIFY_CONTAINS(text, part) \
    QVERIFY2(std::string(text).find(part) != std::string::npos, std::string(text).c_str())

namespace toroid::testing {

/// Declares the columns `input` and `expected`, with rows named after their input.
inline void addRows(std::initializer_list<std::pair<std::string, std::string>> rows)
{
    QTest::addColumn<std::string>("input");
    QTest::addColumn<std::string>("expected");
    int number = 0;
    for (const auto& [input, expected] : rows)
        QTest::addRow("%d: %s", ++number, excerpt(input).c_str()) << input << expected;
}

} // namespace toroid::testing
