// SPDX-License-Identifier: GPL-3.0-only
import QtQuick
import QtQuick3D
import Toroid.Models

// The bodies of the 3D view. The projection turns and scales them, so the camera stands still.
View3D {
    id: root

    required property Projection3D projection

    camera: viewCamera
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        clearColor: Theme.canvas
        antialiasingMode: SceneEnvironment.MSAA
        antialiasingQuality: SceneEnvironment.High
    }

    OrthographicCamera {
        id: viewCamera

        z: root.projection.sceneDepth
        horizontalMagnification: root.projection.stretch
        clipNear: 1
        clipFar: 2 * root.projection.sceneDepth
    }

    DirectionalLight {
        eulerRotation: Qt.vector3d(-38, 24, 0)
        brightness: 0.75
        ambientColor: "#adadad"
    }

    Model {
        source: "#Cube"
        instancing: TorusInstances {
            projection: root.projection
            layer: TorusInstances.Bodies
        }
        materials: DefaultMaterial {}
    }

    Model {
        source: "#Cube"
        opacity: 0.13
        instancing: TorusInstances {
            projection: root.projection
            layer: TorusInstances.FadedBodies
        }
        materials: DefaultMaterial {}
    }

    Model {
        source: "#Cube"
        instancing: TorusInstances {
            projection: root.projection
            layer: TorusInstances.Floors
        }
        materials: DefaultMaterial {
            lighting: DefaultMaterial.NoLighting
        }
    }
}
