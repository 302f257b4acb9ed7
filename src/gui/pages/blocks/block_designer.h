// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/blocks/block_design.h"
#include "gui/session/session.h"
#include "gui/torus/flat_projection.h"

#include <QDialog>

class QCheckBox;

namespace Ui {
class BlockDesigner;
}

namespace toroid {

/// Draws the fixed blocks of a bluegene.conf on the torus. It deletes itself when closed.
class BlockDesigner : public QDialog {
    Q_OBJECT

public:
    BlockDesigner(Session& session, QWidget* parent);
    ~BlockDesigner() override;

    [[nodiscard]] TorusProjection& projection() { return m_flat; }
    void reject() override;
    void done(int result) override;

private:
    [[nodiscard]] const BlockDesign& design() const { return m_steps[m_step]; }
    [[nodiscard]] const BlockDesign::Line* currentLine() const;
    [[nodiscard]] BlockDesign::Line lineFor(const Bitset& midplanes) const;
    [[nodiscard]] std::array<QCheckBox*, torusDimensions> meshBoxes() const;

    void connectControls();
    /// One step that can be undone. Afterwards `row` is the current one.
    void edit(const std::function<void(BlockDesign&)>& change, int row);
    void goToStep(std::size_t step, int row);
    void takeBox();
    void takeControls();
    void showControls();
    void showSketch();
    void showVerdict();
    void chooseFile();
    void save(const QString& path);
    void apply();

    std::unique_ptr<Ui::BlockDesigner> m_ui;
    Session& m_session;
    /// Holds the box that is being drawn.
    Selection m_selection;
    TorusModel m_torus;
    FlatProjection m_flat;
    std::vector<BlockDesign> m_steps;
    std::size_t m_step = 0;
    /// As it was last saved or applied.
    BlockDesign m_kept;
};

} // namespace toroid
