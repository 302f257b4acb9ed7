// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layouts_page.h"

#include "commands/scontrol/live_layouts.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/pages/layouts/power_panel.h"
#include "gui/session/wording.h"
#include "ui_layouts_page.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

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

/// Chooses the key to colour by at first. It prefers a key that changes over time, such as Watts or State.
QString defaultKey(const Layout& layout, const QStringList& keys)
{
    if (PowerModel::isReadFrom(layout) && keys.contains(u"Watts"))
        return QStringLiteral("Watts");
    for (const auto* key : {"State", "FairShare"}) {
        if (layout.isLive() && layout.findKey(key))
            return QString::fromLatin1(key);
    }
    return keys.value(0);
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
    , m_editor(session(), m_tree)
    , m_task(session().worker())
    , m_throttle(400ms, [this] { readLayouts(); })
{
    m_ui->setupUi(this);
    m_ui->pageLayout->addWidget(m_power);
    m_ui->search->setFont(style::literalFont());

    connect(m_ui->layouts, &QComboBox::activated, this, &LayoutsPage::showLayout);
    connect(m_ui->keys, &QComboBox::activated, this, [this](int item) {
        m_keyByLayout[m_ui->layouts->currentText()] = item > 0 ? m_ui->keys->currentText() : QString();
        showLayout();
    });
    connect(m_ui->search, &QLineEdit::textChanged, &m_tree, &LayoutTree::search);
    connect(m_ui->search, &QLineEdit::returnPressed, &m_tree, &LayoutTree::pickNextMatch);
    connect(&m_tree, &LayoutTree::changed, this, [this] { m_ui->summary->setText(m_tree.summary()); });
    connect(&session(), &Session::clusterChanged, this, [this] {
        m_keyByLayout.clear();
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
    m_ui->view->load(QStringLiteral("LayoutsView.qml"),
                     {{"tree", QVariant::fromValue(&m_tree)}, {"editor", QVariant::fromValue(&m_editor)}});
    m_power->setVisible(session().state().power != nullptr);
    m_throttle.request();
}

void LayoutsPage::readLayouts()
{
    const auto buildSource = [snapshot = session().snapshot()] {
        return LayoutTree::Source{std::make_shared<EntityPool>(buildLayouts(snapshot->state)), snapshot->state.config};
    };
    m_task.runAfterCurrent(buildSource, std::bind_front(&LayoutsPage::showLayouts, this));
    if (session().state().power)
        m_power->refresh();
}

void LayoutsPage::showLayouts(const LayoutTree::Source& source)
{
    m_source = source;
    QStringList names;
    for (const auto& layout : source.pool->layouts())
        names.append(toQString(layout.name()));
    setComboItems(*m_ui->layouts, names);
    showLayout();
}

void LayoutsPage::showLayout()
{
    const int index = m_ui->layouts->currentIndex();
    if (index < 0)
        return;
    const auto& layout = m_source.pool->layouts()[index];
    const auto keys = LayoutColouring::keysFor(*m_source.pool, layout);
    const auto userChoice = m_keyByLayout.find(m_ui->layouts->currentText());
    const bool isChoiceAvailable =
        userChoice != m_keyByLayout.end() && (userChoice->second.isEmpty() || keys.contains(userChoice->second));
    const auto key = isChoiceAvailable ? userChoice->second : defaultKey(layout, keys);
    setComboItems(*m_ui->keys, QStringList(tr("Type")) + keys);
    m_ui->keys->setCurrentIndex(static_cast<int>(keys.indexOf(key)) + 1);
    m_tree.show(m_source, layout, key);
}

} // namespace toroid
