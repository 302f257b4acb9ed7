// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/check.h"
#include "gui/kit/page.h"
#include "gui/pages/configuration/config_saving.h"
#include "gui/session/background.h"
#include "gui/session/dry_run.h"

namespace Ui {
class ConfigurationPage;
}

namespace toroid {

/// Edits the text that the cluster was configured from. Applying changes the cluster, and saving the disk; neither
/// does the other.
class ConfigurationPage : public Page {
    Q_OBJECT

public:
    explicit ConfigurationPage(Session& session, QWidget* parent = nullptr);
    ~ConfigurationPage() override;

    [[nodiscard]] bool appliesTo(const ClusterConfig& config) const override { return !config.files.empty(); }

protected:
    void refresh() override;

private:
    void listFiles();
    void showFile();
    void takeEdit();
    void check();
    void showFindings();
    void markLines();
    void goToFinding(int row);
    void showStatus();
    void addFile();
    void revert();
    void planApply();
    void reviewAndApply(const ConfigDraft& draft, const DryRunResult& trial);
    void planSave(const QString& folder);
    void reviewAndSave(const std::vector<PlannedWrite>& writes, bool inPlace);
    void save(const std::vector<PlannedWrite>& writes, bool inPlace);
    void tell(const QString& text, bool isFailure);

    std::unique_ptr<Ui::ConfigurationPage> m_ui;
    std::shared_ptr<const ClusterConfig> m_config;
    ConfigDraft m_draft;
    /// The files as they were last saved as a copy.
    std::vector<ConfigFile> m_copied;
    std::vector<Finding> m_findings;
    QTimer m_typingPause;
    Background m_checker;
    Background m_trial;
    Background m_disk;
};

} // namespace toroid
