// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulated_backend.h"
#include "commands/shell.h"
#include "config/check.h"
#include "config/config_edit.h"
#include "config/slurm_conf.h"
#include "support/fixtures.h"
#include "support/qt_test.h"

namespace toroid::testing::slurm_version_test {
namespace {

constexpr SlurmVersion oldRelease{22, 5};

std::vector<ConfigFile> filesWith(const std::string& settings, const std::string& toroidConf = "")
{
    return {{"/c/slurm.conf", settings + "\nNodeName=n1 CPUs=4\nPartitionName=p Nodes=n1 Default=YES DefaultTime=5\n"},
            {"/c/toroid.conf", toroidConf}};
}

std::string textOf(const std::vector<Finding>& findings, Finding::Severity severity)
{
    std::string text;
    for (const auto& finding : findings)
        text += finding.severity == severity ? finding.text() + '\n' : "";
    return text;
}

} // namespace

class SlurmVersionTest : public QObject {
    Q_OBJECT

private slots:
    void theReleaseDecidesTheDefaults_data()
    {
        QTest::addColumn<std::string>("settings");
        QTest::addColumn<std::string>("toroidConf");
        QTest::addColumn<bool>("hasNewDefaults");
        const auto add = [](const char* name, const std::string& settings, const std::string& toroidConf, bool isNew) {
            QTest::newRow(name) << settings << toroidConf << isNew;
        };
        add("unstated", "", "", true);
        add("before the change", "", "SlurmVersion=23.02", false);
        add("at the change", "", "SlurmVersion=23.11", true);
        add("as sinfo prints it", "", "slurmversion = \"22.05.8\" # old\r\n", false);
        add("later than any known", "", "SlurmVersion=31.05", true);
        add("an old plugin", "LaunchType=launch/poe", "", false);
        add("an old plugin, overruled", "LaunchType=launch/poe", "SlurmVersion=24.11", true);
    }

    void theReleaseDecidesTheDefaults()
    {
        QFETCH(const std::string, settings);
        QFETCH(const std::string, toroidConf);
        QFETCH(const bool, hasNewDefaults);
        const auto config = must(loadConfig(filesWith(settings, toroidConf))).config;
        QCOMPARE(config->select.sharesNodes(), hasNewDefaults);
        QCOMPARE(config->select.tracksMemory, hasNewDefaults);
        QCOMPARE(config->priority.multifactor, hasNewDefaults);
    }

    void aBadReleaseIsRefused()
    {
        for (const std::string text : {"24", "2411", "24.13", "new", "24.11.5.1", "-1.5"})
            VERIFY_CONTAINS(loadConfig(filesWith("", "SlurmVersion=" + text)).error().message(), "such as 24.11");
    }

    void aClusterKeepsItsReleaseUntilAnotherIsNamed()
    {
        const auto old = must(loadConfig(filesWith(""), oldRelease)).config;
        QVERIFY(!must(withSetting(*old, {"bf_window", "100"}))->select.sharesNodes());
        QVERIFY(must(withSetting(*old, {"SlurmVersion", "24.11"}))->select.sharesNodes());

        const Scratch scratch;
        scratch.write("slurm.conf", filesWith("").front().text);
        const auto cluster = must(EmulatedBackend::create({old, {}}));
        const Caller caller{.actor = {"root"}, .configPath = scratch.folder()};
        QVERIFY(runCommand({"scontrol", "reconfigure"}, *cluster, caller).succeeded);
        QVERIFY(cluster->state().config != old && !cluster->state().config->select.sharesNodes());
    }

    void checkSaysWhenTheReleaseMatters()
    {
        const auto adviceOn = [](const std::vector<ConfigFile>& files) {
            return textOf(checkConfig(files), Finding::Severity::Advice);
        };
        VERIFY_CONTAINS(adviceOn(filesWith("PriorityType=priority/basic")),
                        "Toroid uses select/cons_tres as 26.05 does, and releases before 23.11 use select/linear");
        QCOMPARE(adviceOn(filesWith("PriorityType=priority/basic\nSelectType=select/linear")), "");
        QCOMPARE(adviceOn(filesWith("", "SlurmVersion=22.05")), "");
    }

    void onlySettingsThatChangeSchedulesAreNamed()
    {
        const auto files = filesWith("HealthCheckProgram=/x\nMailProg=/y\nSlurmdPort=7\nJobSubmitPlugins=lua\n"
                                     "BurstBufferType=burst_buffer/none");
        VERIFY_CONTAINS(joined(must(loadConfig(files)).warnings, "\n"), "model JobSubmitPlugins, HealthCheckProgram;");
        QCOMPARE(std::ranges::count(checkConfig(files), Finding::Severity::Harmless, &Finding::severity), 3);
        QCOMPARE(joined(must(loadConfig(filesWith("MailProg=/y"))).warnings, "\n"), "");
    }
};

TOROID_TEST(SlurmVersionTest)

} // namespace toroid::testing::slurm_version_test

#include "tst_slurm_version.moc"
