// SPDX-License-Identifier: GPL-3.0-only
#include "support/test_registry.h"

#include <QDir>
#include <QFile>
#include <QImage>
#include <QProcess>
#include <QSet>
#include <QTemporaryDir>
#include <QTest>

namespace toroid::testing::program_test {

namespace {

struct Outcome {
    int status = 0;
    QString errors;
};

qsizetype colourCount(const QImage& image)
{
    QSet<QRgb> colours;
    for (int y = 0; y < image.height(); y += 3) {
        for (int x = 0; x < image.width(); x += 3)
            colours.insert(image.pixel(x, y));
    }
    return colours.size();
}

} // namespace

/// Tests the `toroid` executable by starting it as a process.
class ProgramTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Runs the program. Each of `settings` is an environment variable, as NAME=VALUE.
    Outcome toroid(const QStringList& arguments, const QStringList& settings = {})
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start("env", QStringList{"XDG_CONFIG_HOME=" + m_folder.path()} + settings
                                 + QStringList{qEnvironmentVariable("TOROID_BIN") + "/toroid"} + arguments);
        const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardError())};
    }

private slots:
    void drawsEveryPageOnEveryDisplay_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QStringList>("settings");
        for (const auto* page :
             {"welcome", "overview", "machine", "jobs", "schedule", "nodes", "partitions", "blocks", "configuration"})
            QTest::newRow(page) << page << QStringList();
        for (const auto* setting : {"QT_XCB_GL_INTEGRATION=none", "QT_QUICK_BACKEND=software",
                                    "QT_QPA_PLATFORM=offscreen", "MESA_GL_VERSION_OVERRIDE=2.1", "DISPLAY="})
            QTest::newRow(setting) << "machine" << QStringList{setting};
    }

    void drawsEveryPageOnEveryDisplay()
    {
        QFETCH(const QString, page);
        QFETCH(const QStringList, settings);
        QFile::remove(m_folder.filePath("shot.png"));
        const auto outcome = toroid({"--at", "+500000", "--page", page, "--screenshot", "shot.png"}, settings);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));

        const QImage shot(m_folder.filePath("shot.png"));
        QCOMPARE(shot.size(), QSize(1280, 720));
        // Check the page's body, from a table's first row down. A blank page would have few colours.
        QVERIFY(colourCount(shot.copy(250, 155, 650, 325)) > 30);
    }

    void drawsTheQmlPagesOfTheExamples_data()
    {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("page");
        QTest::newRow("modes") << "theta" << "features";
        QTest::newRow("power") << "capped" << "layouts";
        QTest::newRow("a torus of nodes") << "pods" << "machine";
        QTest::newRow("racks") << "mira" << "layouts";
    }

    void drawsTheQmlPagesOfTheExamples()
    {
        QFETCH(const QString, example);
        QFETCH(const QString, page);
        const auto outcome = toroid({"--example", example, "--page", page, "--screenshot", "example.png"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QVERIFY(colourCount(QImage(m_folder.filePath("example.png")).copy(250, 155, 650, 250)) > 30);
    }

    void aScreenshotNeitherReadsNorWritesTheSettings()
    {
        const QTemporaryDir home;
        QVERIFY(QDir(home.path()).mkdir("toroid"));
        const QByteArray chosen = "[General]\ndarkTheme=false\n";
        QFile settings(home.filePath("toroid/toroid.conf"));
        QVERIFY(settings.open(QIODevice::WriteOnly));
        settings.write(chosen);
        settings.close();

        const auto outcome = toroid({"--example", "pe", "--page", "welcome", "--screenshot", "large.png"},
                                    {"XDG_CONFIG_HOME=" + home.path(), "QT_SCALE_FACTOR=2"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const QImage shot(m_folder.filePath("large.png"));
        QCOMPARE(shot.size(), QSize(2560, 1440));
        QVERIFY(shot.pixelColor(1280, 4).lightness() < 64);
        QVERIFY(settings.open(QIODevice::ReadOnly));
        QCOMPARE(settings.readAll(), chosen);
    }

    void refusesBadInputAndWritesNothing_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("missing file") << QStringList{"new.toroid"} << "new.toroid: No such file";
        QTest::newRow("foreign file") << QStringList{"slurm.conf"} << "slurm.conf: not a Toroid file";
        QTest::newRow("broken configuration")
            << QStringList{"new.toroid", "--conf", "."} << "slurm.conf:2: partition p: there is no node n5";
        QTest::newRow("unknown example") << QStringList{"--example", "deep-thought"}
                                         << "choose from: campus capped mira";
        QTest::newRow("unknown page") << QStringList{"--page", "weather"} << "has no page 'weather'; it has ";
        QTest::newRow("moment outside") << QStringList{"--at", "1999-01-01"} << "outside the history";
    }

    void refusesBadInputAndWritesNothing()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, message);
        QFile config(m_folder.filePath("slurm.conf"));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write("NodeName=n[1-4]\nPartitionName=p Nodes=n[1-5]\n");
        config.close();

        const auto outcome = toroid(arguments + QStringList{"--screenshot", "refused.png"});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains(message), qPrintable(outcome.errors));
        QVERIFY(!QFile::exists(m_folder.filePath("new.toroid")));
        QVERIFY(!QFile::exists(m_folder.filePath("refused.png")));
    }
};

TOROID_TEST(ProgramTest)

} // namespace toroid::testing::program_test

#include "tst_program.moc"
