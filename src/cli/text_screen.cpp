// SPDX-License-Identifier: GPL-3.0-only
#include "cli/text_screen.h"

#include "launch/environment.h"

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <string>
#include <termios.h>
#include <tuple>
#include <unistd.h>

// Without this, ncurses defines macros with names such as `erase` and `move`.
#define NCURSES_NOMACROS
#include <curses.h>
#include <termcap.h>

namespace toroid::cli {
namespace {

constexpr std::array fatalSignals{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS,  SIGFPE,
                                  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU};

/// What the signal handler needs. It is prepared beforehand, because a handler may not call ncurses.
struct SavedTerminal {
    termios attributes{};
    std::string exitSequence;
    std::array<struct sigaction, NSIG> originalActions{};
} savedTerminal;

void restoreTerminalAndResignal(int number)
{
    std::ignore = ::write(STDOUT_FILENO, savedTerminal.exitSequence.data(), savedTerminal.exitSequence.size());
    tcsetattr(STDIN_FILENO, TCSANOW, &savedTerminal.attributes);
    sigaction(number, &savedTerminal.originalActions[number], nullptr);
    std::ignore = raise(number);
}

/// Returns an empty string if the terminal lacks the capability.
std::string terminalCapability(const char* name)
{
    const char* sequence = tigetstr(name);
    std::string text = sequence != nullptr ? sequence : "";
    // `$<2>` asks for a delay, which only hardware terminals needed.
    for (auto delay = text.find("$<"); delay != std::string::npos; delay = text.find("$<"))
        text.erase(delay, text.find('>', delay) - delay + 1);
    return text;
}

} // namespace

struct TextScreen::Curses {
    SCREEN* screen = nullptr;
    WINDOW* window = nullptr;
};

std::unique_ptr<TextScreen> TextScreen::open()
{
    if (isatty(STDOUT_FILENO) == 0 || tcgetpgrp(STDIN_FILENO) != getpgrp()
        || tcgetattr(STDIN_FILENO, &savedTerminal.attributes) != 0)
        return nullptr;
    // newterm() leaks memory if it doesn't know the terminal, so check with tgetent() first.
    if (tgetent(nullptr, variableIn(ownEnvironment(), "TERM").c_str()) != 1)
        return nullptr;
    // ncurses adds its own handlers only where there are none, so ours are installed before it starts. An ignored
    // signal stays ignored.
    struct sigaction restore{};
    restore.sa_handler = restoreTerminalAndResignal;
    for (const int number : fatalSignals) {
        sigaction(number, nullptr, &savedTerminal.originalActions[number]);
        if (savedTerminal.originalActions[number].sa_handler != SIG_IGN)
            sigaction(number, &restore, nullptr);
    }
    std::ignore =
        std::setlocale(LC_CTYPE, ""); // NOLINT(concurrency-mt-unsafe): ncurses has no other way to learn of UTF-8
    auto curses = std::make_unique<Curses>();
    curses->screen = newterm(nullptr, stdout, stdin);
    curses->window = stdscr;
    // `cup` is terminfo's name for moving the cursor.
    const bool isUsable = curses->screen != nullptr && !terminalCapability("cup").empty();
    std::unique_ptr<TextScreen> textScreen(new TextScreen(std::move(curses)));
    if (!isUsable)
        return nullptr;

    savedTerminal.exitSequence = "\r\n";
    // Reset the text style, show the cursor, leave keypad mode and leave the alternate screen.
    for (const char* name : {"sgr0", "cnorm", "rmkx", "rmcup"})
        savedTerminal.exitSequence += terminalCapability(name);
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, true);
    return textScreen;
}

TextScreen::TextScreen(std::unique_ptr<Curses> curses)
    : m_curses(std::move(curses))
{
}

TextScreen::~TextScreen()
{
    if (m_curses->screen != nullptr) {
        endwin();
        delscreen(m_curses->screen);
    }
    for (const int number : fatalSignals)
        sigaction(number, &savedTerminal.originalActions[number], nullptr);
}

int TextScreen::width() const
{
    return getmaxx(m_curses->window);
}

int TextScreen::height() const
{
    return getmaxy(m_curses->window);
}

void TextScreen::clear()
{
    werase(m_curses->window);
}

void TextScreen::draw(int row, int column, std::string_view text, Style style)
{
    std::string printable(text);
    std::ranges::replace_if(printable, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, '?');
    wattrset(m_curses->window, static_cast<int>(style == Style::Bold       ? A_BOLD
                                                : style == Style::Reversed ? A_REVERSE
                                                                           : A_NORMAL));
    if (wmove(m_curses->window, row, column) == ERR)
        return;
    // ncurses would wrap, so stop when the cursor leaves the row.
    for (const char byte : printable) {
        if (waddch(m_curses->window, static_cast<unsigned char>(byte)) == ERR
            && getcurx(m_curses->window) + 1 >= width())
            break;
        if (getcury(m_curses->window) != row)
            break;
    }
}

TextScreen::Key TextScreen::waitForKey(std::chrono::milliseconds timeout)
{
    using enum Key::Kind;
    constexpr auto specialKeys = std::to_array<std::pair<int, Key::Kind>>({
        {KEY_UP, Up},
        {KEY_DOWN, Down},
        {KEY_LEFT, Left},
        {KEY_RIGHT, Right},
        {KEY_PPAGE, PageUp},
        {KEY_NPAGE, PageDown},
        {KEY_HOME, Home},
        {KEY_END, End},
    });
    constexpr int controlL = '\f';
    const auto wait = std::clamp<std::chrono::milliseconds>(timeout, {}, std::chrono::hours(1));
    wtimeout(m_curses->window, static_cast<int>(wait.count()));
    const int code = wgetch(m_curses->window);
    if (code == ERR)
        return {isatty(STDIN_FILENO) != 0 ? None : HungUp};
    if (code == controlL)
        clearok(m_curses->window, true);
    for (const auto& [specialCode, kind] : specialKeys) {
        if (code == specialCode)
            return {kind};
    }
    return code < KEY_MIN ? Key{Character, static_cast<char>(code)} : Key();
}

} // namespace toroid::cli
