// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/accelerators.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace toroid {
namespace {

constexpr QStringView acceleratorKeys = u"abcdefghijklmnopqrstuvwxyz1234567890";

/// Returns the position of the text's `&`, or -1. A doubled one stands for the character itself.
qsizetype acceleratorMarkIn(const QString& text)
{
    auto position = text.indexOf(u'&');
    while (position >= 0 && text.mid(position + 1, 1) == u"&")
        position = text.indexOf(u'&', position + 2);
    return position + 1 < text.size() ? position : -1;
}

} // namespace

QStringList withUniqueAccelerators(QStringList texts)
{
    QString takenKeys;
    const auto isFree = [&](QChar key) { return key.isLetterOrNumber() && !takenKeys.contains(key.toLower()); };
    std::vector<QString*> unmarked;
    for (auto& text : texts) {
        const auto mark = acceleratorMarkIn(text);
        if (mark >= 0 && isFree(text.at(mark + 1))) {
            takenKeys += text.at(mark + 1).toLower();
            continue;
        }
        if (mark >= 0)
            text.remove(mark, 1);
        unmarked.push_back(&text);
    }
    // The texts with the fewest free letters choose first.
    std::ranges::stable_sort(unmarked, {}, [&](const QString* text) { return std::ranges::count_if(*text, isFree); });
    std::vector<QString*> withoutFreeLetter;
    for (auto* text : unmarked) {
        const auto position = std::ranges::find_if(std::as_const(*text), isFree) - text->cbegin();
        if (position == text->size()) {
            withoutFreeLetter.push_back(text);
            continue;
        }
        takenKeys += text->at(position).toLower();
        text->insert(position, u'&');
    }
    for (auto* text : withoutFreeLetter) {
        if (const auto* key = std::ranges::find_if(acceleratorKeys, isFree); key != acceleratorKeys.end()) {
            takenKeys += *key;
            *text += QStringLiteral(" (&%1)").arg(key->toUpper());
        }
    }
    return texts;
}

} // namespace toroid
