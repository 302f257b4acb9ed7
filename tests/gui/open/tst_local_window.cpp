// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/support/desk.h"
#include "support/local_cluster.h"
#include "support/test_registry.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace toroid::testing::local_window_test {

namespace {

QString factOf(Desk& desk, const QString& name)
{
    const auto* form = desk.find<QFormLayout>("Inspector", "facts");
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
        Desk desk(must(sources::fromThisComputer(cluster.file(), "", warnings)), "jobs");
        QCOMPARE(desk.window.findChild<QLabel*>("modeBadge")->text(), "LOCAL");

        desk.click(desk.window.findChild<QPushButton*>("submitButton"));
        QVERIFY(desk.find<QComboBox>("SubmitDialog", "runTime")->isHidden());
        desk.find<QPlainTextEdit>("SubmitDialog", "script")
            ->setPlainText(QString::fromStdString("#!/bin/sh\n#SBATCH -D " + cluster.scratch().folder()
                                                  + "\nsrun echo '<b>first</b>'\n"
                                                    "while [ ! -e go ]; do sleep 0.05; done\ni=0; while [ $i -lt "
                                                    "100000 ]; do i=$((i + 1)); done\necho last; exit 3\n"));
        desk.settle();
        QVERIFY(desk.find<QLabel>("SubmitDialog", "verdict")
                    ->text()
                    .contains(QString::fromStdString("Its folder is " + cluster.scratch().folder())));
        desk.click(desk.submitButton());

        const auto* output = desk.find<QPlainTextEdit>("RunPanel", "output");
        QTRY_COMPARE_WITH_TIMEOUT(output->toPlainText(), "<b>first</b>\n", 30'000);
        QCOMPARE(desk.find<QLabel>("Inspector", "stateBadge")->text(), "Running");
        QCOMPARE(cluster.shell("touch go"), "");
        QCOMPARE(cluster.outcomes(), "1|FAILED|3:0\n");
        QTRY_COMPARE_WITH_TIMEOUT(factOf(desk, "Exit code"), "3", 30'000);
        desk.settle();
        QCOMPARE(output->toPlainText(), "<b>first</b>\nlast\n");
        QVERIFY(factOf(desk, "Step 0").startsWith("echo, Completed"));

        // TotalCPU has the format `MM:SS.mmm`.
        const double seconds = QString::fromStdString(cluster.shell("sacct -X -n -P -o TotalCPU")).mid(3).toDouble();
        const auto shown = desk.find<QLabel>("RunPanel", "cpuText")->text();
        QVERIFY(seconds > 0);
        QVERIFY2(qAbs(shown.section(u' ', 2, 2).toDouble() - seconds) < 0.006, qPrintable(shown));

        cluster.killOwner();
        QTRY_COMPARE_WITH_TIMEOUT(desk.window.findChild<QLabel*>("modeBadge")->text(), "STOPPED", 30'000);
        desk.type("sbatch -D / --wrap true");
        QVERIFY2(desk.consoleText().contains("read-only"), qPrintable(desk.consoleText()));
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
