// SPDX-License-Identifier: GPL-3.0-only
#include "cli/smap_screen.h"

#include "cli/text_screen.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid::cli {
namespace {

constexpr Seconds defaultSmapInterval{5};

constexpr auto smapTitles = std::to_array<Keyword<SmapDisplay>>({
    {SmapDisplay::Jobs, "Jobs"},
    {SmapDisplay::Blocks, "Blocks"},
    {SmapDisplay::Partitions, "Partitions"},
    {SmapDisplay::Reservations, "Reservations"},
});

constexpr std::string_view smapKeyHelp = "q quit  j b s r display  Up/Down picture  Left/Right table  < > sideways";

int widthOfLongest(const Words& lines)
{
    std::size_t width = 0;
    for (const auto& line : lines)
        width = std::max(width, line.size());
    return static_cast<int>(width);
}

/// Drops whole UTF-8 characters from the start.
std::string_view withoutFirstCharacters(std::string_view text, int count)
{
    const auto continuesCharacter = [](unsigned char byte) { return (byte & 0xC0U) == 0x80U; };
    while (!text.empty() && (continuesCharacter(text.front()) || count-- > 0))
        text.remove_prefix(1);
    return text;
}

/// A part of the screen whose lines scroll.
struct ScrollingPane {
    int top = 0;
    int left = 0;
    int height = 0;
    int firstLine = 0;

    void draw(TextScreen& screen, const Words& lines, int firstColumn)
    {
        const int count = static_cast<int>(lines.size());
        firstLine = std::clamp(firstLine, 0, std::max(0, count - height));
        for (int line = firstLine; line < std::min(count, firstLine + height); ++line)
            screen.draw(top + line - firstLine, left, withoutFirstCharacters(lines[line], firstColumn));
    }

    /// Returns text such as `table 1-20/57`, or an empty string if all lines are shown.
    [[nodiscard]] std::string shownLinesText(std::string_view name, const Words& lines) const
    {
        return std::ssize(lines) <= height
                   ? ""
                   : fmt::format("  {} {}-{}/{}", name, firstLine + 1, firstLine + height, lines.size());
    }
};

class SmapScreen {
public:
    SmapScreen(TextScreen& screen, Backend& cluster, const SmapSettings& settings)
        : m_screen(screen)
        , m_cluster(cluster)
        , m_settings(settings)
    {
    }

    void run()
    {
        using Clock = std::chrono::steady_clock;
        auto nextRefresh = Clock::now();
        do {
            if (Clock::now() >= nextRefresh) {
                readCluster();
                nextRefresh = Clock::now() + m_settings.interval.value_or(defaultSmapInterval);
            }
            draw();
        } while (
            handleKey(m_screen.waitForKey(std::chrono::ceil<std::chrono::milliseconds>(nextRefresh - Clock::now()))));
    }

private:
    /// After an error the last picture stays, and the next refresh tries again.
    void readCluster()
    {
        // Commit, because an open transaction would keep other programs from writing to the file.
        const auto refreshed = m_cluster.refresh();
        const auto committed = refreshed ? m_cluster.commit() : refreshed;
        auto text = drawSmap(m_cluster.state(), m_settings);
        m_error = !committed ? committed.error().message() : !text ? text.error().message() : "";
        if (!text)
            return;
        m_text = std::move(*text);
        if (!m_text.picture.empty())
            m_text.picture.pop_back(); // The picture ends with an empty line.
    }

    /// Puts the table beside the picture if both fit, and otherwise below it.
    void layOutPanes()
    {
        constexpr int gap = 3;
        constexpr int titleAndHelpRows = 2;
        const int height = std::max(0, m_screen.height() - titleAndHelpRows);
        const int headerHeight = m_text.header.empty() ? 0 : 1;
        const int pictureWidth = m_text.picture.empty() ? 0 : widthOfLongest(m_text.picture) + gap;
        const int tableWidth = std::max(widthOfLongest(m_text.rows), static_cast<int>(m_text.header.size()));
        const bool isSideBySide = pictureWidth == 0 || pictureWidth + tableWidth <= m_screen.width();
        const int tableHeight = static_cast<int>(m_text.rows.size()) + headerHeight;

        m_picture.top = 1; // Row 0 is the title.
        m_picture.height = isSideBySide ? height
                                        : std::min(static_cast<int>(m_text.picture.size()),
                                                   std::max(height / 2, height - tableHeight - 1));
        m_table.top = 1 + headerHeight + (isSideBySide ? 0 : m_picture.height + 1);
        m_table.left = isSideBySide ? pictureWidth : 0;
        m_table.height = std::max(0, height + 1 - m_table.top);
        m_tableFirstColumn =
            std::clamp(m_tableFirstColumn, 0, std::max(0, std::max(pictureWidth, tableWidth) - m_screen.width()));
        m_pictureFirstColumn = std::min(m_tableFirstColumn, std::max(0, pictureWidth - m_screen.width()));
    }

    void draw()
    {
        layOutPanes();
        m_screen.clear();
        m_picture.draw(m_screen, m_text.picture, m_pictureFirstColumn);
        m_screen.draw(m_table.top - 1, m_table.left, withoutFirstCharacters(m_text.header, m_tableFirstColumn),
                      TextScreen::Style::Bold);
        m_table.draw(m_screen, m_text.rows, m_tableFirstColumn);

        const auto& state = m_cluster.state();
        drawBar(0, fmt::format("{} of {}  {}{}{}", keywordFor(smapTitles, m_settings.display), state.config->name,
                               formatTime(state.now), m_picture.shownLinesText("picture", m_text.picture),
                               m_table.shownLinesText("table", m_text.rows)));
        drawBar(m_screen.height() - 1, m_error.empty() ? std::string(smapKeyHelp) : "error: " + m_error);
    }

    void drawBar(int row, const std::string& text)
    {
        m_screen.draw(row, 0, text + std::string(m_screen.width(), ' '), TextScreen::Style::Reversed);
    }

    /// Returns false to quit. Scroll positions may go out of range here, because draw() clamps them.
    bool handleKey(TextScreen::Key key)
    {
        using enum TextScreen::Key::Kind;
        if (key.kind == Up || key.kind == Down) {
            m_picture.firstLine += key.kind == Up ? -1 : 1;
        } else if (key.kind == Left || key.kind == Right) {
            m_table.firstLine += key.kind == Left ? -1 : 1;
        } else if (key.kind == PageUp || key.kind == PageDown) {
            m_table.firstLine += key.kind == PageUp ? -m_table.height : m_table.height;
        } else if (key.kind == Home || key.kind == End) {
            m_table.firstLine = key.kind == Home ? 0 : static_cast<int>(m_text.rows.size());
        } else if (key.kind == Character) {
            return handleCharacter(key.character);
        }
        return key.kind != HungUp;
    }

    bool handleCharacter(char character)
    {
        constexpr int sidewaysStep = 8;
        if (character == '<' || character == '>')
            m_tableFirstColumn += character == '<' ? -sidewaysStep : sidewaysStep;
        if (const auto display = parseKeyword(smapDisplays, {&character, 1});
            display && *display != SmapDisplay::Configure) {
            m_settings.display = *display;
            m_table.firstLine = 0;
            readCluster();
        }
        return character != 'q' && character != 'Q' && character != '\n';
    }

    TextScreen& m_screen;
    Backend& m_cluster;
    SmapSettings m_settings;
    SmapText m_text;
    std::string m_error;
    ScrollingPane m_picture;
    ScrollingPane m_table;
    /// How far the table and the picture are scrolled sideways.
    int m_tableFirstColumn = 0;
    int m_pictureFirstColumn = 0;
};

} // namespace

bool showSmapScreen(Backend& cluster, const SmapSettings& settings)
{
    const auto screen = TextScreen::open();
    if (screen)
        SmapScreen(*screen, cluster, settings).run();
    return screen != nullptr;
}

} // namespace toroid::cli
