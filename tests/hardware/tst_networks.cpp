// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulated_backend.h"
#include "config/slurm_conf.h"
#include "support/fixtures.h"
#include "support/qt_test.h"

namespace toroid::testing::networks_test {

namespace {

constexpr const char* nodesAndPartition = "NodeName=n[01-64]\nPartitionName=main Nodes=ALL Default=YES\n";

Result<LoadedConfig> load(const std::string& yaml)
{
    return loadConfig({{"/c/slurm.conf", nodesAndPartition}, {"/c/topology.yaml", yaml}});
}

std::string torus(const std::string& inside)
{
    return "- topology: t\n  cluster_default: true\n  torus3d:\n    toruses:\n      - {name: a, " + inside + "}\n";
}

/// Checks from the node numbers alone that, in each dimension, the job has consecutive positions that begin at an
/// anchor.
bool isAllowedBox(const Bitset& nodes, int spacing)
{
    int volume = 1;
    for (const int stride : {1, 4, 16}) {
        unsigned arc = 0;
        for (const int node : nodes)
            arc |= 1U << static_cast<unsigned>(node / stride % 4);
        const auto allowed = spacing == 1 ? std::vector<unsigned>{0b0011, 0b0110, 0b1100, 0b1001, 0b1111}
                                          : std::vector<unsigned>{0b0110, 0b1001, 0b1111};
        if (std::ranges::count(allowed, arc) == 0)
            return false;
        volume *= std::popcount(arc);
    }
    return volume == nodes.count();
}

} // namespace

class NetworksTest : public QObject {
    Q_OBJECT

private slots:
    void faultsNameTheirLine_data()
    {
        const std::string cube = "dims: {x: 4, y: 4, z: 4}, ";
        const std::string box = ", placements: [{dims: {x: 2, y: 2, z: 2}}]";
        addRows({
            {"topology: t\n", "expected a list of topologies"},
            {"- topology: t\n  flat: [\n", "topology.yaml:3: this is not YAML"},
            {"- flat: true\n", "topology.yaml:1: topology is missing"},
            {"- topology: t\n", "needs one type"},
            {"- topology: t\n  flat: False\n", "needs one type"},
            {"- topology: t\n  flat: banana\n", "topology.yaml:2: flat must be true or false"},
            {"- topology: t\n  flat: true\n  flat: true\n", "topology.yaml:3: flat is given twice"},
            {"- topology: t\n  flat: true\n---\n- topology: u\n  flat: true\n", "topology.yaml:4: a second document"},
            {"- topology: t\n  flat: true\n  ring: {rings: []}\n", "needs one type"},
            {"- topology: t\n  flat: true\n- topology: t\n  flat: true\n",
             "topology.yaml:3: topology 't' needs a name of its own"},
            {"- topology: t\n  cluster_default: perhaps\n  flat: true\n", "must be true or false"},
            {"- topology: t\n  ring:\n    rings:\n      - {ring: a, nodes: \"n[01-17]\"}\n",
             "topology.yaml:4: ring a has 17 nodes"},
            {"- topology: t\n  ring: {rings: [{ring: a, nodes: \"n01,n01\"}]}\n", "has a node twice"},
            {"- topology: t\n  ring: {rings: [{ring: a, nodes: n65}]}\n", "there is no node n65"},
            {"- topology: t\n  block: {blocks: [{block: a, nodes: n01}, {block: b, nodes: n01}]}\n",
             "n01 is in both a and b"},
            {"- topology: t\n  block: {block_sizes: [4, 12], blocks: [{block: a, nodes: n01}]}\n",
             "12 is not 4 times a power of two"},
            {"- topology: t\n  tree: {switches: [{switch: a, children: a}]}\n", "is below itself"},
            {torus(cube + "nodes: \"n[01-64]\""), "placements must be a list"},
            {torus("dims: {x: 2, y: 2, z: 2}, nodes: \"n[01-64]\"" + box), "64 nodes don't fit into 2x2x2"},
            {torus("dims: {x: 0, y: 2, z: 2}, nodes: n01" + box), "topology.yaml:5: dims"},
            {torus("dims: {x: 1000, y: 1000, z: 1000}, nodes: n01" + box), "cells at most"},
            {torus(cube + "nodes: n01, placements: [{dims: {x: 5, y: 1, z: 1}}]"), "x is 5, and may be 4 at most"},
            {torus(cube + "regions: [{anchor: {x: 3, y: 0, z: 0}, dims: {x: 2, y: 1, z: 1}, nodes: n01}]" + box),
             "a region doesn't wrap around"},
        });
    }

    void faultsNameTheirLine()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(errorOf(load(input)), expected);
    }

    void aFileFromWindowsReadsTheSame()
    {
        const auto text = "\xEF\xBB\xBF"
                          + QByteArray::fromStdString(
                                torus("dims: {x: 4, y: 4, z: 4}, nodes: ALL, placements: [{dims: {x: 1, y: 1, z: 1}}]"))
                                .replace("\n", "\r\n")
                                .toStdString();
        QCOMPARE(must(load(text)).config->topologies.at(0).domains.at(0).members().count(), 64);
    }

    void aPartitionNeedsItsTopology()
    {
        VERIFY_CONTAINS(errorOf(loadConfig({{"/c/slurm.conf", "NodeName=n1\nPartitionName=a Nodes=n1 Topology=plian\n"},
                                            {"/c/topology.yaml", "- {topology: plain, flat: true}\n"}})),
                        "slurm.conf:2: there is no topology plian; did you mean plain?");
    }

    void regionsLeaveHoles()
    {
        const auto config = must(load(torus("dims: {x: 4, y: 1, z: 1}, placements: [{dims: {x: 2, y: 1, z: 1}, "
                                            "anchor_spacing: {x: 1, y: 1, z: 1}}], regions: ["
                                            "{anchor: {x: 0, y: 0, z: 0}, dims: {x: 1, y: 1, z: 1}, nodes: n09}, "
                                            "{anchor: {x: 3, y: 0, z: 0}, dims: {x: 1, y: 1, z: 1}, nodes: n05}]")))
                                .config;
        const auto cluster = must(EmulatedBackend::create({config, newYear}));
        outputOf(*cluster, "sbatch -N 2 --wrap x");
        QCOMPARE(outputOf(*cluster, "squeue -h -o %N"), "n[05,09]\n");
    }

    void everyStartIsAnAllowedBox_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyStartIsAnAllowedBox()
    {
        QFETCH(const int, seed);
        const int spacing = 1 + seed % 2;
        Words placements;
        for (const auto* size : {"x: 2, y: 2, z: 2", "x: 4, y: 2, z: 2", "x: 2, y: 4, z: 4"})
            placements.push_back(fmt::format(
                "{{dims: {{{0}}}, anchor_seed: {{x: 1, y: 1, z: 1}}, anchor_spacing: {{x: {1}, y: {1}, z: {1}}}}}",
                size, spacing));
        const auto config = must(load(torus("dims: {x: 4, y: 4, z: 4}, nodes: \"n[01-64]\", placements: ["
                                            + joined(placements, ", ") + "]")))
                                .config;
        const auto cluster = must(EmulatedBackend::create({config, newYear}));

        constexpr int jobs = 120;
        Random random(seed);
        for (int job = 0; job < jobs; ++job) {
            outputOf(*cluster,
                     fmt::format("sbatch -N {} -t {} --wrap x",
                                 std::array{"8", "8", "16", "32", "5-20"}[random.below(5)], random.between(1, 30)));
            must(cluster->advance(Seconds(random.below(300))));
        }
        must(cluster->advance(std::chrono::days(3)));
        int starts = 0;
        must(cluster->readJournal([&](const Event& event, const ClusterState& before) {
            if (const auto* started = std::get_if<JobStarted>(&event.fact)) {
                const auto& nodes = started->allocation.resources.nodes;
                QVERIFY2(isAllowedBox(nodes, spacing) && !nodes.intersects(before.index.busy.nodes),
                         config->nodes.format(nodes).c_str());
                ++starts;
            }
        }));
        QCOMPARE(starts, jobs);
    }
};

TOROID_TEST(NetworksTest)

} // namespace toroid::testing::networks_test

#include "tst_networks.moc"
