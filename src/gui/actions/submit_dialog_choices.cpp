// SPDX-License-Identifier: GPL-3.0-only
// The part of SubmitDialog that fits its fields and their choices to the cluster.
#include "gui/actions/submit_dialog.h"

#include "cluster/job_option_parsers.h"
#include "gui/actions/choices.h"
#include "gui/session/wording.h"
#include "ui_submit_dialog.h"

#include <QAbstractItemView>

namespace toroid {
namespace {

/// Returns the rest of those choices that are `prefix` and then one more word.
QStringList choicesAfter(const QString& prefix, const QStringList& choices)
{
    QStringList rests;
    for (const auto& choice : choices) {
        if (const auto rest = choice.mid(prefix.size()); choice.startsWith(prefix) && !rest.contains(u':'))
            rests.append(rest);
    }
    return rests;
}

QStringList gpuTypes(const ClusterConfig& config, const Bitset& nodes)
{
    QStringList types;
    for (const auto& choice : choices::gpus(config, nodes).filter(QStringLiteral(":")))
        types.append(choice.section(u':', 0, 0));
    types.removeDuplicates();
    return types;
}

QStringList shardCounts(const ClusterConfig& config, const Bitset& nodes)
{
    return choicesAfter(QStringLiteral("shard:"), choices::gres(config, nodes));
}

/// Lists each QOS and, where Slurm takes several and there are few, all of them together.
QStringList qosLists(const ClusterState& state, const std::string& user)
{
    constexpr int longestList = 4;
    auto names = choices::qos(state, user);
    if (state.config->slurmVersion >= SlurmVersion{24, 11} && names.size() > 1 && names.size() <= longestList)
        names.append(names.join(u','));
    return names;
}

} // namespace

void SubmitDialog::setItems(QComboBox* box, const QStringList& items)
{
    const QSignalBlocker blocker(box);
    const auto text = box->currentText();
    box->clear();
    box->addItems(items);
    box->setCurrentIndex(static_cast<int>(items.indexOf(text)));
    box->setEditText(text);
    // Let the list be wider than the box, because items such as a boot image's path are long.
    box->view()->setMinimumWidth(std::min(box->view()->sizeHintForColumn(0) + 30, 500));
}

void SubmitDialog::setChoices(QComboBox* box, const QStringList& choices, bool isSupported)
{
    setItems(box, choices);
    setRowVisible(box, isSupported);
}

void SubmitDialog::fillChoices()
{
    const auto& state = m_session.snapshot()->present;
    const auto& config = *state.config;
    const auto& user = m_session.caller().actor.name;
    const auto nodes = Bitset::filled(config.nodes.count());
    const auto setChoicesIfAny = [this](QComboBox* box, const QStringList& list) {
        setChoices(box, list, !list.isEmpty());
    };
    setChoices(m_ui->account, choices::accounts(state, user), true);
    setChoicesIfAny(m_ui->partition, choices::partitions(state));
    setChoicesIfAny(m_ui->qos, qosLists(state, user));
    setChoicesIfAny(m_ui->reservation, choices::reservations(state));
    setChoicesIfAny(m_ui->begin, choices::beginTimes());
    setChoicesIfAny(m_ui->deadline, {"now+4hours", "now+12hours", "now+1day", "now+7days"});
    setChoicesIfAny(m_ui->dependency, choices::dependencies(state, user));
    const bool isEmulated = !config.execution.isReal && !m_session.isLive();
    setChoices(m_ui->runTime, {"5m", "30m", "2h", "8h"}, isEmulated);
    m_ui->script->setToolTip(isEmulated ? tr(R"(Nothing is executed. Just "sleep N" and "exit N" are acted out.)")
                                        : QString());
    setChoices(m_ui->folder, config.execution.isReal ? QStringList{"~"} : QStringList(),
               config.execution.isReal || m_session.isLive());
    setChoicesIfAny(m_ui->tasks, choices::cpuCounts(config, nodes));
    setRowVisible(m_ui->cpus, !choices::cpuCounts(config, nodes).isEmpty());
    setRowVisible(m_ui->memory, !choices::memory(config, nodes).isEmpty());
    setRowVisible(m_ui->tmpDisk, !choices::tmpDisk(config, nodes).isEmpty());
    setRowVisible(m_ui->features, !choices::features(config, nodes).isEmpty() || !config.modes.groups.empty());
    setRowVisible(m_ui->preferred, !choices::features(config, nodes).isEmpty());
    setChoicesIfAny(m_ui->modes, choices::modes(config));
    setChoicesIfAny(m_ui->hbm, choices::hbm(config));
    setChoicesIfAny(m_ui->frequency, choices::frequencies(state));
    setRowVisible(m_ui->gres, !choices::gres(config, nodes).isEmpty());
    setRowVisible(m_ui->gpus, !choices::gpus(config, nodes).isEmpty());
    setRowVisible(m_ui->gpuType, !gpuTypes(config, nodes).isEmpty());
    setRowVisible(m_ui->shards, !shardCounts(config, nodes).isEmpty());
    fillUnits();
    setChoicesIfAny(m_ui->switches, choices::switchCounts(config));
    setChoices(m_ui->switchWait, choices::switchWaits(config), !m_ui->switches->isHidden());
    setChoicesIfAny(m_ui->network, choices::networks(config));
    setChoicesIfAny(m_ui->image, choices::mloaderImages(config, user));
    setChoicesIfAny(m_ui->licences, choices::licences(config));
    setChoices(m_ui->array, {"0-9", "0-99", "0-99%10"}, config.maxArraySize > 0);
    setChoices(m_ui->wiring, {"TORUS", "MESH"}, config.torus.has_value());
    setChoices(m_ui->geometry, choices::geometries(config, m_ui->nodes->currentText()), config.torus.has_value());
    setRowVisible(m_ui->rotate, config.torus.has_value());
    const auto givesWholeNodes = [](const Partition& partition) {
        return partition.overSubscribe.mode == OverSubscribe::Mode::Exclusive;
    };
    setRowVisible(m_ui->exclusive,
                  config.select.sharesNodes() && !std::ranges::all_of(state.partitions, givesWholeNodes));
    setRowVisible(m_ui->ownNodes, isOffered(m_ui->exclusive));
    setRowVisible(m_ui->reboot, !config.modes.groups.empty());
    m_originalCaptions[m_ui->nodesLabel] = config.traits().nodesHoldComputeNodes ? tr("C-n&odes") : tr("N&odes");

    constexpr int maxJobNames = 10;
    QStringList names;
    for (const auto* job : state.jobs.all()) {
        if (job->request->user == user && names.size() < maxJobNames && !names.contains(toQString(job->request->name)))
            names.append(toQString(job->request->name));
    }
    setChoices(m_ui->name, names, true);

    if (const std::pair cluster(config.name, state.origin); std::exchange(m_clusterIdentity, cluster) != cluster)
        resetFields();
    fillPartitionChoices();
    readScript();
}

void SubmitDialog::fillUnits()
{
    const auto fill = [](QComboBox* unit, const QList<std::pair<const char*, QString>>& items) {
        const QSignalBlocker blocker(unit);
        const auto chosen = unit->currentData();
        unit->clear();
        for (const auto& [option, text] : items)
            unit->addItem(text, QString::fromLatin1(option));
        unit->setCurrentIndex(std::max(0, unit->findData(chosen)));
    };
    QList<std::pair<const char*, QString>> tasks{{"ntasks", tr("in all")}, {"ntasks-per-node", tr("per node")}};
    QList<std::pair<const char*, QString>> cpus{{"cpus-per-task", tr("per task")}};
    QList<std::pair<const char*, QString>> memory{{"mem", tr("per node")}, {"mem-per-cpu", tr("per CPU")}};
    // Slurm has its options for GPUs only with select/cons_tres. Elsewhere, gresOfOtherFields() asks for them.
    QList<std::pair<const char*, QString>> gpus{{"", tr("per node")}};
    if (m_session.snapshot()->present.config->select.plugin == SelectConfig::Plugin::ConsTres
        && isOffered(m_ui->gpus)) {
        gpus = {{"gpus", tr("in all")},
                {"gpus-per-node", tr("per node")},
                {"gpus-per-task", tr("per task")},
                {"gpus-per-socket", tr("per socket")}};
        tasks.append({"ntasks-per-gpu", tr("per GPU")});
        cpus.append({"cpus-per-gpu", tr("per GPU")});
        memory.append({"mem-per-gpu", tr("per GPU")});
    }
    fill(m_ui->tasksUnit, tasks);
    fill(m_ui->cpusUnit, cpus);
    fill(m_ui->memoryUnit, memory);
    fill(m_ui->gpusUnit, gpus);
}

void SubmitDialog::fillGpuChoices(const Bitset& nodes)
{
    const auto& config = *m_session.snapshot()->present.config;
    const auto option = fieldOf(m_ui->gpus).chosenOption();
    const auto type = effectiveText(m_ui->gpuType);
    const auto prefix = type.isEmpty() ? QString() : type + u':';
    setItems(m_ui->gpus, option == "gpus"
                             ? choicesAfter(prefix, choices::gpus(config, nodes))
                             : choicesAfter(QStringLiteral("gpu:") + prefix, choices::gres(config, nodes)));
    setItems(m_ui->gpuType, gpuTypes(config, nodes));
    setItems(m_ui->shards, shardCounts(config, nodes));
    int mostSockets = 1;
    for (const int node : nodes)
        mostSockets = std::max(mostSockets, config.nodes[node].sockets);
    QStringList socketCounts;
    for (int count = 1; count <= mostSockets; count *= 2)
        socketCounts.append(QString::number(count));
    setChoices(m_ui->sockets, socketCounts, option == "gpus-per-socket");
}

void SubmitDialog::fillPartitionChoices()
{
    const auto& state = m_session.snapshot()->present;
    const auto& config = *state.config;
    Bitset nodes;
    std::optional<Seconds> maxTime;
    const auto* partitionForSizes = state.defaultPartition();
    for (const auto& name : listItems(effectiveText(m_ui->partition).toStdString())) {
        if (const auto* partition = state.findPartition(name)) {
            const bool isFirstNamed = !maxTime;
            if (isFirstNamed)
                partitionForSizes = partition;
            nodes |= partition->nodes;
            maxTime = std::max(maxTime.value_or(Seconds()), partition->maxTime);
        }
    }
    // Until a partition is named, show what the whole cluster offers.
    if (nodes.empty())
        nodes = Bitset::filled(config.nodes.count());
    auto features = choices::features(config, nodes);
    features.removeIf([&](const QString& name) { return config.modes.groupOf(name.toStdString()) != nullptr; });
    auto sizes = partitionForSizes != nullptr ? choices::boxSizes(*partitionForSizes, config) : QStringList();
    if (sizes.isEmpty())
        sizes = choices::sizes(config);
    sizes.removeIf([&](const QString& size) { return size.toInt() > nodes.count() * config.computeNodesPerNode(); });
    setItems(m_ui->nodes, sizes);
    setItems(m_ui->features, features);
    setItems(m_ui->preferred, features);
    setItems(m_ui->cpus, choices::cpuCounts(config, nodes));
    setItems(m_ui->memory, choices::memory(config, nodes));
    setItems(m_ui->tmpDisk, choices::tmpDisk(config, nodes));
    fillGpuChoices(nodes);
    setItems(m_ui->gres, choices::gres(config, nodes));
    setItems(m_ui->timeLimit, choices::timeLimits(maxTime.value_or(unlimited)));
    assignAccelerators();
    alignLabels();
}

void SubmitDialog::fitSizeToGeometry()
{
    const auto& config = *m_session.snapshot()->present.config;
    auto geometry = parseGeometry(m_ui->geometry->currentText().trimmed().toStdString());
    if (!config.torus || !geometry)
        return;
    // A geometry that gives only X, Y and Z has 0 for A.
    geometry->front() = std::max(geometry->front(), 1);
    const auto size = std::int64_t{volumeOf(*geometry)} * config.computeNodesPerNode();
    if (const auto range = parseNodeRange(m_ui->nodes->currentText().trimmed().toStdString());
        range && range->least == size)
        return;
    {
        // Otherwise the new size would count as typed by the user, which can clear the geometry.
        const QSignalBlocker blocker(m_ui->nodes);
        m_ui->nodes->setEditText(QString::number(size));
    }
    setItems(m_ui->geometry, choices::geometries(config, m_ui->nodes->currentText()));
    check();
}

void SubmitDialog::resetFields()
{
    const auto& state = m_session.snapshot()->present;
    for (const auto& field : m_fields) {
        if (field.unit != nullptr && field.unit->isEnabled())
            field.unit->setCurrentIndex(0);
        field.box->setEditText(field.directive);
    }
    for (const auto& flag : m_flags)
        flag.box->setChecked(flag.isGivenByScript == flag.isGivenWhenChecked);
    const auto* partition = state.defaultPartition();
    if (m_ui->timeLimit->currentText().isEmpty()
        && (partition == nullptr || partition->maxTime >= std::chrono::hours(1)))
        m_ui->timeLimit->setEditText(QStringLiteral("1:00:00"));
    // Where only certain job sizes are allowed, start with the smallest.
    const auto sizes = !state.config->traits().allowsAnySize ? choices::sizes(*state.config)
                       : partition != nullptr                ? choices::boxSizes(*partition, *state.config)
                                                             : QStringList();
    if (m_ui->nodes->currentText().isEmpty())
        m_ui->nodes->setEditText(sizes.value(0));
}

} // namespace toroid
