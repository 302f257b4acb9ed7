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
constexpr int consecutiveBonus = 4;

/// Removes case and accents.
QString foldCaseAndAccents(const QString& text)
{
    return text.normalized(QString::NormalizationForm_KD).toCaseFolded().removeIf([](QChar letter) {
        return letter.isMark();
    });
}

int bonusAt(const QString& text, qsizetype index)
{
    if (index == 0)
        return textStartBonus;
    return text[index - 1].isLetterOrNumber() ? 0 : wordStartBonus;
}

/// Returns a negative score if the word doesn't match.
int scoreOfWord(const QString& word, const QString& text)
{
    // scores[i] is the best score of the letters matched so far, if the last of them is at text[i - 1].
    std::vector<int> scores(text.size() + 1, noMatch);
    // Only the word's first letter may begin a match, so this is noMatch for the later letters.
    int startScore = 0;
    for (const auto letter : word) {
        std::vector<int> nextScores(scores.size(), noMatch);
        // A letter at the start of a word of the text may follow the best match anywhere before it. Any other letter
        // must follow a match in the same word of the text.
        int bestAnywhereBefore = std::exchange(startScore, noMatch);
        const int scoreOfNewMatch = bestAnywhereBefore;
        int bestInSameWord = bestAnywhereBefore;
        for (qsizetype index = 0; index < text.size(); ++index) {
            const int bonus = bonusAt(text, index);
            bestAnywhereBefore = std::max(bestAnywhereBefore, scores[index]);
            bestInSameWord = bonus > 0 ? scoreOfNewMatch : std::max(bestInSameWord, scores[index]);
            if (text[index] == letter)
                nextScores[index + 1] =
                    std::max(bonus > 0 ? bestAnywhereBefore : bestInSameWord, scores[index] + consecutiveBonus) + bonus;
        }
        scores = std::move(nextScores);
    }
    return std::ranges::max(scores);
}

} // namespace

std::optional<int> fuzzyScore(const QString& query, const QString& text)
{
    const auto normalisedText = foldCaseAndAccents(text);
    int total = 0;
    for (const auto& word : foldCaseAndAccents(query).split(u' ', Qt::SkipEmptyParts)) {
        const int score = scoreOfWord(word, normalisedText);
        if (score < 0)
            return std::nullopt;
        total += score;
    }
    return total;
}

} // namespace toroid
