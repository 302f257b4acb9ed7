// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/blocks/block_designer.h"

#include "commands/dry_run.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "ui_block_designer.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QShortcut>
#include <algorithm>
#include <filesystem>
#include <iterator>

namespace toroid {

BlockDesigner::BlockDesigner(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::BlockDesigner>())
    , m_session(session)
    , m_torus(m_selection)
    , m_projection2D(m_torus)
    , m_undoSteps{BlockDesign(session.snapshot()->present.config)}
    , m_savedDesign(design())
{
    m_ui->setupUi(this);
    setAttribute(Qt::WA_DeleteOnClose);
    m_ui->blocks->setFont(style::literalFont());
    m_ui->verdict->setFont(style::literalFont());
    m_ui->mode->addItems({tr("Static: blocks stay apart"), tr("Overlap: blocks may share midplanes")});
    m_ui->undo->setShortcut(QKeySequence::Undo);
    m_ui->redo->setShortcut(QKeySequence::Redo);
    // Use a separate QShortcut, because setShortcut() would replace the button's mnemonic.
    new QShortcut(QKeySequence::Delete, this, m_ui->remove, &QPushButton::click);
    // The torus picture takes Escape even when it has nothing to deselect, so only a shortcut can close the dialog.
    new QShortcut(QKeySequence::Cancel, this, this, [this] {
        if (m_selection.area().nodes.empty())
            reject();
        else
            m_selection.clear();
    });
    m_ui->meshA->setVisible(design().config().blueGene().dimensions == torusDimensions);

    for (std::size_t index = 0; index < SmallBlocks::sizes.size(); ++index) {
        const int size = SmallBlocks::sizes[index];
        auto* box = smallBlockBoxes()[index];
        box->setMaximum(midplaneSize / size);
        box->setSuffix(QStringLiteral(" × %1").arg(size));
        box->setAccessibleName(tr("Small blocks of %1 c-nodes").arg(size));
        if (const auto& torus = design().config().blueGene(); size < torus.smallestBlock())
            box->setToolTip(tr("With IONodesPerMP=%1, the smallest block has %2 c-nodes")
                                .arg(torus.ioNodesPerMidplane)
                                .arg(torus.smallestBlock()));
    }

    const auto& present = session.snapshot()->present;
    m_torus.setSnapshot(std::make_shared<Snapshot>(Snapshot{.state = present, .present = present}));
    m_projection2D.setExplosion(0.5F);
    m_ui->view->display(m_projection2D);
    m_ui->view->setFocus();
    connectControls();
    goToUndoStep(0, /*row=*/-1);
}

BlockDesigner::~BlockDesigner()
{
    // The QML scene refers to this dialog's members, so destroy it first.
    delete m_ui->view;
}

void BlockDesigner::connectControls()
{
    connect(&m_selection, &Selection::changed, this, &BlockDesigner::showSketch);
    connect(&m_torus, &TorusModel::activated, this, &BlockDesigner::selectOrAddBlock);
    connect(m_ui->blocks, &QListWidget::currentRowChanged, this, &BlockDesigner::showControls);
    for (const auto* box : meshBoxes())
        connect(box, &QCheckBox::clicked, this, &BlockDesigner::applyControls);
    for (const auto* box : smallBlockBoxes())
        connect(box, &QSpinBox::valueChanged, this, &BlockDesigner::applyControls);
    connect(m_ui->mode, &QComboBox::activated, this, &BlockDesigner::applyControls);
    connect(m_ui->fill, &QPushButton::clicked, this, [this] {
        const int row = m_ui->blocks->currentRow();
        editDesign([row](BlockDesign& newDesign) { newDesign.lines[row].smallBlocks.fillMidplane(); }, row);
    });
    connect(m_ui->remove, &QPushButton::clicked, this, [this] {
        editDesign([row = m_ui->blocks->currentRow()](
                       BlockDesign& newDesign) { newDesign.lines.erase(newDesign.lines.begin() + row); },
                   -1);
    });
    connect(m_ui->clear, &QPushButton::clicked, this,
            [this] { editDesign([](BlockDesign& newDesign) { newDesign.lines.clear(); }, -1); });
    connect(m_ui->undo, &QPushButton::clicked, this,
            [this] { goToUndoStep(m_undoIndex - 1, m_ui->blocks->currentRow()); });
    connect(m_ui->redo, &QPushButton::clicked, this,
            [this] { goToUndoStep(m_undoIndex + 1, m_ui->blocks->currentRow()); });
    connect(m_ui->save, &QPushButton::clicked, this, &BlockDesigner::chooseFile);
    connect(m_ui->apply, &QPushButton::clicked, this, &BlockDesigner::reviewAndApply);
    connect(m_ui->close, &QPushButton::clicked, this, &BlockDesigner::reject);
}

std::array<QCheckBox*, torusDimensions> BlockDesigner::meshBoxes() const
{
    return {m_ui->meshA, m_ui->meshX, m_ui->meshY, m_ui->meshZ};
}

std::array<QSpinBox*, SmallBlocks::sizes.size()> BlockDesigner::smallBlockBoxes() const
{
    return {m_ui->blocksOf32, m_ui->blocksOf64, m_ui->blocksOf128, m_ui->blocksOf256};
}

const BlockDesign::Line* BlockDesigner::currentLine() const
{
    const int row = m_ui->blocks->currentRow();
    return row >= 0 && row < std::ssize(design().lines) ? &design().lines[row] : nullptr;
}

/// Returns an `MPs=` line for these midplanes, with the connections that a job's block would get.
BlockDesign::Line BlockDesigner::makeLine(const Bitset& midplanes) const
{
    return {midplanes, design().defaultConnections(design().config().blueGene().shape.extentOf(midplanes))};
}

QString BlockDesigner::describe(const BlockDesign::Line& line) const
{
    if (line.midplanes.empty())
        return tr("%1, not valid").arg(toQString(design().originalTextOf(line)));
    QStringList parts;
    for (std::size_t index = 0; index < SmallBlocks::sizes.size(); ++index) {
        if (const int count = line.smallBlocks.counts[index]; count > 0)
            parts.append(QStringLiteral("%1×%2").arg(count).arg(SmallBlocks::sizes[index]));
    }
    return QStringLiteral("%1, %2").arg(toQString(design().config().nodes.format(line.midplanes)),
                                        parts.isEmpty() ? Wording::wiring(design().footprintOf(line))
                                                        : parts.join(QStringLiteral(" + ")));
}

void BlockDesigner::editDesign(const std::function<void(BlockDesign&)>& change, int row)
{
    auto newDesign = design();
    change(newDesign);
    if (newDesign == design())
        return;
    m_undoSteps.erase(m_undoSteps.begin() + static_cast<std::ptrdiff_t>(m_undoIndex) + 1, m_undoSteps.end());
    m_undoSteps.push_back(std::move(newDesign));
    goToUndoStep(m_undoIndex + 1, row);
}

void BlockDesigner::goToUndoStep(std::size_t step, int row)
{
    m_undoIndex = step;
    const QSignalBlocker blocker(m_ui->blocks);
    m_ui->blocks->clear();
    for (const auto& line : design().lines)
        m_ui->blocks->addItem(QStringLiteral("%1  %2").arg(QString::number(m_ui->blocks->count() + 1), describe(line)));
    m_ui->blocks->setCurrentRow(row);
    validate();
    showControls();
}

/// A click inside a block makes that block current. Any other box becomes a new block.
void BlockDesigner::selectOrAddBlock()
{
    const auto box = m_selection.area().nodes;
    const auto& lines = design().lines;
    const auto clickedLine = std::ranges::find_if(lines, [&](const BlockDesign::Line& line) {
        return line.midplanes == box || (box.count() == 1 && line.midplanes.containsAll(box));
    });
    m_selection.clear();
    if (clickedLine != lines.end())
        m_ui->blocks->setCurrentRow(static_cast<int>(clickedLine - lines.begin()));
    else if (!box.empty())
        editDesign([&](BlockDesign& newDesign) { newDesign.lines.push_back(makeLine(box)); },
                   static_cast<int>(lines.size()));
}

void BlockDesigner::applyControls()
{
    const int row = m_ui->blocks->currentRow();
    editDesign(
        [&](BlockDesign& newDesign) {
            newDesign.layout = m_ui->mode->currentIndex() == 0 ? LayoutMode::Static : LayoutMode::Overlap;
            if (currentLine() == nullptr)
                return;
            auto& line = newDesign.lines[row];
            std::ranges::transform(meshBoxes(), line.connections.begin(), [](const QCheckBox* box) {
                return box->isChecked() ? Connection::Mesh : Connection::Torus;
            });
            std::ranges::transform(smallBlockBoxes(), line.smallBlocks.counts.begin(), &QSpinBox::value);
        },
        row);
}

void BlockDesigner::showControls()
{
    const auto* current = currentLine();
    const auto line = current != nullptr ? *current : BlockDesign::Line();
    const auto extent = m_torus.shape().extentOf(line.midplanes);
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        meshBoxes()[dimension]->setEnabled(extent[dimension] > 1 && line.smallBlocks.empty());
        meshBoxes()[dimension]->setChecked(line.connections[dimension] == Connection::Mesh);
    }
    showSmallBlocks(line);
    m_ui->mode->setCurrentIndex(design().layout == LayoutMode::Static ? 0 : 1);
    m_ui->remove->setEnabled(current != nullptr);
    m_ui->clear->setEnabled(!design().lines.empty());
    m_ui->undo->setEnabled(m_undoIndex > 0);
    m_ui->redo->setEnabled(m_undoIndex + 1 < m_undoSteps.size());
    showSketch();
}

void BlockDesigner::showSmallBlocks(const BlockDesign::Line& line)
{
    const auto& torus = design().config().blueGene();
    const bool canSplit = !line.midplanes.empty() && torus.smallestBlock() < midplaneSize && torus.dividesMidplanes();
    for (std::size_t index = 0; index < SmallBlocks::sizes.size(); ++index) {
        auto* box = smallBlockBoxes()[index];
        const QSignalBlocker blocker(box);
        box->setValue(line.smallBlocks.counts[index]);
        box->setEnabled(canSplit && SmallBlocks::sizes[index] >= torus.smallestBlock());
    }
    const int unusedComputeNodes = line.smallBlocks.remainingComputeNodes();
    m_ui->splitLabel->setText(line.midplanes.count() > 1 ? tr("S&plit each midplane into")
                                                         : tr("S&plit the midplane into"));
    // A label's shortcut does nothing if its buddy is disabled.
    for (auto* box : smallBlockBoxes()) {
        m_ui->splitLabel->setBuddy(box);
        if (box->isEnabled())
            break;
    }
    m_ui->remainder->setText(line.smallBlocks.empty() ? tr("Not split")
                             : unusedComputeNodes >= 0
                                 ? tr("%1 of %2 c-nodes left").arg(unusedComputeNodes).arg(midplaneSize)
                                 : tr("%1 c-nodes too many").arg(-unusedComputeNodes));
    style::setRole(m_ui->remainder, line.smallBlocks.empty() || unusedComputeNodes == 0 ? "muted" : "alert");
    m_ui->fill->setEnabled(!line.smallBlocks.empty() && unusedComputeNodes > 0);
}

/// Which c-nodes each small block gets is known only for a valid design. Otherwise the midplanes are drawn whole, with
/// the number of small blocks in their label.
std::vector<ColouredArea> BlockDesigner::areasOfLine(std::size_t row) const
{
    const auto& line = design().lines[row];
    const auto number = QString::number(row + 1);
    const auto colour = JobColours::nth(row);
    if (line.smallBlocks.empty())
        return {{{line.midplanes}, colour, number}};
    if (!m_validConfig)
        return {{{line.midplanes}, colour, tr("%1 ÷%2").arg(number).arg(line.smallBlocks.count())}};
    std::vector<ColouredArea> areas;
    for (const auto& block : m_validConfig->blueGene().blocks) {
        if (block.footprint.isSmall() && line.midplanes.containsAll(block.footprint.midplanes))
            areas.push_back({.places = block.footprint.places(),
                             .colour = colour,
                             .label = number,
                             .longLabel = number,
                             .detail = Wording::size(block.footprint.computeNodes.count(), *m_validConfig)});
    }
    return areas;
}

/// Draws the design on the torus. A box that is still being drawn counts as a block, so its conflicts show at once.
void BlockDesigner::showSketch()
{
    auto draft = design();
    TorusModel::Sketch sketch;
    for (std::size_t row = 0; row < draft.lines.size(); ++row)
        std::ranges::move(areasOfLine(row), std::back_inserter(sketch.areas));
    if (const auto& box = m_selection.area().nodes; !box.empty()) {
        sketch.currentBlock = draft.footprintOf(makeLine(box));
        if (box.count() > 1)
            draft.lines.push_back(makeLine(box));
    } else if (const auto* line = currentLine()) {
        sketch.currentBlock = draft.footprintOf(*line);
    }
    sketch.conflicts = draft.conflicts();
    m_torus.setSketch(std::move(sketch));
}

void BlockDesigner::validate()
{
    const auto loadedConfig = design().load();
    m_validConfig = loadedConfig.value_or(nullptr);
    m_ui->save->setEnabled(loadedConfig.has_value());
    m_ui->apply->setEnabled(loadedConfig && m_session.mayAdminister());
    if (!loadedConfig) {
        m_ui->verdict->setText(toQString(loadedConfig.error().message()));
        style::setRole(m_ui->verdict, "error");
        return;
    }
    const auto& blocks = (*loadedConfig)->blueGene().blocks;
    const bool hasConflicts = design().conflicts() != Footprint();
    QStringList sentences{
        tr("%n block(s).", nullptr, static_cast<int>(std::ranges::count(blocks, false, &BlockDefinition::isImplicit)))};
    if (std::ranges::any_of(blocks, &BlockDefinition::isImplicit))
        sentences.append(tr("A block of the whole machine is always added."));
    if (design().config().blueGene().layout == LayoutMode::Dynamic)
        sentences.append(tr("This machine now makes a block for each job; applying a design ends that."));
    if (hasConflicts)
        sentences.append(tr("Blocks that share a midplane or a cable, shown in red, can't run jobs at the same time."));
    m_ui->verdict->setText(sentences.join(u' '));
    style::setRole(m_ui->verdict, hasConflicts ? "warning" : "note");
}

void BlockDesigner::chooseFile()
{
    auto* dialog = new QFileDialog(this, tr("Save the Blocks"), {}, tr("Configuration files (*.conf)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(QStringLiteral("bluegene.conf"));
    connect(dialog, &QFileDialog::fileSelected, this, &BlockDesigner::save);
    dialog->open();
}

void BlockDesigner::save(const QString& path)
{
    const auto saved = design().save(path.toStdString());
    if (saved)
        m_savedDesign = design();
    m_ui->verdict->setText(saved ? tr("Saved as %1.").arg(path)
                                 : tr("%1 can't be written: %2").arg(path, toQString(saved.error().message())));
    style::setRole(m_ui->verdict, saved ? "note" : "error");
}

void BlockDesigner::reviewAndApply()
{
    const auto files = design().files();
    const auto snapshot = m_session.snapshot();
    const auto dryRunResult = dryRunReconfigure(files, snapshot->present, m_session.caller().actor);
    if (!dryRunResult) {
        m_ui->verdict->setText(toQString(dryRunResult.error().message()));
        style::setRole(m_ui->verdict, "error");
        return;
    }
    auto* dialog = DiffDialog::forReconfiguring(*dryRunResult, this);
    // The blocks may also be in files that bluegene.conf includes.
    const auto& appliedFiles = snapshot->present.config->files;
    for (const auto& file : files) {
        const auto applied = std::ranges::find(appliedFiles, file.path, &ConfigFile::path);
        const auto before = applied != appliedFiles.end() ? applied->text : "";
        if (before != file.text || file.path == blueGeneConfPath(design().config()))
            dialog->addFile(toQString(std::filesystem::path(file.path).filename().string()), before, file.text);
    }
    connect(dialog, &QDialog::accepted, this, [this, files] {
        m_session.reconfigure(files);
        accept();
    });
    dialog->open();
}

void BlockDesigner::done(int result)
{
    // If a message box closes together with this dialog, the window manager would leave no window active.
    parentWidget()->activateWindow();
    QDialog::done(result);
}

void BlockDesigner::reject()
{
    const auto confirmDiscard = [this] {
        return QMessageBox::question(this, windowTitle(), tr("The design is neither applied nor saved. Discard it?"),
                                     QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel)
               == QMessageBox::Discard;
    };
    if (design() == m_savedDesign || confirmDiscard())
        QDialog::reject();
}

} // namespace toroid
