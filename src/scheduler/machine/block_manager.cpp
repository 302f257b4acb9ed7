// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/block_manager.h"

#include "scheduler/priority/preemption.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int bootRetries = 3;

bool blockSurvivesReconfigure(const Block& block, const TorusConfig& newConfig, const TorusHardware& torus,
                              const ClusterState& state)
{
    const auto& oldConfig = state.config->blueGene();
    const auto& footprint = block.footprint;
    const bool isAllowed = newConfig.layout == LayoutMode::Dynamic
                               ? newConfig.sizeOf(footprint) >= newConfig.smallestBlock()
                               : std::ranges::count(newConfig.blocks, footprint, &BlockDefinition::footprint) > 0;
    if (!isAllowed || newConfig.shape != oldConfig.shape
        || newConfig.computeNodesPerMidplane != oldConfig.computeNodesPerMidplane
        || footprint.places().intersects(
            Places::ofComputeNodes(computeNodesOfBoards(newConfig.controlSystem.missingBoards))))
        return false;
    return std::ranges::all_of(state.jobsIn(block), [&](const Job* job) {
        const auto& shares = job->allocation.resources.shares;
        const bool hasWholeMidplanes = shares.empty();
        return hasWholeMidplanes
               || (newConfig.hasSubBlocks() ? torus.allowsSubBlockJobs(footprint)
                                            : shares.front().computeNodes == footprint.computeNodes);
    });
}

/// Puts the blocks that replace a removed block in error too, because the hardware is still faulty.
void transferError(const Block& removed, const TorusConfig& newConfig, BlockManager& manager)
{
    if (newConfig.layout == LayoutMode::Dynamic && removed.footprint.isSmall()) {
        const int size = std::max(newConfig.smallestBlock(), removed.footprint.computeNodes.count());
        const int alignedFirst = removed.footprint.computeNodes.next(0) / size * size;
        manager.findOrCreate(Footprint::inside(removed.footprint.midplanes.next(0), alignedFirst, size), newConfig);
    }
    for (auto block : std::vector(manager.blocks())) {
        const bool isFullSystemBlock =
            std::ranges::count(newConfig.blocks, BlockDefinition{.footprint = block.footprint, .isImplicit = true}) > 0;
        // The full-system block overlaps every other, so it takes the error only if no other block is defined.
        if (block.footprint.overlaps(removed.footprint) && (!isFullSystemBlock || newConfig.blocks.size() == 1)) {
            manager.stopJobs(block);
            block.error = true;
            block.reason = removed.reason;
            manager.put(block);
        }
    }
}

} // namespace

BlockManager::BlockManager(const ClusterState& state, const TorusHardware& torus, Facts& facts)
    : m_state(state)
    , m_controlSystem(torus.controlSystem())
    , m_facts(facts)
    , m_blocksCreated(state.blocksCreated)
{
}

std::vector<Block>& BlockManager::blocksToChange()
{
    return m_changedBlocks ? *m_changedBlocks : m_changedBlocks.emplace(m_state.blocks);
}

/// As in Slurm, the name holds the day, month and time, here in UTC. A counter replaces the milliseconds, which the
/// clock lacks.
std::string BlockManager::unusedName()
{
    using namespace std::chrono;
    constexpr std::string_view twoLetterMonths = "JaFeMrApMaJnJlAuSeOcNoDe";
    const auto midnight = floor<days>(m_state.now);
    const year_month_day date(midnight);
    const hh_mm_ss time(m_state.now - midnight);
    const auto stem = fmt::format("RMP{:02}{}{:02}{:02}{:02}", static_cast<unsigned>(date.day()),
                                  twoLetterMonths.substr(2 * (static_cast<unsigned>(date.month()) - 1), 2),
                                  time.hours().count(), time.minutes().count(), time.seconds().count());
    for (auto number = m_blocksCreated++ % 1000;; ++number) {
        auto name = fmt::format("{}{:03}", stem, number);
        if (std::ranges::count(blocks(), name, &Block::name) == 0)
            return name;
    }
}

Block BlockManager::create(const Footprint& footprint, const Images& images)
{
    Block block{.name = unusedName(), .footprint = footprint, .images = images};
    put(block);
    return block;
}

void BlockManager::put(const Block& block)
{
    auto& list = blocksToChange();
    const auto existing = std::ranges::find(list, block.name, &Block::name);
    if (existing != list.end() && *existing == block)
        return;
    m_facts.emplace_back(BlockChanged{block});
    (existing != list.end() ? *existing : list.emplace_back()) = block;
}

void BlockManager::remove(const std::string& name)
{
    m_facts.emplace_back(BlockDeleted{name});
    std::erase_if(blocksToChange(), [&](const Block& block) { return block.name == name; });
}

Block BlockManager::findOrCreate(const Footprint& footprint, const TorusConfig& config)
{
    std::optional<Block> found;
    std::vector<Block> conflicts;
    for (const auto& other : blocks()) {
        if (other.footprint == footprint)
            found = other;
        else if (other.footprint.clashesWith(footprint))
            conflicts.push_back(other);
    }
    for (auto& conflict : conflicts) {
        conflict.setFree();
        if (config.layout == LayoutMode::Dynamic && !conflict.error)
            remove(conflict.name);
        else
            put(conflict);
    }
    if (found)
        return std::move(*found);
    auto block = create(footprint);
    if (footprint.isSmall())
        fillMidplaneAround(footprint);
    return block;
}

/// A small block is made by halving a midplane repeatedly, and the other halves become blocks too.
void BlockManager::fillMidplaneAround(const Footprint& smallBlock)
{
    const int first = smallBlock.computeNodes.next(0);
    for (int size = smallBlock.computeNodes.count(); size < midplaneSize; size *= 2) {
        const int blockIndex = first / size;
        const auto half = Footprint::inside(smallBlock.midplanes.next(0),
                                            (blockIndex % 2 == 0 ? blockIndex + 1 : blockIndex - 1) * size, size);
        if (std::ranges::none_of(blocks(), [&](const Block& block) { return block.footprint.overlaps(half); }))
            create(half);
    }
}

void BlockManager::boot(Block& block) const
{
    const auto duration = m_controlSystem.bootTime(block.footprint.midplanes.count());
    ++block.boots;
    const bool isReadyAtOnce = duration == Seconds() && block.failedBoots == 0 && m_controlSystem.bootSucceeds(block);
    block.state = isReadyAtOnce ? BlockState::Ready : BlockState::Boot;
    block.bootEnds = isReadyAtOnce ? std::nullopt : std::optional(m_state.now + duration);
}

void BlockManager::prepare(Allocation& allocation, const JobRequest& request, const Resources& busy)
{
    const auto& config = m_state.config->blueGene();
    const auto footprint = std::exchange(allocation.footprint, {});
    auto images = config.imagesFor(request.images, footprint);
    auto block = findOrCreate(footprint, config);
    const bool wantsFreshBoot = block.images != images || request.reboot || !config.controlSystem.reusesBlocks;
    if (!block.isActive() || (!hasJobsInBlock(footprint, busy) && wantsFreshBoot)) {
        block.images = std::move(images);
        block.failedBoots = 0;
        boot(block);
        put(block);
    }
    allocation.block = block.name;
    allocation.overhead = {.before = block.bootEnds.value_or(m_state.now) - m_state.now + m_controlSystem.prologTime(),
                           .after = m_controlSystem.epilogTime(),
                           .isConfiguring = block.state == BlockState::Boot};
}

void BlockManager::stopJobs(const Block& block)
{
    for (const auto* job : m_state.jobsIn(block)) {
        if (m_stoppedJobs.insert(job->id).second)
            addFailure(m_facts, *job, JobState::Failed, m_state.now);
    }
}

Block BlockManager::free(Block block)
{
    stopJobs(block);
    block.setFree();
    put(block);
    return block;
}

void BlockManager::finishBoot(Block block)
{
    const bool succeeded = m_controlSystem.bootSucceeds(block);
    if (!succeeded && ++block.failedBoots > bootRetries) {
        block.error = true;
        block.reason = fmt::format("block {} failed to boot {} times", block.name, block.failedBoots);
        const NodeStatus drained{
            .drain = true, .reason = block.reason, .setBy = m_state.config->slurmUser, .since = m_state.now};
        m_facts.emplace_back(NodesChanged{block.footprint.midplanes - m_state.index.unavailable, drained});
        free(std::move(block));
        return;
    }
    if (succeeded) {
        block.state = BlockState::Ready;
        block.bootEnds.reset();
        block.failedBoots = 0;
    } else {
        boot(block);
    }
    put(block);
    for (const auto* job : m_state.jobsIn(block)) {
        auto overhead = job->allocation.overhead;
        overhead.before += block.bootEnds.value_or(m_state.now) - m_state.now;
        overhead.isConfiguring = !succeeded;
        m_facts.emplace_back(OverheadChanged{job->id, overhead});
    }
}

void advanceBlockBoots(const ClusterState& state, const Hardware& hardware, Facts& facts)
{
    const auto hasRebootQos = [&](const Job* job) {
        return contains(state.config->blueGene().rebootQos, job->terms.qos);
    };
    for (const auto& block : state.blocks) {
        if (block.bootEnds && *block.bootEnds <= state.now) {
            BlockManager(state, *hardware.torus(), facts).finishBoot(block);
        } else if (!block.failedComputeNodes.empty()) {
            const auto jobs = state.jobsIn(block);
            if (!jobs.empty() && !(state.hasTooManyFailures(block) && std::ranges::all_of(jobs, hasRebootQos)))
                continue;
            auto freedBlock = block;
            freedBlock.setFree();
            for (const auto* job : jobs)
                addPreemption(facts, *job, PreemptMode::Requeue, state.now);
            facts.emplace_back(BlockChanged{std::move(freedBlock)});
        }
    }
}

void syncBlocksWithConfig(const ClusterConfig& config, const Hardware& hardware, const ClusterState& state,
                          Facts& facts)
{
    const bool shapeChanged =
        state.config->torus && (!config.torus || config.torus->shape != state.config->torus->shape);
    if (shapeChanged && state.faults != Faults())
        facts.emplace_back(FaultsChanged());
    if (!config.torus) {
        for (const auto& block : state.blocks)
            facts.emplace_back(BlockDeleted{block.name});
        return;
    }
    const auto& newConfig = *config.torus;
    BlockManager manager(state, *hardware.torus(), facts);
    for (const auto& block : state.blocks) {
        // LayoutMode=DYNAMIC needs blocks that don't overlap, so a change to it keeps only the blocks that are booted
        // or in error.
        const bool isLeftOver = newConfig.layout == LayoutMode::Dynamic
                                && state.config->blueGene().layout != LayoutMode::Dynamic && !block.isActive()
                                && !block.error;
        if (isLeftOver || !blockSurvivesReconfigure(block, newConfig, *hardware.torus(), state)) {
            manager.stopJobs(block);
            manager.remove(block.name);
        }
    }
    for (const auto& definition : newConfig.blocks) {
        if (std::ranges::count(manager.blocks(), definition.footprint, &Block::footprint) == 0)
            manager.create(definition.footprint, newConfig.imagesFor({}, definition.footprint));
    }
    for (const auto& block : state.blocks) {
        if (block.error && !shapeChanged && std::ranges::count(manager.blocks(), block.name, &Block::name) == 0)
            transferError(block, newConfig, manager);
    }
}

} // namespace toroid
