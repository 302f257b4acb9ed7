// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/block_design.h"
#include "gui/session/session.h"
#include "gui/torus/projection_2d.h"

#include <QDialog>

class QCheckBox;
class QSpinBox;

namespace Ui {
class BlockDesigner;
}

namespace toroid {

/// A dialog for drawing the fixed blocks of a bluegene.conf on the torus. Each row of its list is one `MPs=` line of
/// that file. It deletes itself when closed.
class BlockDesigner : public QDialog {
    Q_OBJECT

public:
    BlockDesigner(Session& session, QWidget* parent);
    ~BlockDesigner() override;

    [[nodiscard]] TorusProjection& projection() { return m_projection2D; }
    void reject() override;
    void done(int result) override;

private:
    [[nodiscard]] const BlockDesign& design() const { return m_undoSteps[m_undoIndex]; }
    [[nodiscard]] const BlockDesign::Line* currentLine() const;
    [[nodiscard]] BlockDesign::Line makeLine(const Bitset& midplanes) const;
    [[nodiscard]] std::array<QCheckBox*, torusDimensions> meshBoxes() const;
    [[nodiscard]] std::array<QSpinBox*, SmallBlocks::sizes.size()> smallBlockBoxes() const;
    [[nodiscard]] QString describe(const BlockDesign::Line& line) const;

    void connectControls();
    /// Applies `change` as one undo step, then makes `row` the current row.
    void editDesign(const std::function<void(BlockDesign&)>& change, int row);
    void goToUndoStep(std::size_t step, int row);
    void selectOrAddBlock();
    /// Copies the layout mode, and the wiring and small blocks of the current line, from the controls into the design.
    void applyControls();
    void showControls();
    void showSmallBlocks(const BlockDesign::Line& line);
    [[nodiscard]] std::vector<ColouredArea> areasOfLine(std::size_t row) const;
    void showSketch();
    void validate();
    void chooseFile();
    void save(const QString& path);
    void reviewAndApply();

    std::unique_ptr<Ui::BlockDesigner> m_ui;
    Session& m_session;
    /// This selection is separate from the window's, and holds the box that is being drawn.
    Selection m_selection;
    TorusModel m_torus;
    Projection2D m_projection2D;
    /// Every version of the design, oldest first. `m_undoIndex` is the one that is shown.
    std::vector<BlockDesign> m_undoSteps;
    std::size_t m_undoIndex = 0;
    /// The design as it was last saved, or as it was when the dialog opened.
    BlockDesign m_savedDesign;
    /// The configuration that the design gives, or null if it has an error.
    std::shared_ptr<const ClusterConfig> m_validConfig;
};

} // namespace toroid
