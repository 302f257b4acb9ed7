// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/support/test_app.h"
#include "support/local_cluster.h"
#include "support/test_registry.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace toroid::testing::local_window_test {

namespace {

QString factOf(TestApp& app, const QString& name)
{
    const auto* form = app.find<QFormLayout>("Inspector", "facts");
    const auto textAt = [&](int row, QFormLayout::ItemRole role) {
        return qobject_cast<QLabel*>(form->itemAt(row, role)->widget())->text();
    };
    for (int row = 0; row < form->rowCount(); ++row) {
        if (textAt(row, QFormLayout::LabelRole) == name)
            return textAt(row, QFormLayout::FieldRole);
    }
    return {};
}

} // namespace

class LocalWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { style::install(); }

    void aScriptFromTheFormReallyRuns()
    {
        LocalCluster cluster;
        cluster.start();
        Words warnings;
        TestApp app(must(sources::fromThisComputer(cluster.file(), "", warnings)), "jobs");
        QCOMPARE(app.window.findChild<QLabel*>("modeBadge")->text(), "LOCAL");

        app.click(app.window.findChild<QPushButton*>("submitButton"));
        QVERIFY(app.find<QComboBox>("SubmitDialog", "runTime")->isHidden());
        app.find<QPlainTextEdit>("SubmitDialog", "script")
            ->setPlainText(QString::fromStdString("#!/bin/sh\n#SBATCH -D " + cluster.scratch().folder()
                                                  + "\nsrun echo '<b>first</b>'\n"
                                                    "while [ ! -e go ]; do sleep 0.05; done\ni=0; while [ $i -lt "
                                                    "100000 ]; do i=$((i + 1)); done\necho last; exit 3\n"));
        app.waitUntilIdle();
        QVERIFY(app.find<QLabel>("SubmitDialog", "verdict")
                    ->text()
                    .contains(QString::fromStdString("Its folder is " + cluster.scratch().folder())));
        app.click(app.submitButton());

        const auto* output = app.find<QPlainTextEdit>("RunPanel", "output");
        QTRY_COMPARE_WITH_TIMEOUT(output->toPlainText(), "<b>first</b>\n", 30'000);
        QCOMPARE(app.find<QLabel>("Inspector", "stateBadge")->text(), "Running");
        QCOMPARE(cluster.shell("touch go"), "");
        QCOMPARE(cluster.outcomes(), "1|FAILED|3:0\n");
        QTRY_COMPARE_WITH_TIMEOUT(factOf(app, "Exit code"), "3", 30'000);
        app.waitUntilIdle();
        QCOMPARE(output->toPlainText(), "<b>first</b>\nlast\n");
        QVERIFY(factOf(app, "Step 0").startsWith("echo, Completed"));

        // TotalCPU has the format `MM:SS.mmm`.
        const double seconds = QString::fromStdString(cluster.shell("sacct -X -n -P -o TotalCPU")).mid(3).toDouble();
        const auto shown = app.find<QLabel>("RunPanel", "cpuText")->text();
        QVERIFY(seconds > 0);
        QVERIFY2(qAbs(shown.section(u' ', 2, 2).toDouble() - seconds) < 0.006, qPrintable(shown));

        cluster.killServer();
        QTRY_COMPARE_WITH_TIMEOUT(app.window.findChild<QLabel*>("modeBadge")->text(), "STOPPED", 30'000);
        app.type("sbatch -D / --wrap true");
        QVERIFY2(app.consoleText().contains("read-only"), qPrintable(app.consoleText()));
    }

    void theWindowStartsAnOwnerThatGoesWhenIdle()
    {
        const LocalCluster cluster("");
        Words warnings;
        QVERIFY(must(sources::fromThisComputer(cluster.file(), "", warnings))->snapshot()->isRunning);
        QCOMPARE(cluster.await("test -e cluster.toroid.run/socket", "[1]"), "[1]");
        QVERIFY(!must(sources::fromFile(cluster.file()))->snapshot()->isRunning);
    }
};

TOROID_TEST(LocalWindowTest)

} // namespace toroid::testing::local_window_test

#include "tst_local_window.moc"
