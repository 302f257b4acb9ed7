// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/form_controller.h"
#include "gui/torus/projection_2d.h"

#include <QDialog>

#include <map>

class QCheckBox;
class QComboBox;

namespace Ui {
class SubmitDialog;
}

namespace toroid {

/// The form that submits a job with sbatch. submit_dialog_choices.cpp fits its fields to the cluster,
/// submit_dialog_layout.cpp arranges them, and submit_dialog_command.cpp turns them into a command line.
class SubmitDialog : public QDialog {
    Q_OBJECT

public:
    explicit SubmitDialog(Session& session, QWidget* parent = nullptr);
    ~SubmitDialog() override;

    /// Replaces the script and all fields. Options for which there is no field go on the command line as they are.
    void fillIn(const std::string& jobScript, const Words& options, const Words& arguments);

signals:
    void submitted(toroid::JobId id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The combo box for one sbatch option. `modes`, `hbm`, `shards`, `gpu-type` and `switch-wait` aren't options: they
    /// become part of --constraint, --gres, --gpus and --switches.
    struct Field {
        const char* option = nullptr;
        QComboBox* box = nullptr;
        /// The placeholder text, which says what an empty field means.
        QString hint;
        /// The value that the script's #SBATCH lines give this option.
        QString directive;
        /// For an amount, the list that says what it is counted per. Each item's data is an option that replaces
        /// `option`.
        QComboBox* unit = nullptr;

        [[nodiscard]] std::string chosenOption() const;
    };

    /// The check box for one sbatch option, which has no value or a fixed one, as in `exclusive=user`.
    struct Flag {
        const char* option = nullptr;
        QCheckBox* box = nullptr;
        /// False for Rotate, which gives --no-rotate when it is unchecked.
        bool isGivenWhenChecked = true;
        /// True if the script's #SBATCH lines give the option.
        bool isGivenByScript = false;
    };

    void listFields();
    void fillChoices();
    /// Narrows the choices of resources and time limits to what the named partitions offer.
    void fillPartitionChoices();
    /// A geometry determines the job's size, so this writes that size into the field for --nodes.
    void fitSizeToGeometry();
    void fillUnits();
    void fillGpuChoices(const Bitset& nodes);
    void resetFields();
    void connectSections();
    /// Hides the sections that have no field on this cluster, and counts in each title the fields that are filled in.
    void updateSections();
    /// Gives the labels of each column one width, so that its fields line up whichever section is open.
    void alignLabels();
    void assignAccelerators();
    void setRowVisible(QWidget* field, bool isVisible);
    /// Replaces the box's list, and keeps its text.
    static void setItems(QComboBox* box, const QStringList& items);
    /// Replaces the box's list, and hides its row unless `isSupported`.
    void setChoices(QComboBox* box, const QStringList& choices, bool isSupported);
    /// Copies the script's #SBATCH values into the fields, but only those that have changed since the last call.
    void readScript();
    /// Returns false if no field on this cluster takes the option.
    bool takeOption(std::string_view name, const QString& value);
    void openScript();

    void fillTemplates();
    void loadTemplate(const QString& name);
    void saveTemplate();
    void deleteTemplate();

    [[nodiscard]] std::string script() const;
    /// Returns the text of the box or, if it has none, the script's value for it.
    [[nodiscard]] QString effectiveText(const QComboBox* box) const;
    /// Returns the option's value, including the parts from other fields, or an empty string if it need not be given.
    [[nodiscard]] QString optionValue(const Field& field) const;
    /// Returns the GPUs as `[TYPE:]COUNT`, or an empty string if the script's request stands or there is none.
    [[nodiscard]] QString gpuValue() const;
    /// Returns what the other fields add to --gres.
    [[nodiscard]] QStringList gresOfOtherFields() const;
    [[nodiscard]] const Field& fieldOf(const QComboBox* box) const;
    /// Returns false if the widget's row is hidden because the cluster lacks that feature.
    [[nodiscard]] static bool isOffered(const QWidget* widget);
    /// Returns the box's text, or an empty string if it isn't offered.
    [[nodiscard]] static QString visibleText(const QComboBox* box);
    [[nodiscard]] FormCommand command() const;
    void check();
    void showPredictedBlock(const Prediction& prediction);

    std::unique_ptr<Ui::SubmitDialog> m_ui;
    Session& m_session;
    std::vector<Field> m_fields;
    std::vector<Flag> m_flags;
    /// What fillIn() had no field for. It is dropped when the form is next closed.
    Words m_otherOptions;
    /// The texts of the labels and check boxes as they were translated, before any accelerator was moved.
    std::map<const QWidget*, QString> m_originalCaptions;
    FormController* m_controller = nullptr;
    /// The picture of the predicted block has its own empty selection, so the window's selection doesn't affect it.
    Selection m_noSelection;
    TorusModel m_torus{m_noSelection};
    Projection2D m_projection{m_torus};
    /// The name and ClusterState::origin of the cluster that the fields were filled in for. The fields are reset when
    /// these change.
    std::optional<std::pair<std::string, Time>> m_clusterIdentity;
};

} // namespace toroid
