// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QDir>

namespace toroid {

/// Expands a leading ~ to the home folder, as a shell does.
inline QString expandHome(const QString& path)
{
    return (path + u'/').startsWith(u"~/") ? QDir::homePath() + path.mid(1) : path;
}

inline QString abbreviateHome(const QString& path)
{
    return (path + u'/').startsWith(QDir::homePath() + u'/') ? u'~' + path.mid(QDir::homePath().size()) : path;
}

} // namespace toroid
