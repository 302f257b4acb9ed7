// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/layout_tree.h"
#include "gui/session/session.h"

namespace toroid {

/// Shows what an edit or an undo would do to the tree's layout, and applies it once the user agrees.
class EditReview : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(bool isOpen READ isOpen NOTIFY changed)
    Q_PROPERTY(bool isUndo MEMBER m_isUndo NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    /// For an undo, who made the edit and when.
    Q_PROPERTY(QString editOrigin READ editOrigin NOTIFY changed)
    /// The rows of both lists are maps with a `label` (the entities), a `detail` (the key, or a power figure such as
    /// the draw) and a `change` (as in `300 → 350`).
    Q_PROPERTY(QVariantList changeRows READ changeRows NOTIFY changed)
    Q_PROPERTY(QVariantList powerRows READ powerRows NOTIFY changed)
    /// What the user must know before applying, such as that the draw would exceed the cap.
    Q_PROPERTY(QString warning READ warning NOTIFY changed)
    Q_PROPERTY(QString commandText READ commandText NOTIFY changed)
    /// The effect on the waiting jobs in brief, and the list of those that it delays.
    Q_PROPERTY(QString impactSummary MEMBER m_impactSummary NOTIFY impactChanged)
    Q_PROPERTY(QString impactDetails MEMBER m_impactDetails NOTIFY impactChanged)
    Q_PROPERTY(bool delaysJobs MEMBER m_delaysJobs NOTIFY impactChanged)
    /// Why the last edit was refused.
    Q_PROPERTY(QString errorText MEMBER m_errorText NOTIFY changed)
    Q_PROPERTY(bool canUndo READ canUndo NOTIFY canUndoChanged)

public:
    EditReview(Session& session, LayoutTree& tree, QObject* parent = nullptr);

    /// Previews `scontrol update layouts=NAME` with these settings.
    void propose(const std::string& layoutName, const Words& settings);
    /// Previews the undoing of the latest edit of the tree's layout, whoever made it.
    Q_INVOKABLE void proposeUndo();
    Q_INVOKABLE void apply();
    Q_INVOKABLE void cancel();

    [[nodiscard]] bool isOpen() const { return m_preview != nullptr; }
    [[nodiscard]] bool canUndo() const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QString editOrigin() const;
    [[nodiscard]] QVariantList changeRows() const;
    [[nodiscard]] QVariantList powerRows() const;
    [[nodiscard]] QString warning() const;
    [[nodiscard]] QString commandText() const;

    /// Returns the command line that an edit runs.
    [[nodiscard]] static Words updateCommand(const std::string& layoutName, const Words& settings);

signals:
    void changed();
    void impactChanged();
    void canUndoChanged();
    void applied();

private:
    using Previewer = std::function<Result<LayoutPreview>(Database&, const ClusterState&, const Actor&)>;

    /// The answer to canUndo(), with the layout as it was when the history was searched. It holds until a value
    /// changes.
    struct UndoStatus {
        Layout layout;
        bool hasEdit = false;
    };

    /// Runs the previewer on the present state. `done` gets its result, unless the edit is refused or cancelled.
    void computePreview(std::function<void(const EditPreviewPtr&)> done);
    void open(const EditPreviewPtr& preview);
    void close(const QString& errorText);
    void predictImpact();
    void run(const EditPreviewPtr& preview);
    /// Reads the history only if the layout's values have changed since the last time.
    void updateUndoStatus();

    Session& m_session;
    LayoutTree& m_tree;
    /// Previews the proposed edit or undo on any state. It is empty while nothing is proposed.
    Previewer m_previewer;
    Words m_commandLine;
    EditPreviewPtr m_preview;
    /// The edit whose command is running. Closing the review doesn't stop it, so no other edit may begin.
    EditPreviewPtr m_runningEdit;
    bool m_isUndo = false;
    /// True from the call of apply(), through its second preview, until the review closes or shows new values.
    bool m_isApplying = false;
    /// True if the values changed between the preview and the user's consent.
    bool m_wasOutdated = false;
    QString m_errorText;
    QString m_impactSummary;
    QString m_impactDetails;
    bool m_delaysJobs = false;
    std::optional<UndoStatus> m_undoStatus;
    BackgroundTask m_undoStatusTask;
    BackgroundTask m_previewTask;
    BackgroundTask m_impactTask;
};

} // namespace toroid
