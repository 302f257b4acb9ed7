// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/free_block_card.h"

#include "forecast/largest_free_block.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace toroid {

FreeBlockCard::FreeBlockCard(Session& session, Selection& selection, QWidget* parent)
    : QFrame(parent)
    , m_session(session)
    , m_sizeButton(new QPushButton)
    , m_shapeLabel(new QLabel)
    , m_task(session.worker())
    , m_throttle(std::chrono::milliseconds(250), [this] { findLargestBlock(); })
{
    setObjectName("FreeBlockCard");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    auto* title = new QLabel(tr("Largest block that could start now"));
    title->setWordWrap(true);
    for (auto* label : {title, m_shapeLabel}) {
        label->setTextFormat(Qt::PlainText);
        style::setRole(label, "muted");
    }
    style::setRole(m_sizeButton, "link");
    m_sizeButton->setToolTip(tr("For a short job at the head of the queue. Click to select it."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 6, 12);
    column->setSpacing(0);
    for (auto* widget : std::initializer_list<QWidget*>{title, m_sizeButton, m_shapeLabel})
        column->addWidget(widget);

    connect(m_sizeButton, &QPushButton::clicked, &selection, [this, &selection] { selection.selectArea(m_places); });
    connect(&session, &Session::snapshotChanged, this, [this] { m_throttle.request(); });
    m_throttle.request();
}

void FreeBlockCard::findLargestBlock()
{
    setHidden(!m_session.state().config->torus);
    if (m_session.state().config->torus)
        m_task.runAfterCurrent([snapshot = m_session.snapshot()] { return largestFreeBlock(snapshot->state); },
                               std::bind_front(&FreeBlockCard::display, this));
}

void FreeBlockCard::display(const std::optional<Allocation>& block)
{
    const auto& config = *m_session.state().config;
    m_places = block ? block->resources.places() : Places();
    m_sizeButton->setEnabled(block.has_value());
    m_sizeButton->setText(block ? Wording::size(block->size.computeNodes, config) : tr("None"));
    const bool hasShape = config.torus && m_places.nodes.count() > 1;
    m_shapeLabel->setText(hasShape ? Wording::geometry(config.blueGene().shape.extentOf(m_places.nodes), config)
                                   : QString());
}

} // namespace toroid
