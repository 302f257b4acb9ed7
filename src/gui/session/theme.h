// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"
#include "cluster/node.h"

#include <QColor>
#include <QObject>
#include <QtQml/qqmlregistration.h>

class QJSEngine;
class QQmlEngine;

namespace toroid {

/// Defines all the window's colours, for widgets, charts and QML.
class Theme : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QColor canvas READ canvas NOTIFY changed)
    Q_PROPERTY(QColor surface READ surface NOTIFY changed)
    Q_PROPERTY(QColor raised READ raised NOTIFY changed)
    Q_PROPERTY(QColor selection READ selection NOTIFY changed)
    Q_PROPERTY(QColor border READ border NOTIFY changed)
    Q_PROPERTY(QColor text READ text NOTIFY changed)
    Q_PROPERTY(QColor mutedText READ mutedText NOTIFY changed)
    Q_PROPERTY(QColor accent READ accent NOTIFY changed)
    Q_PROPERTY(QColor warning READ warning NOTIFY changed)
    Q_PROPERTY(QColor danger READ danger NOTIFY changed)
    Q_PROPERTY(QColor wrapAround READ wrapAround NOTIFY changed)
    Q_PROPERTY(QColor booting READ booting NOTIFY changed)

public:
    static Theme& instance();
    static Theme* create(QQmlEngine* engine, QJSEngine* scriptEngine);

    [[nodiscard]] bool isDark() const { return m_dark; }
    void setDark(bool dark);

    /// These three are backgrounds: of the window, of panels and fields on it, and of buttons and hovered rows.
    [[nodiscard]] QColor canvas() const { return lightOrDark(0xF4F5F8, 0x12151C); }
    [[nodiscard]] QColor surface() const { return lightOrDark(0xFFFFFF, 0x1A1E27); }
    [[nodiscard]] QColor raised() const { return lightOrDark(0xECEEF3, 0x262B37); }
    [[nodiscard]] QColor border() const { return lightOrDark(0xD9DDE5, 0x303645); }
    [[nodiscard]] QColor text() const { return lightOrDark(0x1B2030, 0xE7EAF1); }
    [[nodiscard]] QColor mutedText() const { return lightOrDark(0x5F687C, 0x98A1B5); }
    [[nodiscard]] QColor accent() const { return lightOrDark(0x2563D9, 0x5B9BFF); }
    /// The colour of text and icons on a background of accent().
    [[nodiscard]] QColor onAccent() const { return lightOrDark(0xFFFFFF, 0x0B1220); }
    [[nodiscard]] QColor success() const { return lightOrDark(0x0B7D5E, 0x3CCB9B); }
    [[nodiscard]] QColor warning() const { return lightOrDark(0xA66300, 0xF2B13D); }
    [[nodiscard]] QColor danger() const { return lightOrDark(0xC4382B, 0xFF7A6B); }
    /// The colour of a torus's wrap-around cables. It also marks suspended jobs, reserved nodes and MCDRAM.
    [[nodiscard]] QColor wrapAround() const { return lightOrDark(0xB5359C, 0xF08BDC); }
    [[nodiscard]] QColor booting() const { return lightOrDark(0x0E8496, 0x7FD8E8); }
    [[nodiscard]] QColor selection() const { return tint(accent()); }
    /// Returns a background for text that is lightly tinted with `colour`.
    [[nodiscard]] QColor tint(const QColor& colour) const { return blend(surface(), colour, 0.2F); }

    [[nodiscard]] QColor colourOf(JobState state) const;
    [[nodiscard]] QColor colourOf(NodeState state) const;

    /// Returns near-black or white, whichever is more readable on `fill`.
    [[nodiscard]] static QColor textColourOn(const QColor& fill);
    [[nodiscard]] static QColor blend(const QColor& from, const QColor& to, float fraction);

signals:
    void changed();

private:
    Theme() = default;

    [[nodiscard]] QColor lightOrDark(QRgb light, QRgb dark) const { return QColor::fromRgb(m_dark ? dark : light); }

    bool m_dark = true;
};

} // namespace toroid
