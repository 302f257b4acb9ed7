// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/blocks/block_designer.h"

#include "config/check.h"
#include "config/slurm_conf.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/style.h"
#include "gui/session/dry_run.h"
#include "gui/session/wording.h"
#include "ui_block_designer.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSaveFile>
#include <QShortcut>
#include <algorithm>
#include <fmt/ranges.h>

namespace toroid {
namespace {

QString nameOfSplit(const std::vector<int>& smallBlockSizes)
{
    if (smallBlockSizes.empty())
        return BlockDesigner::tr("Not split");
    if (smallBlockSizes.front() == smallBlockSizes.back())
        return BlockDesigner::tr("%1 × %2 c-nodes").arg(smallBlockSizes.size()).arg(smallBlockSizes.front());
    return toQString(fmt::format("{}", fmt::join(smallBlockSizes, " + ")));
}

/// Explains why the design doesn't load, without a file name or line numbers, because its file isn't written yet.
QString firstErrorOf(const BlockDesign& design)
{
    const auto& config = design.config();
    const auto blockName = [&](const Footprint& block) { return toQString(formatPlaces(block.places(), config)); };
    std::vector<Footprint> earlierBlocks;
    for (const auto& line : design.lines) {
        const auto block = design.footprintOf(line);
        const auto clashingBlock = std::ranges::find_if(
            earlierBlocks, [&](const Footprint& earlierBlock) { return earlierBlock.clashesWith(block); });
        if (clashingBlock != earlierBlocks.end() && design.layout == LayoutMode::Static) {
            return BlockDesigner::tr("block %1 shares %2 with block %3; change one of them, or use LayoutMode=OVERLAP")
                .arg(blockName(block), toQString(describeClash(block, *clashingBlock, config)),
                     blockName(*clashingBlock));
        }
        earlierBlocks.push_back(block);
    }
    const auto findings = checkConfig(design.files());
    const auto error = std::ranges::find(findings, Finding::Severity::Error, &Finding::severity);
    if (error == findings.end())
        return {};
    return toQString(error->suggestion.empty() ? error->message : error->message + "; " + error->suggestion);
}

} // namespace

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
    m_ui->mode->addItems({tr("Static: blocks stay apart"), tr("Overlap: they take turns")});
    m_ui->undo->setShortcut(QKeySequence::Undo);
    m_ui->redo->setShortcut(QKeySequence::Redo);
    // Use a separate QShortcut, because setShortcut() would replace the button's mnemonic.
    new QShortcut(QKeySequence::Delete, this, m_ui->remove, &QPushButton::click);
    m_ui->meshA->setVisible(design().config().blueGene().dimensions == torusDimensions);

    const auto& present = session.snapshot()->present;
    m_torus.setSnapshot(std::make_shared<Snapshot>(Snapshot{present, present}));
    m_projection2D.setExplosion(0.5F);
    m_ui->view->display(m_projection2D);
    m_ui->view->setFocus();
    connectControls();
    goToUndoStep(0, -1);
}

BlockDesigner::~BlockDesigner()
{
    // The QML scene refers to this dialog's members, so destroy it first.
    delete m_ui->view;
}

void BlockDesigner::connectControls()
{
    connect(&m_selection, &Selection::changed, this, &BlockDesigner::showSketch);
    connect(&m_torus, &TorusModel::activated, this, &BlockDesigner::useSelectedBox);
    connect(m_ui->blocks, &QListWidget::currentRowChanged, this, &BlockDesigner::showControls);
    for (const auto* box : meshBoxes())
        connect(box, &QCheckBox::clicked, this, &BlockDesigner::applyControls);
    for (const auto* box : {m_ui->split, m_ui->mode})
        connect(box, &QComboBox::activated, this, &BlockDesigner::applyControls);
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

const BlockDesign::Line* BlockDesigner::currentLine() const
{
    const int row = m_ui->blocks->currentRow();
    return row >= 0 && row < std::ssize(design().lines) ? &design().lines[row] : nullptr;
}

/// Returns a line for these midplanes, with the connections that a job's block would get.
BlockDesign::Line BlockDesigner::makeLine(const Bitset& midplanes) const
{
    const auto& torus = design().config().blueGene();
    const auto extent = torus.shape.extentOf(midplanes);
    BlockDesign::Line line{midplanes};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (extent[dimension] > 1 && extent[dimension] < torus.shape.size[dimension])
            line.connections[dimension] =
                torus.denyPassthrough[dimension] ? Connection::Mesh : torus.defaultConnections[dimension];
    }
    return line;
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
    const auto& config = design().config();
    const QSignalBlocker blocker(m_ui->blocks);
    m_ui->blocks->clear();
    for (const auto& line : design().lines) {
        const auto kind = line.smallBlockSizes.empty() ? Wording::wiring(design().footprintOf(line))
                                                       : nameOfSplit(line.smallBlockSizes);
        m_ui->blocks->addItem(
            tr("%1  %2, %3")
                .arg(QString::number(m_ui->blocks->count() + 1), toQString(config.nodes.format(line.midplanes)), kind));
    }
    m_ui->blocks->setCurrentRow(row);
    showControls();
    validate();
}

/// A click inside a block makes that block current. Any other box becomes a new block.
void BlockDesigner::useSelectedBox()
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
            const auto smallBlockSizes = m_ui->split->currentData().value<QList<int>>();
            line.smallBlockSizes.assign(smallBlockSizes.begin(), smallBlockSizes.end());
        },
        row);
}

void BlockDesigner::showControls()
{
    const auto* current = currentLine();
    const auto line = current != nullptr ? *current : BlockDesign::Line();
    const auto extent = m_torus.shape().extentOf(line.midplanes);
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        meshBoxes()[dimension]->setEnabled(extent[dimension] > 1);
        meshBoxes()[dimension]->setChecked(line.connections[dimension] == Connection::Mesh);
    }
    auto splits = design().splits();
    if (std::ranges::count(splits, line.smallBlockSizes) == 0)
        splits.push_back(line.smallBlockSizes);
    m_ui->split->clear();
    for (const auto& smallBlockSizes : splits)
        m_ui->split->addItem(nameOfSplit(smallBlockSizes),
                             QVariant::fromValue(QList<int>(smallBlockSizes.begin(), smallBlockSizes.end())));
    m_ui->split->setCurrentIndex(static_cast<int>(std::ranges::find(splits, line.smallBlockSizes) - splits.begin()));
    m_ui->split->setEnabled(line.midplanes.count() == 1 && splits.size() > 1);
    m_ui->mode->setCurrentIndex(design().layout == LayoutMode::Static ? 0 : 1);
    m_ui->remove->setEnabled(current != nullptr);
    m_ui->clear->setEnabled(!design().lines.empty());
    m_ui->undo->setEnabled(m_undoIndex > 0);
    m_ui->redo->setEnabled(m_undoIndex + 1 < m_undoSteps.size());
    showSketch();
}

/// Draws the design on the torus. A box that is still being drawn counts as a block, so its conflicts show at once.
void BlockDesigner::showSketch()
{
    auto draft = design();
    TorusModel::Sketch sketch;
    for (const auto& line : draft.lines) {
        const auto number = QString::number(sketch.areas.size() + 1);
        sketch.areas.push_back(
            {{line.midplanes},
             JobColours::nth(sketch.areas.size()),
             line.smallBlockSizes.empty() ? number : tr("%1 ÷%2").arg(number).arg(line.smallBlockSizes.size())});
    }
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
    const auto loadedConfig = loadConfig(design().files());
    m_ui->save->setEnabled(loadedConfig.has_value());
    m_ui->apply->setEnabled(loadedConfig && m_session.mayAdminister());
    if (!loadedConfig) {
        m_ui->verdict->setText(firstErrorOf(design()));
        style::setRole(m_ui->verdict, "error");
        return;
    }
    const auto& blocks = loadedConfig->config->blueGene().blocks;
    const bool conflicts = design().conflicts() != Footprint();
    QStringList sentences{
        tr("%n block(s).", nullptr, static_cast<int>(std::ranges::count(blocks, false, &BlockDefinition::isImplicit)))};
    if (std::ranges::any_of(blocks, &BlockDefinition::isImplicit))
        sentences.append(tr("A block of the whole machine is always added."));
    if (design().config().blueGene().layout == LayoutMode::Dynamic)
        sentences.append(tr("This machine now makes a block for each job; applying a design ends that."));
    if (conflicts)
        sentences.append(tr("Those that share what is red can't run jobs at the same time."));
    m_ui->verdict->setText(sentences.join(u' '));
    style::setRole(m_ui->verdict, conflicts ? "warning" : "note");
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
    QSaveFile file(path);
    const bool isSaved =
        file.open(QIODevice::WriteOnly)
        && file.write(QByteArray::fromStdString(BlockDesign::blueGeneConfIn(design().files()).text)) >= 0
        && file.commit();
    if (isSaved)
        m_savedDesign = design();
    m_ui->verdict->setText(isSaved ? tr("Saved as %1.").arg(path)
                                   : tr("%1 can't be written: %2").arg(path, file.errorString()));
    style::setRole(m_ui->verdict, isSaved ? "note" : "error");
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
    dialog->addFile(QStringLiteral("bluegene.conf"), BlockDesign::blueGeneConfIn(snapshot->present.config->files).text,
                    BlockDesign::blueGeneConfIn(files).text);
    connect(dialog, &QDialog::accepted, this, [this, files] {
        m_session.reconfigure(files);
        accept();
    });
    dialog->open();
}

void BlockDesigner::done(int result)
{
    // If a message box closes together with this dialog, the window manager activates no window, so activate the
    // parent.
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
