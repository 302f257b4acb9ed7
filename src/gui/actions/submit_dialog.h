// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/form_controller.h"
#include "gui/torus/projection_2d.h"

#include <QDialog>

class QComboBox;

namespace Ui {
class SubmitDialog;
}

namespace toroid {

/// The form that submits a job with sbatch.
class SubmitDialog : public QDialog {
    Q_OBJECT

public:
    explicit SubmitDialog(Session& session, QWidget* parent = nullptr);
    ~SubmitDialog() override;

signals:
    void submitted(toroid::JobId id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The combo box for one sbatch option. `modes` and `hbm` aren't options: they become part of --constraint and
    /// --gres.
    struct Field {
        const char* option = nullptr;
        QComboBox* box = nullptr;
        /// The placeholder text, which says what an empty field means.
        QString hint;
        /// The value that the script's #SBATCH lines give this option.
        QString directive;
    };

    void fillChoices();
    void setChoices(QComboBox* box, const QStringList& choices, bool isSupported);
    void readScript();
    void openScript();

    void fillTemplates();
    void loadTemplate(const QString& name);
    void saveTemplate();
    void deleteTemplate();

    [[nodiscard]] std::string script() const;
    /// Returns the option's value, including the parts from the `modes` and `hbm` fields.
    [[nodiscard]] QString optionValue(const Field& field) const;
    [[nodiscard]] FormCommand command() const;
    void check();
    void showPredictedBlock(const Prediction& prediction);

    std::unique_ptr<Ui::SubmitDialog> m_ui;
    Session& m_session;
    std::vector<Field> m_fields;
    FormController* m_controller = nullptr;
    /// The picture of the predicted block has its own empty selection, so the window's selection doesn't affect it.
    Selection m_noSelection;
    TorusModel m_torus{m_noSelection};
    Projection2D m_projection{m_torus};
    /// The name and origin time of the cluster that the fields were filled in for. They are reset for another cluster.
    std::optional<std::pair<std::string, Time>> m_clusterIdentity;
};

} // namespace toroid
