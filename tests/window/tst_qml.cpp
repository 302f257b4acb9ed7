// SPDX-License-Identifier: GPL-3.0-only
#include "models/flat_projection.h"
#include "models/space_projection.h"
#include "window/small_torus.h"

#include <QQmlEngine>
#include <QQmlExtensionPlugin>
#include <QtQuickTest/quicktest.h>

Q_IMPORT_QML_PLUGIN(ToroidPlugin)
Q_IMPORT_QML_PLUGIN(Toroid_ModelsPlugin)

using namespace toroid;
using namespace toroid::testing;

/// Gives the QML cases a torus on which job 1, named `<i>a</i>`, holds bgq0012 and bgq0013.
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
    FlatProjection m_flat{m_torus};
    SpaceProjection m_space{m_torus};
};

int main(int argc, char** argv)
{
    // QQuickWidget draws on the GUI thread, so the test does too. With a render thread, Qt 6.4 crashes when a View3D
    // is destroyed during a frame.
    qputenv("QSG_RENDER_LOOP", "basic");
    Fixture fixture;
    const auto folder = qgetenv("TOROID_SOURCE") + "/tests/window";
    return quick_test_main_with_setup(argc, argv, "qml", folder.constData(), &fixture);
}

#include "tst_qml.moc"
