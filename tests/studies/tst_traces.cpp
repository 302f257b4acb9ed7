// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/toroid_file.h"
#include "studies/simulation.h"
#include "support/qt_test.h"
#include "support/schedule_checker.h"

namespace toroid::testing::traces_test {

namespace {

std::string tracePath(const std::string& name)
{
    return environment("TOROID_TRACES") + "/" + name;
}

bool isNear(double actual, double published, double tolerance)
{
    return std::abs(actual - published) <= tolerance * published;
}

} // namespace

/// Simulates real workloads, which can't be shipped with Toroid. TOROID_TRACES names their folder.
class TracesTest : public QObject {
    Q_OBJECT

private slots:
    void miraRunsOnItsTorus()
    {
        const auto trace = tracePath("mira-2018.swf.gz");
        if (!existsAndIsNotEmpty(trace))
            QSKIP("the trace is not in TOROID_TRACES");
        const Scratch scratch;
        const SimulationSetup setup{.config = configOf(torusConf("bgq[0000x1233]")),
                                    .policy = Policy::Easy,
                                    .path = scratch.path("mira.toroid")};
        const auto summary = must(simulate(must(readSwf(trace)), setup));
        QCOMPARE(summary.jobs, 22'508);
        QCOMPARE(summary.skipped(), 0);
        constexpr double waitWithoutGeometry = 46'783;
        QCOMPARE_LE(summary.meanWaitSeconds, 1.05 * waitWithoutGeometry);

        const auto cluster = must(EmulatedBackend::open(setup.path));
        const auto verdict = checker::check(outputOf(*cluster, checker::sacctCommand), checker::Shape{2, 3, 4, 4});
        QCOMPARE(verdict.faults, "");
        QCOMPARE(verdict.startedRuns, 22'508);
    }

    /// The figures come from the results and the simulator of Gaussier, Glesser, Reis and Trystram (SC15).
    void matchesPublishedResults_data()
    {
        QTest::addColumn<std::string>("name");
        QTest::addColumn<Policy>("policy");
        QTest::addColumn<double>("tolerance");
        QTest::addColumn<double>("meanWait");
        QTest::addColumn<double>("slowdown");
        const std::string kth = "KTH-SP2.easy.swf.gz";
        const std::string sdsc = "SDSC-SP2.easy.swf.gz";
        constexpr double unpublished = 0;
        QTest::newRow("KTH easy") << kth << Policy::Easy << 0.01 << 6836.9 << 92.577;
        QTest::newRow("SDSC easy") << sdsc << Policy::Easy << 0.01 << 20'497.8 << 87.870;
        QTest::newRow("KTH fcfs") << kth << Policy::Fcfs << 0.001 << 353'776.0 << unpublished;
        QTest::newRow("KTH conservative") << kth << Policy::Conservative << 0.03 << 7310.6 << unpublished;
    }
    void matchesPublishedResults()
    {
        QFETCH(const std::string, name);
        QFETCH(const Policy, policy);
        QFETCH(const double, tolerance);
        QFETCH(const double, meanWait);
        QFETCH(const double, slowdown);
        if (!existsAndIsNotEmpty(tracePath(name)))
            QSKIP("the trace is not in TOROID_TRACES");
        const auto summary = must(simulate(must(readSwf(tracePath(name))), {.policy = policy}));
        const auto figures = fmt::format("wait {}, slowdown {}", summary.meanWaitSeconds, summary.meanBoundedSlowdown);
        QCOMPARE(summary.skipped(), 0);
        QVERIFY2(isNear(summary.meanWaitSeconds, meanWait, tolerance), figures.c_str());
        if (slowdown > 0)
            QVERIFY2(isNear(summary.meanBoundedSlowdown, slowdown, tolerance), figures.c_str());
    }
};

TOROID_TEST(TracesTest)

} // namespace toroid::testing::traces_test

#include "tst_traces.moc"
