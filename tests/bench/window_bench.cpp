// SPDX-License-Identifier: GPL-3.0-only
// window_bench EXAMPLE|FILE [tour|play|report]: starts the window as the program does, and prints what that costs as
// JSON.
#include "gui/kit/graphics.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/shell/main_window.h"

#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QQuickWidget>
#include <QTimer>

#include <QLineEdit>
#include <QTableView>
#include <sys/resource.h>

using namespace toroid;
using namespace std::chrono_literals;

namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Times each event that the GUI thread handles, excluding the time spent drawing.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    [[nodiscard]] bool hasPainted() const { return m_hasPainted; }
    Milliseconds takeLongestStall() { return std::exchange(m_longestStall, {}); }

    bool notify(QObject* receiver, QEvent* event) override
    {
        if (receiver->thread() != thread() || m_isDrawing)
            return QApplication::notify(receiver, event);
        m_isDrawing = isDrawing(*receiver, *event);
        ++m_depth;
        const auto began = Clock::now();
        const bool isHandled = QApplication::notify(receiver, event);
        const Milliseconds taken = Clock::now() - began;
        if (std::exchange(m_isDrawing, false)) {
            m_drawing += taken;
            m_hasPainted = true;
        }
        if (--m_depth == 0)
            m_longestStall = std::max(m_longestStall, taken - std::exchange(m_drawing, {}));
        return isHandled;
    }

private:
    static bool isDrawing(const QObject& receiver, const QEvent& event)
    {
        const auto type = event.type();
        // A QQuickWidget renders its scene outside of paint events.
        const bool renders = qobject_cast<const QQuickWidget*>(&receiver) != nullptr
                             && (type == QEvent::Timer || type == QEvent::Show || type == QEvent::Resize);
        return renders || type == QEvent::Paint || type == QEvent::UpdateRequest || type == QEvent::Expose;
    }

    int m_depth = 0;
    bool m_isDrawing = false;
    bool m_hasPainted = false;
    Milliseconds m_drawing{};
    Milliseconds m_longestStall{};
};

void runFor(std::chrono::milliseconds duration)
{
    QEventLoop loop;
    QTimer::singleShot(duration, &loop, &QEventLoop::quit);
    loop.exec();
}

void runUntilIdle(const Session& session)
{
    // One result may start another request, so wait until the session is idle several times in a row.
    for (int idleChecks = 0; idleChecks < 3; idleChecks = session.isIdle() ? idleChecks + 1 : 0)
        runFor(5ms);
}

rusage ownUsage()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

template <class Widget>
Widget* shownIn(const QWidget& window, const QString& name)
{
    const auto widgets = window.findChildren<Widget*>(name);
    const auto shown = std::ranges::find_if(widgets, &QWidget::isVisible);
    return shown != widgets.end() ? *shown : nullptr;
}

/// Returns the longest GUI freeze while visiting every page. On each it filters, sorts, submits a job, runs the clock
/// and seeks into the past.
Milliseconds longestStallOnTour(TimedApplication& application, MainWindow& window, Session& session)
{
    Milliseconds longest{};
    for (const auto& page : window.pageIds()) {
        const auto step = [&](const char* name, const std::function<void()>& action, std::chrono::milliseconds stay) {
            std::ignore = application.takeLongestStall();
            QTimer::singleShot(0, &window, action);
            runFor(stay);
            session.setPlaying(false);
            runUntilIdle(session);
            const auto stall = application.takeLongestStall();
            if (stall > 50ms)
                fmt::print(stderr, "{}, {}: {:.0f} ms\n", page.toStdString(), name, stall.count());
            longest = std::max(longest, stall);
        };
        step("showing it", [&] { window.showPage(page); }, 100ms);
        if (auto* filter = shownIn<QLineEdit>(window, "filter")) {
            step("filtering", [&] { filter->setText("7"); }, 1500ms);
            step("not filtering", [&] { filter->clear(); }, 300ms);
        }
        if (auto* table = shownIn<QTableView>(window, "table"); table != nullptr && table->isSortingEnabled())
            step("sorting", [&] { table->sortByColumn(1, Qt::DescendingOrder); }, 500ms);
        step("a submission", [&] { session.run({"sbatch", "-t", "10", "--wrap", "sleep 60"}); }, 100ms);
        step("playing", [&] { session.setPlaying(true); }, 500ms);
        step("the past", [&] { session.seek(session.state().now - 10s); }, 100ms);
        step("the present", [&] { session.goToPresent(); }, 100ms);
    }
    return longest;
}

/// Returns the longest GUI freeze while the Reports page adds up the whole history.
Milliseconds longestStallWhileReporting(TimedApplication& application, MainWindow& window, const Session& session)
{
    window.showPage(QStringLiteral("reports"));
    runUntilIdle(session);
    std::ignore = application.takeLongestStall();
    QTimer::singleShot(0, &window, [&] { shownIn<QComboBox>(window, "period")->setCurrentText("All of the history"); });
    runUntilIdle(session);
    return application.takeLongestStall();
}

/// Returns the longest GUI freeze while the clock runs at an hour a second, with each page shown in turn.
Milliseconds longestStallWhilePlaying(TimedApplication& application, MainWindow& window, Session& session)
{
    Milliseconds longest{};
    session.setSpeed(static_cast<int>(Seconds(1h).count()));
    session.setPlaying(true);
    for (const auto& page : window.pageIds()) {
        std::ignore = application.takeLongestStall();
        QTimer::singleShot(0, &window, [&] { window.showPage(page); });
        runFor(1500ms);
        const auto stall = application.takeLongestStall();
        if (stall > 50ms)
            fmt::print(stderr, "{}: {:.0f} ms\n", page.toStdString(), stall.count());
        longest = std::max(longest, stall);
    }
    session.setPlaying(false);
    return longest;
}

double cpuPercentWhenIdle()
{
    constexpr auto watched = 10s;
    runFor(2s);
    const auto before = std::clock();
    runFor(watched);
    return 100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / watched.count();
}

} // namespace

int main(int argc, char** argv)
{
    const auto began = Clock::now();
    TimedApplication application(argc, argv);
    const auto arguments = QApplication::arguments();
    const auto cluster = arguments.value(1);
    auto timeline = QFile::exists(cluster) ? sources::fromFile(cluster.toStdString()) : sources::fromExample(cluster);
    if (!timeline) {
        fmt::print(stderr, "window_bench: {}\n", timeline.error().message());
        return EXIT_FAILURE;
    }
    chooseGraphicsApi();
    style::install();
    Session session(std::move(*timeline), {{"root"}});
    MainWindow window(session);
    const QString firstPage = pageId::machine;
    window.showPage(firstPage);
    window.show();
    do
        runUntilIdle(session);
    while (!application.hasPainted());

    fmt::print(R"({{"first_picture_s": {:.3f})", Milliseconds(Clock::now() - began) / 1s);
    if (arguments.value(2) == u"tour") {
        fmt::print(R"(, "longest_stall_ms": {:.1f})", longestStallOnTour(application, window, session).count());
        window.showPage(firstPage);
        fmt::print(R"(, "idle_cpu_percent": {:.3f})", cpuPercentWhenIdle());
    } else if (arguments.value(2) == u"report") {
        fmt::print(R"(, "longest_stall_ms": {:.1f})", longestStallWhileReporting(application, window, session).count());
    } else if (arguments.value(2) == u"play") {
        const auto playBegan = Clock::now();
        const auto clusterTime = session.state().now;
        fmt::print(R"(, "longest_stall_ms": {:.1f})", longestStallWhilePlaying(application, window, session).count());
        fmt::print(R"(, "seconds_played": {:.1f}, "hours_played": {:.1f})", Milliseconds(Clock::now() - playBegan) / 1s,
                   Milliseconds(session.state().now - clusterTime) / 1h);
    }
    fmt::print(", \"peak_megabytes\": {:.0f}}}\n", static_cast<double>(ownUsage().ru_maxrss) * 1024 / 1e6);
    return EXIT_SUCCESS;
}
