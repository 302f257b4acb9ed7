// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/reservation_options.h"

#include "commands/core/resource_text.h"
#include "gui/session/wording.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/time_text.h"
#include "ui_reservation_options.h"

namespace toroid {
namespace {

/// In the order of the combo box's items.
enum class NodeReplacement : std::uint8_t { OutOfService, AlsoBusy, Never };

std::string trimmedTextOf(const QLineEdit* edit)
{
    return edit->text().trimmed().toStdString();
}

auto flagBoxesOf(const Ui::ReservationOptions& ui)
{
    return std::to_array<std::pair<QCheckBox*, bool ReservationFlags::*>>({
        {ui.followsPartition, &ReservationFlags::followsPartition},
        {ui.magnetic, &ReservationFlags::isMagnetic},
        {ui.flexible, &ReservationFlags::isFlexible},
        {ui.anyNodes, &ReservationFlags::allowsAnyNodes},
        {ui.releasesJobs, &ReservationFlags::releasesJobsAtEnd},
        {ui.usersMayDelete, &ReservationFlags::usersMayDelete},
    });
}

} // namespace

ReservationOptions::ReservationOptions(QWidget* parent)
    : QWidget(parent)
    , m_ui(std::make_unique<Ui::ReservationOptions>())
{
    m_ui->setupUi(this);
    for (const auto* edit : findChildren<QLineEdit*>())
        connect(edit, &QLineEdit::textChanged, this, &ReservationOptions::changed);
    for (const auto* box : findChildren<QCheckBox*>())
        connect(box, &QCheckBox::toggled, this, &ReservationOptions::changed);
    connect(m_ui->replacement, &QComboBox::currentIndexChanged, this, &ReservationOptions::changed);
}

ReservationOptions::~ReservationOptions() = default;

void ReservationOptions::fill(const Reservation& reservation, const ClusterConfig& config)
{
    Counts gres;
    for (const auto& share : reservation.shares)
        gres += share.gres;
    if (!reservation.shares.empty())
        m_ui->cores->setText(QString::number(reservedTres(reservation, config.nodes)["cpu"]));
    m_ui->gres->setText(toQString(formatGres(gres)));
    m_ui->licences->setText(toQString(formatLicences(reservation.licences)));
    m_ui->features->setText(toQString(reservation.features));
    m_ui->groups->setText(toQString(joined(reservation.groups, ",")));
    m_ui->qos->setText(toQString(joined(reservation.qos, ",")));
    m_ui->allowedPartitions->setText(toQString(joined(reservation.allowedPartitions, ",")));
    m_filledSettings = settings();

    const auto& flags = reservation.flags;
    for (const auto& [box, flag] : flagBoxesOf(*m_ui))
        box->setChecked(flags.*flag);
    if (flags.purgeAfter)
        m_ui->purgeAfter->setText(toQString(formatPaddedDuration(*flags.purgeAfter)));
    m_ui->replacement->setCurrentIndex(static_cast<int>(flags.keepsNodes          ? NodeReplacement::Never
                                                        : flags.replacesBusyNodes ? NodeReplacement::AlsoBusy
                                                                                  : NodeReplacement::OutOfService));

    const bool hasCoresToShare = config.select.sharesNodes() && !config.torus;
    m_ui->cores->setEnabled(hasCoresToShare);
    m_ui->perNode->setEnabled(hasCoresToShare);
    m_ui->gres->setEnabled(hasCoresToShare && !config.gresTypes.empty());
    m_ui->licences->setEnabled(!config.licences.empty() || !reservation.licences.empty());
}

std::string ReservationOptions::tresSetting() const
{
    Words items;
    if (const auto cores = trimmedTextOf(m_ui->cores); !cores.empty())
        items.push_back("cpu=" + cores);
    // Text that is no list of GRES is passed on as it is, so that scontrol says what is wrong with it.
    const auto text = trimmedTextOf(m_ui->gres);
    if (const auto gres = parseNodeGres(text)) {
        for (const auto& [name, amount] : gres->items)
            items.push_back(fmt::format("gres/{}={}", name, amount));
    } else {
        items.push_back("gres/" + text);
    }
    return items.empty() ? "" : (m_ui->perNode->isChecked() ? "TRESPerNode=" : "TRES=") + joined(items, ",");
}

Words ReservationOptions::settings() const
{
    Words words{"Licenses=" + trimmedTextOf(m_ui->licences), "Features=" + trimmedTextOf(m_ui->features),
                "Groups=" + trimmedTextOf(m_ui->groups), "QOS=" + trimmedTextOf(m_ui->qos),
                "AllowedPartitions=" + trimmedTextOf(m_ui->allowedPartitions)};
    if (hasCores())
        words.insert(words.begin(), tresSetting());
    return words;
}

Words ReservationOptions::changedSettings() const
{
    auto words = settings();
    std::erase_if(words, [this](const std::string& word) { return contains(m_filledSettings, word); });
    return words;
}

Words ReservationOptions::flagNamesWith(ReservationFlags flags) const
{
    for (const auto& [box, flag] : flagBoxesOf(*m_ui))
        flags.*flag = flags.*flag || box->isChecked();
    const auto replacement = static_cast<NodeReplacement>(m_ui->replacement->currentIndex());
    flags.keepsNodes = replacement == NodeReplacement::Never;
    flags.replacesBusyNodes = replacement == NodeReplacement::AlsoBusy;
    flags.replacesDownNodes = flags.replacesDownNodes && !flags.keepsNodes;
    auto names = listItems(formatReservationFlags(flags));
    if (const auto time = trimmedTextOf(m_ui->purgeAfter); !time.empty())
        names.push_back("PURGE_COMP=" + time);
    return names;
}

bool ReservationOptions::isInUse() const
{
    return !flagNamesWith({}).empty()
           || std::ranges::any_of(settings(), [](const std::string& word) { return !word.ends_with('='); });
}

bool ReservationOptions::hasLicences() const
{
    return !trimmedTextOf(m_ui->licences).empty();
}

bool ReservationOptions::limitsAccess() const
{
    return !(trimmedTextOf(m_ui->groups) + trimmedTextOf(m_ui->qos) + trimmedTextOf(m_ui->allowedPartitions)).empty();
}

bool ReservationOptions::followsPartition() const
{
    return m_ui->followsPartition->isChecked();
}

} // namespace toroid
