// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/settings.h"
#include "gui/pages/machine/machine_page.h"
#include "gui/shell/main_window.h"

#include "gui/shell/command_palette.h"
#include "gui/support/small_torus.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QQuickWidget>
#include <QTableView>
#include <QTest>

namespace toroid::testing {

/// Keeps the tests from reading or writing the user's settings.
inline const settings::TemporaryStore privateSettings; // NOLINT(bugprone-throwing-static-initialization)

/// Opens the real main window, and drives it with the mouse and keyboard as a user would.
struct TestApp {
    Session session;
    MainWindow window{session};

    TestApp(std::unique_ptr<Timeline> timeline, const QString& page)
        : session(std::move(timeline), administrator())
    {
        window.showPage(page);
        window.show();
        std::ignore = QTest::qWaitForWindowExposed(&window);
    }

    /// Finds a widget inside the one whose object name is `panel`, and aborts if there is none.
    template <class Widget>
    Widget* find(const QString& panel, const QString& name = {})
    {
        auto* parent = window.findChild<QWidget*>(panel);
        auto* widget = parent != nullptr ? parent->findChild<Widget*>(name) : nullptr;
        if (widget == nullptr)
            qFatal("%s has no %s", qPrintable(panel), qPrintable(name));
        return widget;
    }

    void waitUntilIdle() const
    {
        std::ignore = QTest::qWaitFor([this] { return session.isIdle(); }, 30'000);
    }

    /// Activates the window, because shortcuts and the focus need an active one.
    void activate()
    {
        window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&window);
        waitUntilIdle();
    }

    /// Sends the key to the widget that has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
        waitUntilIdle();
    }

    void runFromPalette(const QString& typed)
    {
        activate();
        press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* input = find<QLineEdit>("CommandPalette");
        QTest::keyClicks(input, typed);
        QTest::keyClick(input, Qt::Key_Return);
        QTRY_VERIFY(window.findChild<CommandPalette*>() == nullptr);
        waitUntilIdle();
    }

    void click(QWidget* widget) const
    {
        QTest::mouseClick(widget, Qt::LeftButton);
        waitUntilIdle();
    }

    void fill(const QString& field, const QString& text, const QString& form = "SubmitDialog")
    {
        auto* widget = find<QWidget>(form, field);
        QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(widget, text);
        waitUntilIdle();
    }

    void search(const QString& text)
    {
        fill("search", text, "header");
        QTest::keyClick(find<QLineEdit>("header", "search"), Qt::Key_Return);
        waitUntilIdle();
    }

    QPushButton* submitButton() { return find<QDialogButtonBox>("SubmitDialog")->button(QDialogButtonBox::Ok); }

    template <class Dialog>
    QPushButton* okButton()
    {
        if (!QTest::qWaitFor([this] { return window.findChild<Dialog*>() != nullptr; }))
            qFatal("no dialog has opened");
        waitUntilIdle();
        return window.findChild<Dialog*>()->template findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
    }

    template <class Dialog>
    void confirm()
    {
        click(okButton<Dialog>());
        QTRY_VERIFY(window.findChild<Dialog*>() == nullptr);
    }

    QPushButton* inspectorButton(const QString& text)
    {
        QCoreApplication::processEvents();
        for (auto* button : window.findChild<QWidget*>("Inspector")->findChildren<QPushButton*>()) {
            if (button->text() == text && button->isVisible())
                return button;
        }
        qFatal("the inspector has no button %s", qPrintable(text));
    }

    void type(const QString& line)
    {
        auto* input = find<QLineEdit>("Console", "input");
        QTest::keyClicks(input, line);
        QTest::keyClick(input, Qt::Key_Return);
        waitUntilIdle();
    }

    QString consoleText() { return find<QPlainTextEdit>("Console")->toPlainText(); }
    TorusProjection& projection() { return window.findChild<MachinePage*>()->projection(); }

    /// Samples a pixel beside the midplane's centre, because the 2D view draws a label at the centre.
    QColor colourDrawnAt(int midplane)
    {
        const auto picture = find<QQuickWidget>("MachinePage")->grabFramebuffer();
        return picture.pixelColor(projection().centreOf(midplane).toPoint() + QPoint(-9, 9));
    }

    QStringList tableRow(int row, const QString& page = "JobsPage")
    {
        const auto* table = find<QTableView>(page);
        const auto* model = table->model();
        QStringList cells;
        for (int column = 0; column < model->columnCount(); ++column) {
            if (!table->isColumnHidden(column))
                cells.append(model->index(row, column).data().toString());
        }
        return cells;
    }
};

} // namespace toroid::testing
