// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/theme.h"

#include <QJSEngine>

namespace toroid {

Theme& Theme::instance()
{
    static Theme theme;
    return theme;
}

Theme* Theme::create(QQmlEngine* /*engine*/, QJSEngine* /*scriptEngine*/)
{
    QJSEngine::setObjectOwnership(&instance(), QJSEngine::CppOwnership);
    return &instance();
}

void Theme::setDark(bool dark)
{
    if (std::exchange(m_dark, dark) != dark)
        emit changed();
}

QColor Theme::colourOf(JobState state) const
{
    switch (state) {
    case JobState::Running: return accent();
    case JobState::Configuring: return booting();
    case JobState::Pending: return warning();
    case JobState::Completed: return success();
    case JobState::Suspended:
    case JobState::Preempted: return wrapAround();
    case JobState::Cancelled:
    case JobState::Unknown:
    case JobState::Requeued: return mutedText();
    default: return danger();
    }
}

QColor Theme::colourOf(NodeState state) const
{
    switch (state) {
    case NodeState::Allocated: return lightOrDark(0x4C8DF0, 0x5B9BFF);
    case NodeState::Draining:
    case NodeState::Drained: return lightOrDark(0xE69F00, 0xF2B13D);
    case NodeState::Mixed: return lightOrDark(0x3FB6C9, 0x7FD8E8);
    case NodeState::Reserved: return lightOrDark(0x0B7D5E, 0x3CCB9B);
    case NodeState::Maintenance: return lightOrDark(0x8A5CD6, 0xB79BF5);
    case NodeState::Invalid:
    case NodeState::Error:
    case NodeState::Fail:
    case NodeState::Failing:
    case NodeState::Down: return danger();
    default: return lightOrDark(0xC3C9D6, 0x4A5266);
    }
}

QColor Theme::textColourOn(const QColor& fill)
{
    return qGray(fill.rgb()) > 128 ? QColor(0x10141C) : QColor(Qt::white);
}

QColor Theme::blend(const QColor& from, const QColor& to, float fraction)
{
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), fraction),
                            std::lerp(from.greenF(), to.greenF(), fraction),
                            std::lerp(from.blueF(), to.blueF(), fraction));
}

} // namespace toroid
