// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/graphics.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/pages/network/window_map.h"

#include "gui/support/test_app.h"
#include "support/test_registry.h"

#include <QAbstractItemModelTester>
#include <QLabel>

namespace toroid::testing::network_page_test {

class NetworkPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        chooseGraphicsApi();
        style::install();
    }

    void holdersAndWaitersShareTheSelection()
    {
        TestApp app(required(sources::fromExample("pe")), "network");
        const auto* table = app.find<QTableView>("NetworkPage");
        const QAbstractItemModelTester tester(table->model());
        QCOMPARE(app.tableRow(0, "NetworkPage").at(1), "Waiting");

        app.type("scontrol coldstart");
        QVERIFY(app.find<QLabel>("NetworkPage", "empty")->isVisible());
        app.type("srun -w pe01 -n 12 --network=us,instances=8 sleep 600");
        app.type("srun -w pe01 -n 8 --network=us,instances=8 sleep 600");
        app.type("advance 5");
        QCOMPARE(table->model()->rowCount(), 2);
        QCOMPARE(app.tableRow(0, "NetworkPage").last(), "it needs 64 windows, and ib0 of pe01 has 32 free");
        QCOMPARE(app.tableRow(1, "NetworkPage").last(), "Windows: 192");

        const auto* map = dynamic_cast<WindowMap*>(app.find<QAbstractScrollArea>("mapCard"));
        QTest::mouseClick(map->viewport(), Qt::LeftButton, {}, map->areaOf(1, 40, 41).center().toPoint());
        QVERIFY(table->selectionModel()->isRowSelected(1));
        QTest::mouseClick(map->viewport(), Qt::LeftButton, {}, map->areaOf(1, 110, 111).center().toPoint());
        QVERIFY(!table->selectionModel()->hasSelection());

        app.type("advance 10m");
        QCOMPARE(app.tableRow(0, "NetworkPage").at(1), "Running");
    }

    void itIsHiddenWithoutAdapters()
    {
        const TestApp app(required(sources::fromExample("rack")), "overview");
        QVERIFY(!app.window.pageIds().contains("network"));
    }
};

TOROID_TEST(NetworkPageTest)

} // namespace toroid::testing::network_page_test

#include "tst_network_page.moc"
