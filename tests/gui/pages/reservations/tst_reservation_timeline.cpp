// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/pages/reservations/reservation_timeline.h"

#include "gui/support/access_audit.h"
#include "gui/support/cluster_of.h"
#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QLabel>
#include <QToolButton>

#include <random>
#include <set>

namespace toroid::testing::reservation_timeline_test {

using namespace std::chrono_literals;

namespace {

/// A midnight in UTC, which the tests run in.
constexpr Time midnight = fromUnixSeconds(1'700'006'400);

std::unique_ptr<Timeline> fortyNodes()
{
    return idleCluster({{"slurm.conf", "NodeName=n[1-40]\nPartitionName=main Nodes=ALL Default=YES\n"}}, midnight);
}

void reserve(TestApp& app, const std::string& name, int startHour, const std::string& nodes,
             const char* flags = "OVERLAP")
{
    app.session.run({"scontrol", "create", "reservation", "ReservationName=" + name, "Users=root", "Duration=12:00:00",
                     fmt::format("StartTime=now+{}hours", startHour), "Nodes=" + nodes,
                     fmt::format("Flags={}", flags)});
    app.waitUntilIdle();
}

/// Returns the hours from `midnight` to the start and the end of the first reservation.
std::string hoursOfFirst(const TestApp& app)
{
    const auto span = app.session.state().reservations.at(0).span;
    return fmt::format("{}-{}", (span.from - midnight) / 1.0h, (span.until - midnight) / 1.0h);
}

QPoint pointAt(const ReservationTimeline& timeline, Seconds time, int row)
{
    return QPointF(timeline.xOf(midnight + time), timeline.rowArea(row).center().y()).toPoint();
}

void dragInRow(ReservationTimeline& timeline, int row, Seconds from, Seconds to)
{
    QTest::mousePress(&timeline, Qt::LeftButton, {}, pointAt(timeline, from, row));
    QTest::mouseMove(&timeline, pointAt(timeline, to, row));
    QTest::mouseRelease(&timeline, Qt::LeftButton, {}, pointAt(timeline, to, row));
}

/// Counts the nodes that are reserved at a moment, without the code under test.
int nodesReservedAt(Time time, const std::vector<Reservation>& reservations, bool onlyMaintenance)
{
    std::set<int> nodes;
    for (const auto& one : reservations) {
        const auto age = time - one.span.from;
        const bool holds = age >= 0s && (one.flags.repeat ? age % *one.flags.repeat : age) < one.span.length();
        if (holds && (one.flags.maintenance || !onlyMaintenance))
            nodes.insert(one.nodes.begin(), one.nodes.end());
    }
    return static_cast<int>(nodes.size());
}

} // namespace

class ReservationTimelineTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
    }

    void theReservedShareCountsEachNodeOnce()
    {
        const auto config = fortyNodes()->snapshot()->state.config;
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
            std::vector<Reservation> reservations(12);
            for (auto& one : reservations) {
                one.span.from = midnight + below(200) * 1h;
                one.span.until = one.span.from + (1 + below(30)) * 1h;
                one.nodes.insertRange(below(20), 20 + below(20));
                one.flags.maintenance = below(4) == 0;
                if (below(3) == 0)
                    one.flags.repeat = std::chrono::days(below(2) == 0 ? 1 : 7);
            }
            const TimeSpan span{midnight + 50h, midnight + 450h};
            const auto shares = reservedShares(reservations, span, *config);
            for (auto time = span.from; time < span.until; time += 1h) {
                const auto found = std::ranges::find_if(
                    shares, [&](const auto& share) { return share.span.from <= time && time < share.span.until; });
                const auto share = found != shares.end() ? *found : ReservedShare();
                QCOMPARE(share.computeNodes, nodesReservedAt(time, reservations, false));
                QCOMPARE(share.underMaintenance, nodesReservedAt(time, reservations, true));
            }
        }
    }

    void noDragMovesAnEdgeIntoThePastOrPastTheOther()
    {
        using enum ReservationDrag::Grip;
        const auto now = midnight + 10min;
        const Reservation soon{.span = {midnight + 20min, midnight + 50min}};
        const Reservation active{.span = {midnight, midnight + 50min}};
        for (const auto grip : {Body, Start, End}) {
            for (const Seconds step : {Seconds(1min), Seconds(1h), Seconds(24h)}) {
                for (const auto to : {now - 100h, now + 100h}) {
                    const auto moved = ReservationDrag{grip, now, soon}.draggedSpan(to, step, now);
                    QVERIFY(now <= moved.from && moved.from < moved.until);
                    QVERIFY(to > now || moved.from <= soon.span.from);
                    const auto running = ReservationDrag{grip, now, active}.draggedSpan(to, step, now);
                    QVERIFY(running.from == midnight && running.until > now);
                }
            }
        }
    }

    void theMouseDrawsMovesAndStretches()
    {
        TestApp app(fortyNodes(), "reservations");
        auto& timeline = *app.find<ReservationTimeline>("ReservationsPage");
        app.click(app.find<QToolButton>("ReservationsPage", "day"));
        dragInRow(timeline, 0, 2h, 6h);
        app.confirm<ReservationDialog>();
        QCOMPARE(hoursOfFirst(app), "2-6");
        for (const auto& [from, to, expected] :
             {std::tuple(4h, 7h, "5-9"), std::tuple(9h, 11h, "5-11"), std::tuple(5h, 3h, "3-11")}) {
            QTRY_VERIFY(timeline.rows() == app.session.state().reservations);
            dragInRow(timeline, 0, from, to);
            app.confirm<ReservationDialog>();
            QCOMPARE(hoursOfFirst(app), expected);
        }

        app.session.actAs({"alice"});
        const auto before = timeline.span();
        QTRY_VERIFY(app.find<QLabel>("ReservationsPage", "hint")->isHidden());
        dragInRow(timeline, 0, 16h, 14h);
        QVERIFY(app.window.findChild<ReservationDialog*>() == nullptr);
        QVERIFY(timeline.span().from > before.from);
    }

    void draggingARepeatMovesAllOccurrences()
    {
        TestApp app(fortyNodes(), "reservations");
        auto& timeline = *app.find<ReservationTimeline>("ReservationsPage");
        reserve(app, "nightly", 6, "n1", "DAILY");
        QTRY_COMPARE(timeline.rows().size(), 1U);
        timeline.showLength(72h);
        dragInRow(timeline, 0, 60h, 63h);
        app.confirm<ReservationDialog>();
        QCOMPARE(hoursOfFirst(app), "9-21");
        QCOMPARE(formatReservationFlags(app.session.state().reservations.at(0).flags), "DAILY");
    }

    void theKeyboardDrawsMovesAndStretches()
    {
        for (const auto* page : {"reservations", "schedule"}) {
            TestApp app(fortyNodes(), page);
            // A key's step depends on the chart's width, so the inspector must be open from the start.
            app.search("n1");
            app.window.showPage(page);
            QCoreApplication::processEvents();
            auto* chart =
                app.find<ReservationChart>(page == std::string("schedule") ? "SchedulePage" : "ReservationsPage");
            QTest::keyClick(chart, Qt::Key_N);
            QTest::keyClick(chart, Qt::Key_Return);
            app.confirm<ReservationDialog>();
            const auto spanAfter = [&](Qt::Key key, Qt::KeyboardModifiers modifiers) {
                QTest::keyClick(chart, key, modifiers);
                QTest::keyClick(chart, Qt::Key_Return);
                app.confirm<ReservationDialog>();
                return app.session.state().reservations.at(0).span;
            };
            const auto first = app.session.state().reservations.at(0).span;
            const auto step = first.length() / 2;
            const auto waitForChart = [&] {
                const auto* timeline = qobject_cast<ReservationTimeline*>(chart);
                QTRY_VERIFY(timeline == nullptr || timeline->rows() == app.session.state().reservations);
            };
            waitForChart();
            QVERIFY(spanAfter(Qt::Key_Right, Qt::ShiftModifier) == (TimeSpan{first.from + step, first.until + step}));
            waitForChart();
            QVERIFY(spanAfter(Qt::Key_Right, Qt::ControlModifier)
                    == (TimeSpan{first.from + step, first.until + 2 * step}));
            waitForChart();
            QVERIFY(spanAfter(Qt::Key_Left, Qt::ControlModifier | Qt::ShiftModifier)
                    == (TimeSpan{first.from, first.until + 2 * step}));

            // Escape drops the change and keeps the selection, so the form opens with nothing to change.
            waitForChart();
            QTest::keyClick(chart, Qt::Key_Right, Qt::ShiftModifier);
            QTest::keyClick(chart, Qt::Key_Escape);
            QTest::keyClick(chart, Qt::Key_Return);
            QVERIFY(!app.okButton<ReservationDialog>()->isEnabled());
        }
    }

    void dozensOfRowsFollowTheTableAndItsSelection()
    {
        TestApp app(fortyNodes(), "reservations");
        auto& timeline = *app.find<ReservationTimeline>("ReservationsPage");
        auto* table = app.find<QTableView>("ReservationsPage");
        for (int index = 1; index <= 40; ++index)
            reserve(app, fmt::format("r{}", index), 24 * index, fmt::format("n{}", index));
        QTRY_COMPARE(timeline.rows().size(), 40U);
        QCOMPARE(accessibilityProblems(app.window), QStringList());

        table->selectRow(39);
        QVERIFY(timeline.rect().contains(pointAt(timeline, 40 * 24h + 6h, 39)));
        QTest::keyClick(&timeline, Qt::Key_Up);
        QVERIFY(table->selectionModel()->isRowSelected(38));
        QTest::mouseClick(&timeline, Qt::LeftButton, {}, pointAt(timeline, 40 * 24h + 6h, 39));
        QCOMPARE(app.find<QLabel>("Inspector", "title")->text(), "r40");

        table->sortByColumn(2, Qt::DescendingOrder);
        QCOMPARE(timeline.rows().front().name, "r40");
        app.find<QLineEdit>("ReservationsPage", "filter")->setText("r17");
        QCOMPARE(timeline.rows().size(), 1U);
        table->sortByColumn(2, Qt::AscendingOrder);
    }
};

TOROID_TEST(ReservationTimelineTest)

} // namespace toroid::testing::reservation_timeline_test

#include "tst_reservation_timeline.moc"
