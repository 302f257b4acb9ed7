// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/fuzzy.h"

#include <QStringList>

#include <algorithm>
#include <vector>

namespace toroid {
namespace {

constexpr int noMatch = -1'000'000;
constexpr int textStartBonus = 5;
constexpr int wordStartBonus = 3;
constexpr int runBonus = 4;

/// Without case and accents.
QString folded(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KD).toCaseFolded().removeIf([](QChar letter) {
        return letter.isMark();
    });
}

int bonusAt(const QString& text, qsizetype place)
{
    if (place == 0)
        return textStartBonus;
    return text[place - 1].isLetterOrNumber() ? 0 : wordStartBonus;
}

/// Negative if the word isn't there.
int scoreOfWord(const QString& word, const QString& text)
{
    // The best score of the letters so far, by the place just after the last of them.
    std::vector<int> scores(text.size() + 1, noMatch);
    int floor = 0;
    for (const auto letter : word) {
        std::vector<int> next(scores.size(), noMatch);
        int best = std::exchange(floor, noMatch);
        for (qsizetype place = 0; place < text.size(); ++place) {
            best = std::max(best, scores[place]);
            if (text[place] == letter)
                next[place + 1] = std::max(best, scores[place] + runBonus) + bonusAt(text, place);
        }
        scores = std::move(next);
    }
    return std::ranges::max(scores);
}

} // namespace

std::optional<int> fuzzyScore(const QString& typed, const QString& text)
{
    const auto plain = folded(text);
    int total = 0;
    for (const auto& word : folded(typed).split(u' ', Qt::SkipEmptyParts)) {
        const int score = scoreOfWord(word, plain);
        if (score < 0)
            return std::nullopt;
        total += score;
    }
    return total;
}

} // namespace toroid
