// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>

namespace toroid::cli {

/// The whole terminal, drawn through ncurses. The terminal is restored when this object is destroyed, while the process
/// is suspended, and when a signal ends it. Only one may exist at a time.
class TextScreen {
public:
    enum class Style : std::uint8_t { Plain, Bold, Reversed };

    struct Key {
        enum class Kind : std::uint8_t { None, Character, Up, Down, Left, Right, PageUp, PageDown, Home, End, HungUp };

        Kind kind = Kind::None;
        char character = 0;
    };

    /// Returns null unless this process is in the foreground of a terminal that can move its cursor.
    static std::unique_ptr<TextScreen> open();

    TextScreen(const TextScreen&) = delete;
    TextScreen& operator=(const TextScreen&) = delete;
    ~TextScreen();

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;

    void clear();
    /// Draws from left to right on an empty part of a row. Text is cut at the edge, and control characters become `?`.
    void draw(int row, int column, std::string_view text, Style style = Style::Plain);
    /// Shows what has been drawn, and waits for a key. A timeout or a change of size gives Kind::None.
    Key waitForKey(std::chrono::milliseconds timeout);

private:
    struct Curses;

    explicit TextScreen(std::unique_ptr<Curses> curses);

    std::unique_ptr<Curses> m_curses;
};

} // namespace toroid::cli
