// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/dry_run.h"
#include "config/check.h"
#include "gui/pages/configuration/config_saving.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"

namespace Ui {
class ConfigurationPage;
}

namespace toroid {

/// Edits the cluster's configuration files. Apply changes only the cluster, and Save changes only the disk.
class ConfigurationPage : public Page {
    Q_OBJECT

public:
    explicit ConfigurationPage(const PageContext& context);
    ~ConfigurationPage() override;

protected:
    void refresh() override;

private:
    void listFiles();
    void showFile();
    void storeEdit();
    void checkDraft();
    void showFindings();
    void markLines();
    void goToFinding(int row);
    void showStatus();
    void addFile();
    void revert();
    void dryRunEdits();
    void reviewAndApply(const ConfigDraft& draft, const DryRunResult& dryRunResult);
    /// An empty `folder` saves each file in place, at its own path.
    void planSave(const QString& folder);
    void reviewAndSave(const std::vector<PlannedWrite>& writes, bool inPlace);
    void save(const std::vector<PlannedWrite>& writes, bool inPlace);
    void showMessage(const QString& text, bool isFailure);

    std::unique_ptr<Ui::ConfigurationPage> m_ui;
    /// The cluster's configuration at the last refresh, kept to notice when it changes.
    std::shared_ptr<const ClusterConfig> m_config;
    ConfigDraft m_draft;
    /// The files' contents when the user last saved a copy of them in another folder.
    std::vector<ConfigFile> m_savedCopy;
    std::vector<Finding> m_findings;
    QTimer m_checkTimer;
    BackgroundTask m_checkTask;
    BackgroundTask m_dryRunTask;
    BackgroundTask m_saveTask;
};

PageInfo configurationPageInfo();

} // namespace toroid
