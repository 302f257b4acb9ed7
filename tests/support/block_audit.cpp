// SPDX-License-Identifier: GPL-3.0-only
#include "block_audit.h"

#include "schedule_checker.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <set>

namespace toroid::testing {
namespace {

using Positions = PerDimension<std::vector<int>>;

/// Parts is a block's hardware, with c-nodes numbered across the whole machine.
struct Parts {
    Bitset computeNodes;
    Bitset cables;

    [[nodiscard]] bool meets(const Parts& other) const
    {
        return computeNodes.intersects(other.computeNodes) || cables.intersects(other.cables);
    }
};

Bitset rangeOf(int first, int count)
{
    Bitset range;
    range.insertRange(first, first + count);
    return range;
}

Parts partsOf(const Positions& positions, const Connections& connections, const TorusShape& shape)
{
    Parts parts;
    for (int midplane = 0; midplane < shape.midplaneCount(); ++midplane) {
        const auto at = shape.coordinateOf(midplane);
        if (!std::ranges::equal(positions, at, [](const std::vector<int>& members, int position) {
                return std::ranges::count(members, position) > 0;
            }))
            continue;
        parts.computeNodes |= rangeOf(512 * midplane, 512);
        for (int dimension = 0; dimension < torusDimensions; ++dimension) {
            for (const int cable : checker::cablesTaken(positions[dimension], shape.size[dimension],
                                                        connections[dimension] != Connection::Mesh)) {
                auto origin = at;
                origin[dimension] = cable;
                parts.cables.insert(shape.indexOf({shape.midplaneAt(origin), dimension}));
            }
        }
    }
    return parts;
}

Bitset shifted(const Bitset& computeNodes, int midplane)
{
    Bitset result;
    for (const int computeNode : computeNodes)
        result.insert(512 * midplane + computeNode);
    return result;
}

/// The cables are computed again, not copied from the footprint.
Parts partsOf(const Footprint& footprint, const TorusShape& shape)
{
    if (!footprint.computeNodes.empty())
        return {shifted(footprint.computeNodes, footprint.midplanes.next(0))};
    Positions positions;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        std::set<int> members;
        for (const int midplane : footprint.midplanes)
            members.insert(shape.coordinateOf(midplane)[dimension]);
        positions[dimension].assign(members.begin(), members.end());
    }
    return partsOf(positions, footprint.connections, shape);
}

Bitset heldBy(const Job& job)
{
    const auto& resources = job.allocation.resources;
    if (!resources.shares.empty())
        return shifted(resources.shares.front().computeNodes, resources.shares.front().node);
    Bitset held;
    for (const int midplane : resources.nodes)
        held |= rangeOf(512 * midplane, 512);
    return held;
}

/// Returns the failed hardware, on which no block may boot.
Parts brokenIn(const ClusterState& state)
{
    const auto& torus = state.config->blueGene();
    Parts broken{{}, state.faults.cables};
    for (const int board : state.faults.boards | torus.controlSystem.missingBoards) {
        broken.computeNodes |= rangeOf(32 * board, 32);
        for (int cable = 0; cable < torusDimensions * torus.shape.midplaneCount(); ++cable) {
            if (const auto link = torus.shape.cableAt(cable);
                link.midplane == board / 16 || torus.shape.farEnd(link) == board / 16)
                broken.cables.insert(cable);
        }
    }
    for (int midplane = 0; midplane < torus.shape.midplaneCount(); ++midplane)
        broken.computeNodes |= state.statusOf(midplane).down ? rangeOf(512 * midplane, 512) : Bitset();
    return broken;
}

/// Returns the further c-nodes on which no job may start.
Bitset closedIn(const ClusterState& state)
{
    const auto& torus = state.config->blueGene();
    Bitset closed;
    for (const auto& block : state.blocks) {
        const auto all = partsOf(block.footprint, torus.shape).computeNodes;
        const int failed = block.failedComputeNodes.count();
        closed |= block.error || (failed > 0 && 100 * failed >= torus.maxFailedPercent * all.count())
                      ? all
                      : block.failedComputeNodes;
    }
    for (int midplane = 0; midplane < torus.shape.midplaneCount(); ++midplane)
        closed |= state.statusOf(midplane).takesJobs() ? Bitset() : rangeOf(512 * midplane, 512);
    return closed;
}

bool isLegalBox(const Bitset& computeNodes)
{
    std::size_t volume = 1;
    for (std::size_t dimension = 0; dimension < 5; ++dimension) {
        std::set<int> side;
        for (const int computeNode : computeNodes)
            side.insert(coordinateOfComputeNode(computeNode)[dimension]);
        if (side.size() == 3 || *side.rbegin() - *side.begin() + 1 != std::ssize(side))
            return false;
        volume *= side.size();
    }
    return std::cmp_equal(volume, computeNodes.count());
}

/// Returns every box with legal sides, grouped by size.
const std::map<int, std::vector<Bitset>>& subBlocks()
{
    static const auto all = [] {
        constexpr std::array<std::array<int, 2>, 8> spans{
            {{0, 0}, {1, 1}, {0, 1}, {2, 2}, {3, 3}, {1, 2}, {2, 3}, {0, 3}}};
        std::array<std::array<Bitset, 8>, 5> slabs;
        for (int computeNode = 0; computeNode < 512; ++computeNode) {
            for (std::size_t slab = 0; slab < slabs.size() * spans.size(); ++slab) {
                if (const int at = coordinateOfComputeNode(computeNode)[slab / 8];
                    at >= spans[slab % 8][0] && at <= spans[slab % 8][1])
                    slabs[slab / 8][slab % 8].insert(computeNode);
            }
        }
        std::map<int, std::vector<Bitset>> boxes;
        for (int code = 0; code < 8 * 8 * 8 * 8 * 3; ++code) {
            const auto box = slabs[0][code % 8] & slabs[1][code / 8 % 8] & slabs[2][code / 64 % 8]
                             & slabs[3][code / 512 % 8] & slabs[4][code / 4096];
            boxes[box.count()].push_back(box);
        }
        return boxes;
    }();
    return all;
}

void addProducts(std::vector<Parts>& blocks, Positions positions, int dimension, const Connections& connections,
                 const TorusShape& shape)
{
    if (dimension == torusDimensions) {
        blocks.push_back(partsOf(positions, connections, shape));
        return;
    }
    for (unsigned mask = 1; mask < 1U << shape.size[dimension]; ++mask) {
        positions[dimension].clear();
        for (int position = 0; position < shape.size[dimension]; ++position) {
            if ((mask >> position & 1U) != 0)
                positions[dimension].push_back(position);
        }
        addProducts(blocks, positions, dimension + 1, connections, shape);
    }
}

bool isWiredAs(const Footprint& footprint, const Connections& asked, const TorusShape& shape)
{
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (shape.extentOf(footprint.midplanes)[dimension] > 1 && asked[dimension] != Connection::Unspecified
            && asked[dimension] != footprint.connections[dimension])
            return false;
    }
    return true;
}

/// Sub-block jobs don't go into the full-system block.
std::vector<Parts> possibleBlocks(const TorusConfig& torus, const Connections& connections, bool asHosts)
{
    std::vector<Parts> blocks;
    for (const auto& defined : torus.blocks) {
        if (asHosts ? !defined.isImplicit : isWiredAs(defined.footprint, connections, torus.shape))
            blocks.push_back(partsOf(defined.footprint, torus.shape));
    }
    if (torus.layout != LayoutMode::Dynamic)
        return blocks;
    if (!asHosts)
        addProducts(blocks, {}, 0, connections, torus.shape);
    for (int size = asHosts ? 512 : 256; size >= std::max(32, 512 / torus.ioNodesPerMidplane); size /= 2) {
        for (int first = 0; first < 512 * torus.shape.midplaneCount(); first += size)
            blocks.push_back({rangeOf(first, size)});
    }
    return blocks;
}

bool holdsSubBlock(const Bitset& free, int size, int midplanes)
{
    for (int midplane = 0; midplane < midplanes; ++midplane) {
        Bitset here;
        for (const int computeNode : free& rangeOf(512 * midplane, 512))
            here.insert(computeNode % 512);
        if (!here.empty()
            && std::ranges::any_of(subBlocks().at(size), [&](const Bitset& box) { return here.containsAll(box); }))
            return true;
    }
    return false;
}

class BlockAuditor : public Auditor {
public:
    void onEvent(const Event& event) override
    {
        if (event.time > m_state.now && m_state.config)
            checkJobs();
        apply(m_state, event);
        if (const auto* start = std::get_if<JobStarted>(&event.fact))
            checkStart(m_state.job(start->id));
        else if (const auto* change = std::get_if<BlockChanged>(&event.fact))
            checkBlock(change->block);
    }

    void onEnd() override { checkJobs(); }

private:
    [[nodiscard]] const TorusConfig& torus() const { return m_state.config->blueGene(); }

    void require(bool holds, const std::string& subject, std::string_view fault)
    {
        if (!holds)
            report(fmt::format("{} {}", subject, fault));
    }

    [[nodiscard]] Bitset ioNodesOf(const Parts& parts) const
    {
        const int each = 512 / torus().ioNodesPerMidplane;
        Bitset ioNodes;
        parts.computeNodes.forEachRange(
            [&](int first, int end) { ioNodes.insertRange(first / each, (end - 1) / each + 1); });
        return ioNodes;
    }

    void checkBlock(const Block& block)
    {
        countCase("failed boots", block.failedBoots > 0);
        countCase("errors", block.error);
        if (!block.isActive())
            return;
        const auto parts = partsOf(block.footprint, torus().shape);
        require(parts.cables == block.footprint.cables, block.name, "has the wrong cables");
        for (const auto& other : m_state.blocks) {
            if (other.name == block.name || !other.isActive())
                continue;
            const auto theirs = partsOf(other.footprint, torus().shape);
            require(!parts.meets(theirs) && !ioNodesOf(parts).intersects(ioNodesOf(theirs)), block.name,
                    "clashes with " + other.name);
        }
    }

    void checkStart(const Job& job)
    {
        const auto held = heldBy(job);
        const auto& shares = job.allocation.resources.shares;
        countCase(shares.empty() ? "large jobs" : "small jobs");
        require(held.count() >= job.request->minNodes && held.count() == job.size().computeNodes, job.label(),
                "has the wrong size");
        require(shares.empty() || isLegalBox(shares.front().computeNodes), job.label(), "has an illegal shape");
        require(!held.intersects(closedIn(m_state)), job.label(), "starts on c-nodes that take no jobs");
        checkJobs();
    }

    void checkJobs()
    {
        const auto broken = brokenIn(m_state);
        Bitset taken;
        for (const JobId id : m_state.index.running) {
            const auto& job = m_state.job(id);
            const auto* block = m_state.findBlock(job.allocation.block);
            const auto held = heldBy(job);
            require(!taken.intersects(held), job.label(), "shares c-nodes");
            taken |= held;
            require(block != nullptr && block->isActive() && !block->error, job.label(), "has no block to run in");
            if (block == nullptr)
                continue;
            const auto parts = partsOf(block->footprint, torus().shape);
            require(parts.computeNodes.containsAll(held) && (torus().allowsSubBlocks || parts.computeNodes == held),
                    job.label(), "doesn't match its block");
            require(!parts.meets(broken) && !held.intersects(block->failedComputeNodes), job.label(),
                    "runs on broken hardware");
            require(job.isConfiguring() == (block->state == BlockState::Boot), job.label(),
                    "is out of step with its block");
        }
    }
};

} // namespace

Audit auditBlocks(const std::vector<Event>& journal)
{
    return BlockAuditor().run(journal);
}

bool fitsByBruteForce(int computeNodes, const Connections& connections, const ClusterState& state)
{
    const auto& torus = state.config->blueGene();
    auto broken = brokenIn(state);
    auto taken = closedIn(state);
    std::vector<Parts> inUse;
    for (const auto& block : state.blocks) {
        broken.computeNodes |= block.error ? partsOf(block.footprint, torus.shape).computeNodes : Bitset();
        for (const auto* job : state.jobsIn(block)) {
            taken |= heldBy(*job);
            inUse.push_back(partsOf(block.footprint, torus.shape));
        }
    }
    const auto suffices = [&](const Parts& block, bool asHost) {
        const auto obstructs = [&](const Parts& other) {
            return other.meets(block) && !(asHost && other.computeNodes == block.computeNodes);
        };
        if (block.meets(broken) || std::ranges::any_of(inUse, obstructs))
            return false;
        return asHost ? holdsSubBlock(block.computeNodes - taken, computeNodes, torus.shape.midplaneCount())
                      : block.computeNodes.count() == computeNodes && !block.computeNodes.intersects(taken);
    };
    const bool asHost = torus.allowsSubBlocks && computeNodes <= 512;
    return std::ranges::any_of(possibleBlocks(torus, connections, asHost),
                               [&](const Parts& block) { return suffices(block, asHost); });
}

} // namespace toroid::testing
