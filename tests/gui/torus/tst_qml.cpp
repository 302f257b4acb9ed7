// SPDX-License-Identifier: GPL-3.0-only
#include "gui/support/small_torus.h"
#include "gui/torus/projection_2d.h"
#include "gui/torus/projection_3d.h"
#include "support/test_registry.h"

#include <QQmlEngine>
#include <QtQuickTest/quicktest.h>

namespace toroid::testing::qml_test {

/// Gives the QML tests a torus on which job 1, named `<i>a</i>`, holds bgq0012 and bgq0013.
class Fixture : public QObject {
    Q_OBJECT
    Q_PROPERTY(toroid::TorusProjection* flat READ flat CONSTANT)
    Q_PROPERTY(toroid::TorusProjection* space READ space CONSTANT)
    Q_PROPERTY(int selectedJob READ selectedJob NOTIFY selectionChanged)

public:
    Fixture()
    {
        const auto timeline = smallTorus();
        timeline->run({"sbatch", "-J", "<i>a</i>", "-w", "bgq[0012x0013]", "--wrap=a"}, administrator());
        m_torus.setSnapshot(timeline->snapshot());
        connect(&m_selection, &Selection::changed, this, &Fixture::selectionChanged);
    }

    TorusProjection* flat() { return &m_flat; }
    TorusProjection* space() { return &m_space; }
    [[nodiscard]] int selectedJob() const { return static_cast<int>(m_selection.job().value_or(0)); }

    /// Qt Quick Test calls this by name.
    Q_INVOKABLE void qmlEngineAvailable(QQmlEngine* engine)
    {
        engine->addImportPath("qrc:/");
        QJSEngine::setObjectOwnership(this, QJSEngine::CppOwnership);
        qmlRegisterSingletonType<Fixture>("Toroid.Testing", 1, 0, "Fixture",
                                          [this](QQmlEngine*, QJSEngine*) { return this; });
    }

signals:
    void selectionChanged();

private:
    Selection m_selection;
    TorusModel m_torus{m_selection};
    Projection2D m_flat{m_torus};
    Projection3D m_space{m_torus};
};

namespace {

int runQmlCases(int argc, char** argv)
{
    // QQuickWidget draws on the GUI thread, so the test does too. With a render thread, Qt 6.4 crashes when a View3D
    // is destroyed during a frame.
    qputenv("QSG_RENDER_LOOP", "basic");
    Fixture fixture;
    const auto folder = qgetenv("TOROID_SOURCE") + "/tests/gui/torus";
    return quick_test_main_with_setup(argc, argv, "qml", folder.constData(), &fixture);
}

} // namespace

const bool isRegistered = registerTest(__FILE__, runQmlCases);

} // namespace toroid::testing::qml_test

#include "tst_qml.moc"
