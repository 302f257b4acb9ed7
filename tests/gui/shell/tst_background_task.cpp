// SPDX-License-Identifier: GPL-3.0-only
#include "base/cancellation.h"
#include "gui/session/background_task.h"
#include "gui/session/session.h"
#include "gui/support/small_torus.h"
#include "support/test_registry.h"

#include <QSemaphore>
#include <QTest>

namespace toroid::testing::background_task_test {

class BackgroundTaskTest : public QObject {
    Q_OBJECT

private slots:
    void aResultArrivesOnceEvenIfTheWorkerCleansUpSlowly()
    {
        BackgroundTask task;
        int deliveries = 0;
        // The work owns this pointer, so the worker thread sleeps between finishing and destroying its promise.
        std::shared_ptr<void> slowToFree(nullptr, [](void* /*unused*/) { QThread::msleep(100); });
        task.run([owned = std::move(slowToFree)] { return owned ? 0 : 1; }, [&](int count) { deliveries += count; });
        QTRY_COMPARE(deliveries, 1);
        QTest::qWait(300);
        QCOMPARE(deliveries, 1);
        QVERIFY(!task.isBusy());
    }

    void runStopsTheEarlierRequestAndDropsItsResult()
    {
        QSemaphore started;
        QList<int> results;
        const auto keep = [&](int result) { results.append(result); };
        const auto runUntilStopped = [&] {
            started.release();
            while (!isCancelled())
                QThread::msleep(1);
            return 1;
        };
        BackgroundTask task;
        task.run(runUntilStopped, keep);
        started.acquire();
        task.run([] { return 2; }, keep);
        QTRY_VERIFY(!task.isBusy());
        QCOMPARE(results, QList{2});
    }

    void runAfterCurrentDeliversTheRunningAndTheLatestRequest()
    {
        Session session(smallTorus(), administrator());
        BackgroundTask task(session.worker());
        QList<int> results;
        for (const int request : {1, 2, 3})
            task.runAfterCurrent([request] { return request; }, [&](int result) { results.append(result); });
        QVERIFY(!session.isIdle());
        QTRY_VERIFY(session.isIdle());
        QCOMPARE(results, (QList{1, 3}));
    }

    void cancelFailsTheProgressReportAndStillDelivers()
    {
        const auto runUntilCancelled = [](const Progress& progress) {
            while (progress.report(0.5))
                QThread::msleep(1);
            return true;
        };
        BackgroundTask task;
        connect(&task, &BackgroundTask::progressChanged, &task, [&](int percent) {
            if (percent == 50)
                task.cancel();
        });
        bool isDelivered = false;
        task.run(runUntilCancelled, [&](bool result) { isDelivered = result; });
        QTRY_VERIFY(isDelivered);
        QVERIFY(task.isCancelled());
    }
};

TOROID_TEST(BackgroundTaskTest)

} // namespace toroid::testing::background_task_test

#include "tst_background_task.moc"
