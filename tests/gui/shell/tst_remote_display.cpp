// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/remote_display.h"
#include "support/test_registry.h"

#include <QMouseEvent>
#include <QTest>
#include <QThread>
#include <QWidget>

namespace toroid::testing::remote_display_test {

/// Takes as long to paint as a window behind a slow link.
class SlowWindow : public QWidget {
public:
    int paintCount = 0;
    QList<QPoint> hovers;
    std::chrono::milliseconds paintTime{};

    void requestRepaint()
    {
        update();
        QCoreApplication::sendPostedEvents(this, QEvent::UpdateRequest);
    }

protected:
    void mouseMoveEvent(QMouseEvent* event) override { hovers.append(event->pos()); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        ++paintCount;
        QThread::msleep(std::exchange(paintTime, {}).count());
    }
};

class RemoteDisplayTest : public QObject {
    Q_OBJECT

    /// Leaves the window with one slow repaint made, and three more requested.
    static void startPause(SlowWindow& window)
    {
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        QCoreApplication::processEvents();
        new RepaintPacer(window);
        window.paintCount = 0;
        window.paintTime = std::chrono::milliseconds(400);
        for (int request = 0; request < 4; ++request)
            window.requestRepaint();
    }

private slots:
    void theEnvironmentTellsARemoteDisplay()
    {
        const auto isRemote = [](const QStringList& settings) {
            QProcessEnvironment environment;
            for (const auto& setting : settings)
                environment.insert(setting.section(u'=', 0, 0), setting.section(u'=', 1));
            return isRemoteDisplay(environment);
        };
        for (const auto* local : {"DISPLAY=:0", "DISPLAY=:1.0", "DISPLAY=unix:0", "DISPLAY=/tmp/x:0", "DISPLAY="})
            QVERIFY2(!isRemote({local}), local);
        for (const auto* remote : {"DISPLAY=localhost:10.0", "DISPLAY=login1:12", "DISPLAY=[::1]:10", "VNCDESKTOP=x"})
            QVERIFY2(isRemote({remote}), remote);
        QVERIFY(!isRemote({"VNCDESKTOP=x", "VGL_ISACTIVE=1"}));
        QVERIFY(!isRemote({"DISPLAY=localhost:10.0", "TOROID_REMOTE_DISPLAY=0"}));
        QVERIFY(isRemote({"DISPLAY=:0", "TOROID_REMOTE_DISPLAY=1"}));
    }

    void changesAfterASlowRepaintAreShownLaterAndTogether()
    {
        SlowWindow window;
        startPause(window);
        QCOMPARE(window.paintCount, 1);
        QTRY_COMPARE_WITH_TIMEOUT(window.paintCount, 2, 30'000);
    }

    void onlyThePlaceWhereThePointerRestsIsHovered()
    {
        SlowWindow window;
        window.setMouseTracking(true);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        new RepaintPacer(window);
        for (const int x : {10, 20, 30})
            QTest::mouseMove(window.windowHandle(), {x, 5});
        QTRY_COMPARE(window.hovers, QList{QPoint(30, 5)});
    }

    void aKeyEndsThePause()
    {
        SlowWindow window;
        startPause(window);
        QTest::sendKeyEvent(QTest::Press, &window, Qt::Key_A, 'a', Qt::NoModifier);
        QCoreApplication::sendPostedEvents(&window, QEvent::UpdateRequest);
        QCOMPARE(window.paintCount, 2);
    }
};

TOROID_TEST(RemoteDisplayTest)

} // namespace toroid::testing::remote_display_test

#include "tst_remote_display.moc"
