// SPDX-License-Identifier: GPL-3.0-only
#include "backends/impact_report.h"
#include "base/shell_words.h"
#include "commands/scontrol/layout_preview.h"
#include "config/slurm_conf.h"
#include "history/queries/extract.h"

#include "support/qt_test.h"

#include <map>

namespace toroid::testing::layout_command_test {
namespace {

/// Returns a layout with two roots, shared leaves, every type of key, missing values and formulas.
std::unique_ptr<EmulatedBackend> feedCluster()
{
    const std::vector<ConfigFile> files{
        {"slurm.conf", "Layouts=feeds\nNodeName=n[1-12]\nPartitionName=p Nodes=ALL Default=YES\n"},
        {"layouts.d/feeds.conf", "Root=a,b\n"
                                 "Entity=a Type=Supply Total=sum(Amps) Hottest=max(Celsius) Enclosed=pdu[1-2]\n"
                                 "Entity=b Type=Supply Total=0 Note=\"left, at the back\" Enclosed=pdu[2-3]\n"
                                 "Entity=pdu1 Type=Pdu Total=0 Budget=90 Enclosed=n[1-6]\n"
                                 "Entity=pdu2 Type=Pdu Total=0 Hottest=0 Enclosed=n[5-10]\n"
                                 "Entity=pdu3 Type=Pdu Total=0 Note=\"\" Enclosed=n[11-12]\n"
                                 "Entity=n[1-10] Type=Outlet Amps=[1,2,3,4,5,6,7,8,9,-10] Allowance=share(Budget)\n"
                                 "Entity=n[1-2] Celsius=[20.125,0.000001]\n"},
    };
    return must(EmulatedBackend::create({must(loadConfig(files)).config, newYear}));
}

CommandResult runAsOwner(Backend& cluster, const std::string& line)
{
    return cluster.run(must(splitWords(line)), {Actor{.name = "admin", .ownsCluster = true}});
}

std::string layoutText(Backend& cluster)
{
    return outputOf(cluster, "scontrol show layout=feeds");
}

using LayoutValues = std::map<std::pair<int, int>, Value>;

LayoutValues allValuesOf(const Layout& layout)
{
    LayoutValues values;
    for (int entity = 0; entity < std::ssize(layout.entities()); ++entity) {
        for (int key = 0; key < std::ssize(layout.keys()); ++key) {
            if (const auto* value = layout.get(entity, key))
                values[{entity, key}] = *value;
        }
    }
    return values;
}

LayoutValues withChanges(LayoutValues values, const std::vector<ValueChange>& changes)
{
    for (const auto& change : changes) {
        values.erase({change.entity, change.key});
        if (change.after)
            values[{change.entity, change.key}] = *change.after;
    }
    return values;
}

Words randomEdit(Random& random)
{
    const auto oneOf = [&](const Words& words) { return words[random.below(static_cast<int>(words.size()))]; };
    const auto key = oneOf({"Amps", "Celsius", "Budget", "Note", "Total"});
    Words settings{"entity=" + oneOf({"a", "b", "pdu2", "pdu3", "n1", "n5", "n12"})};
    if (random.oneIn(6)) {
        settings.push_back("Unset=" + key);
    } else {
        settings.push_back(key + (key == "Note" ? oneOf({"=", "=a b", "=[[x]]"}) : oneOf({"=100", "+=7", "*=0.3"})));
        settings.push_back("Direction=" + oneOf({"None", "Up", "Down"}));
        settings.push_back("Consolidation=" + (key == "Note" ? "Set" : oneOf({"Sum", "Mean", "Set"})));
    }
    return settings;
}

} // namespace

class LayoutCommandTest : public QObject {
    Q_OBJECT

private slots:
    void previewsComeTrueAndUndosRestoreEveryValue()
    {
        for (int seed = 0; seed < 25; ++seed) {
            Random random(seed);
            const auto cluster = feedCluster();
            std::vector<std::string> earlierTexts;
            for (int step = 0; step < 14 || !earlierTexts.empty(); ++step) {
                if (random.oneIn(3))
                    outputOf(*cluster, "advance 1");
                if (!earlierTexts.empty() && (step >= 14 || random.oneIn(3))) {
                    QCOMPARE(runAsOwner(*cluster, "layout undo feeds").messages, "");
                    QCOMPARE(layoutText(*cluster), earlierTexts.back());
                    earlierTexts.pop_back();
                    continue;
                }
                const auto settings = randomEdit(random);
                const auto text = layoutText(*cluster);
                const auto values = allValuesOf(cluster->state().layouts.front());
                const auto preview = previewLayoutUpdate("feeds", settings, cluster->state(), {"root"});
                QCOMPARE(runAsOwner(*cluster, "scontrol update layouts=feeds " + quotedLine(settings)).succeeded,
                         preview.has_value());
                QVERIFY(allValuesOf(cluster->state().layouts.front())
                        == (preview ? withChanges(values, preview->changes) : values));
                if (layoutText(*cluster) != text)
                    earlierTexts.push_back(text);
            }
            VERIFY_CONTAINS(runAsOwner(*cluster, "layout undo feeds").messages, "no edit of layout feeds left");
        }
    }

    void anUndoOfAnEditThatTheHistoryLacksHidesNoOtherEdit()
    {
        const auto cluster = feedCluster();
        outputOf(*cluster, "scontrol update layouts=feeds entity=n1 Amps=50");
        // A fork repeats such an undo if it begins between the edit and the undo.
        must(cluster->execute({"root"}, LayoutUndo{"feeds", newYear - Seconds(60), {{"n2", "Amps", std::int64_t{7}}}}));
        VERIFY_CONTAINS(runAsOwner(*cluster, "layout undo feeds").output, "n1: Amps 50 -> 1\n");
    }

    void anAnonymisedExtractKeepsItsUndos()
    {
        const auto cluster = feedCluster();
        outputOf(*cluster, "advance 10");
        outputOf(*cluster, "scontrol update layouts=feeds entity=n1 Amps=50");
        outputOf(*cluster, "scontrol update layouts=feeds entity=b Note=moved");
        QVERIFY(runAsOwner(*cluster, "layout undo feeds").succeeded);
        must(cluster->commit());
        const Scratch scratch;
        must(writeExtract(cluster->history(), {cluster->span(), true}, scratch.path("copy.toroid")));
        const auto copy = must(EmulatedBackend::open(scratch.path("copy.toroid"), BackendKind::Emulated));
        VERIFY_CONTAINS(runAsOwner(*copy, "layout undo feeds").output, "n1: Amps 50 -> 1\n");
    }

    void aSimulationThatIsStoppedSaysWhatItLeftUndecided()
    {
        const auto cluster = feedCluster();
        outputOf(*cluster, "sbatch -a 1-100 -N 12 -t 1-0 --wrap a");
        const auto& state = cluster->state();
        const auto impact = impactOf(state, state, [] { return false; });
        QVERIFY(impact.undecided > 0 && impact.undecided <= 99);
        QVERIFY(impact.simulatedTime > Seconds() && impact.simulatedTime <= std::chrono::days(1));

        const Caller caller;
        Invocation invocation{*cluster, caller};
        printImpact(invocation, impact, state);
        VERIFY_CONTAINS(invocation.output, fmt::format("0 gain, 0 lose, {} undecided.", impact.undecided));
        VERIFY_CONTAINS(invocation.output, "may gain or lose too");
    }
};

TOROID_TEST(LayoutCommandTest)

} // namespace toroid::testing::layout_command_test

#include "tst_layout_command.moc"
