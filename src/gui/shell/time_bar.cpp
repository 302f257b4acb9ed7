// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/time_bar.h"

#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "gui/shell/time_actions.h"
#include "ui_time_bar.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr int loadBinCount = 300;
/// The playback speeds, as cluster time per real second.
constexpr auto speeds = std::to_array<Seconds>({1s, 10s, 1min, 10min, 1h, 6h, 24h});
constexpr Seconds defaultSpeed = 1min;

} // namespace

TimeBar::TimeBar(Session& session, const TimeActions& actions, QWidget* parent)
    : QFrame(parent)
    , m_ui(std::make_unique<Ui::TimeBar>())
    , m_session(session)
    , m_loadThrottle(1s, [this] { readLoad(); })
{
    m_ui->setupUi(this);
    m_ui->toStart->setIcon(style::icon(QStringLiteral("to-start")));
    m_ui->stepBack->setDefaultAction(actions.previousEvent());
    m_ui->stepForward->setDefaultAction(actions.nextEvent());
    m_ui->bookmarks->setIcon(style::icon(QStringLiteral("bookmark")));
    m_ui->bookmarks->setText(tr("Bookmarks"));
    m_ui->bookmarks->setToolTip(m_ui->bookmarks->text());
    m_ui->bookmarks->setMenu(actions.bookmarkMenu());
    m_ui->bookmarks->setPopupMode(QToolButton::InstantPopup);
    connect(m_ui->tryChange, &QPushButton::clicked, this, &TimeBar::experimentRequested);
    connect(m_ui->speed, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_session.setSpeed(static_cast<int>(speeds[index].count())); });
    for (const auto speed : speeds)
        m_ui->speed->addItem(speed == 1s ? tr("Real time") : tr("%1 / s").arg(Wording::duration(speed)));
    m_ui->speed->setCurrentIndex(static_cast<int>(std::ranges::find(speeds, defaultSpeed) - speeds.begin()));

    connect(m_ui->toStart, &QToolButton::clicked, this,
            [this] { m_session.seek(m_session.snapshot()->history().from); });
    connect(m_ui->play, &QToolButton::clicked, this, [this] { m_session.setPlaying(!m_session.isPlaying()); });
    connect(m_ui->now, &QPushButton::clicked, &session, &Session::goToPresent);
    connect(m_ui->slider, &TimelineSlider::sliderPressed, this, [this] { m_session.setPlaying(false); });
    connect(m_ui->slider, &TimelineSlider::momentPicked, &session, &Session::seek);
    connect(&session, &Session::playingChanged, this, &TimeBar::showPlaying);
    connect(&session, &Session::clusterChanged, this, &TimeBar::readLoad);
    connect(&session, &Session::shownResourceChanged, this, &TimeBar::readLoad);
    connect(&session, &Session::snapshotChanged, this, &TimeBar::refresh);
    showPlaying(session.isPlaying());
    refresh();
}

TimeBar::~TimeBar() = default;

void TimeBar::refresh()
{
    const auto& snapshot = *m_session.snapshot();
    const auto time = Wording::dateTime(snapshot.state.now);
    m_ui->slider->setSnapshot(snapshot);
    m_ui->clock->setText(QLocale().toString(time, tr("HH:mm:ss")));
    m_ui->date->setText(QLocale().toString(time, tr("ddd d MMM yyyy")));
    m_ui->now->setEnabled(snapshot.isReplay);
    if (std::exchange(m_loadSpan, snapshot.history()) != snapshot.history())
        m_loadThrottle.request();
}

void TimeBar::readLoad()
{
    m_session.readLoad(m_loadSpan, loadBinCount, this,
                       [this](const LoadSeries& series) { m_ui->slider->setLoad(series, m_session.shownResource()); });
}

void TimeBar::showPlaying(bool playing)
{
    m_ui->play->setIcon(style::icon(playing ? QStringLiteral("pause") : QStringLiteral("play"), style::Ink::OnAccent));
    m_ui->play->setText(playing ? tr("Pause") : tr("Play"));
    m_ui->play->setToolTip(m_ui->play->text());
}

} // namespace toroid
