// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/bundled_fonts.h"

#include <QFileInfo>

#include <fontconfig/fontconfig.h>

namespace toroid {

void useBundledFonts()
{
    const QFileInfo program(QFileInfo("/proc/self/exe").symLinkTarget());
    const QFileInfo settings(program.path() + "/../lib/toroid/fonts/fonts.conf");
    if (!settings.exists())
        return;
    // Setting FONTCONFIG_FILE would do the same, but users' jobs would inherit it.
    const auto path = QFile::encodeName(settings.canonicalFilePath());
    FcConfig* config = FcConfigCreate();
    FcConfigParseAndLoad(config, reinterpret_cast<const FcChar8*>(path.constData()), FcFalse);
    FcConfigSetCurrent(config);
    FcConfigDestroy(config);
}

} // namespace toroid
