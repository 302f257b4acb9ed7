// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QTest>

#include <filesystem>
#include <iostream>
#include <map>
#include <string>

namespace toroid::testing {

using TestFunction = int (*)(int argc, char** argv);

/// By the NAME of each tst_NAME.cpp in this program.
inline std::map<std::string, TestFunction>& registeredTests()
{
    static std::map<std::string, TestFunction> tests;
    return tests;
}

inline bool registerTest(const char* file, TestFunction run) noexcept
{
    const auto name = std::filesystem::path(file).stem().string().substr(std::string_view("tst_").size());
    return registeredTests().emplace(name, run).second;
}

template <class Test>
int runTestClass(int argc, char** argv)
{
    Test test;
    return QTest::qExec(&test, argc, argv);
}

/// `PROGRAM NAME [Qt Test's arguments]`. Each test gets a process of its own, as tests change the environment.
inline int runNamedTest(int argc, char** argv)
{
    const auto found = registeredTests().find(argc > 1 ? argv[1] : "");
    if (found == registeredTests().end()) {
        std::cerr << "Name one of these tests:\n";
        for (const auto& [name, run] : registeredTests())
            std::cerr << "  " << name << '\n';
        return 2;
    }
    QCoreApplication::setApplicationName(QString::fromStdString("tst_" + found->first));
    return found->second(argc - 1, argv + 1);
}

} // namespace toroid::testing

/// Takes the place of QTEST_MAIN, so that one program can hold many test classes.
#define TOROID_TEST(Class) const bool isRegistered = registerTest(__FILE__, runTestClass<Class>);
