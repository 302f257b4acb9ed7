// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <string>

class QLineEdit;

namespace toroid {

/// The path that a field holds, with a leading ~ expanded.
std::string pathIn(const QLineEdit* field);

/// Lets the user choose a .toroid file for the field. Whether it may exist already is left to the form.
void browseForToroidFile(QLineEdit* field, const QString& title);

} // namespace toroid
