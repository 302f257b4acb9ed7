// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <string>

class QLineEdit;

namespace toroid {

/// Returns the path in the field, with a leading ~ expanded.
std::string enteredPath(const QLineEdit* field);

/// Opens a file dialog and puts the chosen .toroid file in the field. The caller checks whether the file may already
/// exist.
void browseForToroidFile(QLineEdit* field, const QString& title);

} // namespace toroid
