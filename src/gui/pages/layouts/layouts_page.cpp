// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layouts_page.h"

#include "commands/scontrol/live_layouts.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/pages/layouts/power_panel.h"
#include "gui/session/wording.h"
#include "ui_layouts_page.h"

#include <QQuickItem>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// On a page of less height, the power chart would leave the tree too little room.
constexpr int minHeightForPowerChart = 580;

/// Sets the combo box's items. It does nothing if they are the same, because the user may have the list open.
void setComboItems(QComboBox& box, const QStringList& items)
{
    QStringList currentItems;
    for (int item = 0; item < box.count(); ++item)
        currentItems.append(box.itemText(item));
    if (currentItems == items)
        return;
    const auto userChoice = box.currentText();
    box.clear();
    box.addItems(items);
    box.setCurrentIndex(std::max(box.findText(userChoice), 0));
}

} // namespace

PageInfo layoutsPageInfo()
{
    return {
        .id = pageId::layouts,
        .title = LayoutsPage::tr("Layouts"),
        .icon = "layouts",
        .create = createPage<LayoutsPage>,
        .appliesTo = hasLayouts,
    };
}

LayoutsPage::LayoutsPage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::LayoutsPage>())
    , m_power(new PowerPanel(session(), clusterActions(), this))
    , m_tree(selection())
    , m_review(session(), m_tree)
    , m_editor(session(), m_tree, m_review)
    , m_task(session().worker())
    , m_throttle(400ms, [this] { readLayouts(); })
{
    m_ui->setupUi(this);
    m_ui->pageLayout->addWidget(m_power);
    m_ui->search->setFont(style::literalFont());

    connect(m_ui->layouts, &QComboBox::activated, this, &LayoutsPage::readLayouts);
    connect(m_ui->keys, &QComboBox::activated, this, [this](int item) {
        m_choiceByLayout[m_ui->layouts->currentText()] = {.key = item > 0 ? m_ui->keys->currentText() : QString()};
        readLayouts();
    });
    connect(&m_tree, &LayoutTree::totalChosen, this, [this](const QString& name) {
        using enum LayoutColouring::Total;
        m_choiceByLayout[m_ui->layouts->currentText()].total = name == u"Mean" ? Mean : Sum;
        readLayouts();
    });
    connect(m_ui->showTreemap, &QToolButton::toggled, this, [this](bool isChecked) {
        if (auto* scene = m_ui->view->rootObject())
            scene->setProperty("showsTreemap", isChecked);
    });
    connect(m_ui->search, &QLineEdit::textChanged, &m_tree, &LayoutTree::search);
    connect(m_ui->search, &QLineEdit::returnPressed, &m_tree, &LayoutTree::pickNextMatch);
    connect(&m_review, &EditReview::changed, this, [this] { m_ui->keys->setEnabled(!m_review.isOpen()); });
    connect(&session(), &Session::clusterChanged, this, [this] {
        m_choiceByLayout.clear();
        m_ui->layouts->clear();
        m_ui->search->clear();
    });
}

LayoutsPage::~LayoutsPage()
{
    // The QML scene refers to this page's members, so destroy it first.
    delete m_ui->view;
}

void LayoutsPage::refresh()
{
    m_ui->view->load(QStringLiteral("LayoutsView.qml"), {{"tree", QVariant::fromValue(&m_tree)},
                                                         {"editor", QVariant::fromValue(&m_editor)},
                                                         {"review", QVariant::fromValue(&m_review)}});
    m_power->setVisible(session().state().power != nullptr);
    m_tree.setHidden(false);
    m_throttle.request();
}

void LayoutsPage::hideEvent(QHideEvent* /*event*/)
{
    m_tree.setHidden(true);
}

void LayoutsPage::resizeEvent(QResizeEvent* /*event*/)
{
    m_power->setHasRoomForChart(height() >= minHeightForPowerChart);
}

void LayoutsPage::readLayouts()
{
    const auto snapshot = session().snapshot();
    const auto name = m_ui->layouts->currentText();
    const auto makeContent = [snapshot, name, choice = m_choiceByLayout[name],
                              knownPool = snapshot == m_poolSnapshot ? m_pool : nullptr] {
        const auto pool = knownPool ? knownPool : std::make_shared<const EntityPool>(buildLayouts(snapshot->state));
        return std::make_shared<const LayoutContent>(snapshot->state, pool, name.toStdString(), choice);
    };
    m_task.runAfterCurrent(makeContent, [this, snapshot](const LayoutContentPtr& content) {
        m_poolSnapshot = snapshot;
        m_pool = content->pool();
        showContent(content);
    });
    if (session().state().power)
        m_power->refresh();
}

void LayoutsPage::showContent(const LayoutContentPtr& content)
{
    QStringList names;
    for (const auto& layout : content->pool()->layouts())
        names.append(toQString(layout.name()));
    const bool isNewCluster = m_ui->layouts->count() == 0;
    setComboItems(*m_ui->layouts, names);
    // While another request is under way, the box may hold a newer choice than this content.
    if (isNewCluster || !m_task.isBusy())
        m_ui->layouts->setCurrentText(toQString(content->layout().name()));
    setComboItems(*m_ui->keys, QStringList(tr("Type")) + content->keys());
    m_ui->keys->setCurrentIndex(static_cast<int>(content->keys().indexOf(content->key())) + 1);
    m_tree.show(content);
}

} // namespace toroid
