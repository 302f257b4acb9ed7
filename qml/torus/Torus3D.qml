// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick3D
import Toroid.Models

// The 3D view of the torus.
View3D {
    id: root

    required property Projection3D projection

    camera: viewCamera
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Transparent
        antialiasingMode: SceneEnvironment.MSAA
        antialiasingQuality: SceneEnvironment.High
    }

    PerspectiveCamera {
        id: viewCamera

        position: root.projection.cameraPosition
        rotation: root.projection.cameraRotation
        fieldOfView: root.projection.fieldOfView
        clipNear: root.projection.cameraDistance * 0.5
        clipFar: root.projection.cameraDistance * 1.5

        // The light turns with the camera, so that the visible side is always lit.
        DirectionalLight {
            eulerRotation: Qt.vector3d(-42, -32, 0)
            brightness: 0.85
            ambientColor: "#8c8c8c"
        }
    }

    Model {
        geometry: UnitCube {
            radius: 0.11
        }
        instancing: TorusInstances {
            projection: root.projection
            layer: TorusInstances.Midplanes
        }
        materials: DefaultMaterial {}
    }

    Model {
        geometry: UnitCube {}
        instancing: TorusInstances {
            projection: root.projection
            layer: TorusInstances.Lines
        }
        materials: DefaultMaterial {
            lighting: DefaultMaterial.NoLighting
        }
    }
}
