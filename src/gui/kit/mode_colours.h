// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"

#include <QColor>

namespace toroid {

/// Returns the colour of a combination of modes. The first mode gives the hue and the others the shade, so all `flat`
/// nodes of a KNL look related. The colour depends only on the configuration, and so is the same in every view and at
/// any time.
QColor colourOfModes(const Words& modes, const ClusterConfig& config);

} // namespace toroid
