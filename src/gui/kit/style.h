// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QFont>
#include <QIcon>

class QWidget;

/// Dresses widgets in the colours of the Theme.
namespace toroid::style {

/// Sets the application's style, font and palette, now and whenever the theme changes.
void install();

enum class Ink : std::uint8_t { Normal, OnAccent };

/// One of resources/icons, drawn in whatever the theme's colour is at the time.
QIcon icon(const QString& name, Ink ink = Ink::Normal);

QFont fixedFont();

/// The usual font without ligatures, which would turn the x of `bgq[0000x1233]` into a multiplication sign.
QFont literalFont();

/// Changes the role by which resources/style.qss knows the widget.
void setRole(QWidget* widget, const char* role);

} // namespace toroid::style
