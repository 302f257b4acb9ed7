// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QFont>
#include <QIcon>

class QLabel;
class QWidget;

/// Applies the Theme's colours, fonts and icons to widgets.
namespace toroid::style {

/// Sets the application's style, font and palette, now and whenever the theme changes.
void install();

/// OnAccent is for an icon on a button that is filled with the accent colour.
enum class Ink : std::uint8_t { Normal, OnAccent };

/// Returns an icon from resources/icons. It is always drawn in the current theme's colours.
QIcon icon(const QString& name, Ink ink = Ink::Normal);

QFont fixedFont();

/// Returns the default font without ligatures, which would turn the x in `bgq[0000x1233]` into a multiplication sign.
QFont literalFont();

/// Sets the widget's `role` property, which resources/style.qss selects on, and restyles the widget.
void setRole(QWidget* widget, const char* role);

/// Makes a label that never reads its text as markup.
QLabel* plainLabel(const char* role);

/// Sets the label's text, and shows the label only if there is any.
void setTextOrHide(QLabel* label, const QString& text);

} // namespace toroid::style
