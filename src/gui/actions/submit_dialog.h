// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/job_preview.h"
#include "gui/session/inquiry.h"
#include "gui/torus/flat_projection.h"

#include <QDialog>

class QComboBox;

namespace Ui {
class SubmitDialog;
}

namespace toroid {

/// Builds an sbatch command line, checks it as it is typed, and keeps its input when the cluster refuses it.
class SubmitDialog : public QDialog {
    Q_OBJECT

public:
    explicit SubmitDialog(Session& session, QWidget* parent = nullptr);
    ~SubmitDialog() override;

    void accept() override;

signals:
    void submitted(toroid::JobId id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The box for one of sbatch's options, or for a part of one: `modes` and `hbm`.
    struct Field {
        const char* option = nullptr;
        QComboBox* box = nullptr;
        /// What leaving it empty means.
        QString hint;
        /// What the script's #SBATCH lines say.
        QString directive;
    };

    void offerChoices();
    void offer(QComboBox* box, const QStringList& choices, bool applies);
    void readScript();
    void openScript();

    void offerTemplates();
    void loadTemplate(const QString& name);
    void saveTemplate();
    void deleteTemplate();

    [[nodiscard]] std::string script() const;
    /// With the parts that other boxes give.
    [[nodiscard]] QString valueOf(const Field& field) const;
    /// The words, and what goes to standard input.
    [[nodiscard]] std::pair<Words, std::string> command() const;
    void check();
    void showPreview(const JobPreview& preview);

    std::unique_ptr<Ui::SubmitDialog> m_ui;
    Session& m_session;
    std::vector<Field> m_fields;
    Inquiry<JobPreview> m_preview;
    /// The preview's picture, which the window's selection has no say in.
    Selection m_noSelection;
    TorusModel m_torus{m_noSelection};
    FlatProjection m_flat{m_torus};
    /// The cluster that the values were chosen for.
    std::optional<std::pair<std::string, Time>> m_cluster;
};

} // namespace toroid
