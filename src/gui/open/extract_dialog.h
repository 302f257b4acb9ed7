// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "gui/kit/time_span_selector.h"

#include <QDialog>

namespace Ui {
class ExtractDialog;
}

namespace toroid {

class Session;

/// The form for the `extract` command, which saves the cluster at the time bar's position to a new file.
class ExtractDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExtractDialog(Session& session, QWidget* parent = nullptr);
    ~ExtractDialog() override;

    void accept() override;

private:
    [[nodiscard]] Words commandLine() const;
    void showCommandAndVerdict();

    std::unique_ptr<Ui::ExtractDialog> m_ui;
    Session& m_session;
    std::unique_ptr<TimeSpanSelector> m_spanSelector;
};

} // namespace toroid
