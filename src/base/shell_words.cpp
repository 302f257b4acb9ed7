// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"

#include <algorithm>

namespace toroid {
namespace {

bool needsNoQuotes(char c)
{
    return isLetterOrDigit(c) || std::string_view("_-+=:,./@%").find(c) != std::string_view::npos;
}

std::string quoted(std::string_view word)
{
    if (!word.empty() && std::ranges::all_of(word, needsNoQuotes))
        return std::string(word);

    // --name='two words' reads better than '--name=two words'.
    const auto equals = word.find('=');
    const bool hasKey = equals != std::string_view::npos && std::ranges::all_of(word.substr(0, equals), needsNoQuotes);
    std::string result(word.substr(0, hasKey ? equals + 1 : 0));
    word.remove_prefix(result.size());

    result += '\'';
    for (const char c : word)
        result += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
    return result + '\'';
}

/// `quote` is the quote character that is open, or 0 outside quotes.
bool backslashEscapes(char quote, char next)
{
    return quote == 0 || (quote == '"' && std::string_view("\"\\$`").find(next) != std::string_view::npos);
}

} // namespace

Result<Words> splitWords(std::string_view line, Comments comments)
{
    Words words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        if (quote == 0 && c == '#' && (!inWord || comments == Comments::Anywhere))
            break;
        if (quote == 0 && isBlank(c)) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            words.emplace_back();

        if (c == '\\' && i + 1 < line.size() && backslashEscapes(quote, line[i + 1]))
            words.back() += line[++i];
        else if (quote == 0 && (c == '"' || c == '\''))
            quote = c;
        else if (quote != 0 && c == quote)
            quote = 0;
        else
            words.back() += c;
    }
    if (quote != 0)
        return fail("the quote {} is never closed", quote);
    return words;
}

std::string quotedLine(const Words& words)
{
    Words quotedWords(words.size());
    std::ranges::transform(words, quotedWords.begin(), quoted);
    return joined(quotedWords, " ");
}

} // namespace toroid
