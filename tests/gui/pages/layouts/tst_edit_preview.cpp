// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/edit_preview.h"

#include "base/shell_words.h"
#include "gui/session/wording.h"

#include "gui/support/scene.h"
#include "support/fixtures.h"
#include "support/test_registry.h"

namespace toroid::testing::edit_preview_test {
namespace {

/// Returns a layout with two roots, shared leaves, every type of key, missing values and formulas.
std::unique_ptr<Timeline> feedCluster()
{
    return emulated({
        {"slurm.conf", "Layouts=feeds\nNodeName=n[1-12]\nPartitionName=p Nodes=ALL Default=YES\n"},
        {"layouts.d/feeds.conf", "Root=a,b\n"
                                 "Entity=a Type=Supply Total=sum(Amps) Hottest=max(Celsius) Enclosed=pdu[1-2]\n"
                                 "Entity=b Type=Supply Total=0 Note=\"left, at the back\" Enclosed=pdu[2-3]\n"
                                 "Entity=pdu1 Type=Pdu Total=0 Budget=90 Enclosed=n[1-6]\n"
                                 "Entity=pdu2 Type=Pdu Total=0 Hottest=0 Enclosed=n[5-10]\n"
                                 "Entity=pdu3 Type=Pdu Total=0 Note=\"\" Enclosed=n[11-12]\n"
                                 "Entity=n[1-10] Type=Outlet Amps=[1,2,3,4,5,6,7,8,9,-10] Allowance=share(Budget)\n"
                                 "Entity=n[1-2] Celsius=[20.125,0.000001]\n"},
    });
}

std::string layoutText(Timeline& timeline)
{
    return timeline.run({"scontrol", "show", "layout=feeds"}, administrator()).output;
}

std::pair<Words, std::string> randomEdit(Random& random)
{
    const auto oneOf = [&](const Words& words) { return words[random.below(static_cast<int>(words.size()))]; };
    const auto key = oneOf({"Amps", "Celsius", "Budget", "Note"});
    Words command{"scontrol", "update", "layouts=feeds",
                  "entity=" + oneOf({"a", "b", "pdu2", "pdu3", "n1", "n5", "n12"})};
    if (random.oneIn(6)) {
        command.push_back("Unset=" + key);
    } else {
        command.push_back(key + (key == "Note" ? oneOf({"=", "=a b", "=[[x]]"}) : oneOf({"=100", "+=7", "*=0.3"})));
        command.push_back("Direction=" + oneOf({"None", "Up", "Down"}));
        command.push_back("Consolidation=" + (key == "Note" ? "Set" : oneOf({"Sum", "Mean", "Set"})));
    }
    return {command, key};
}

} // namespace

class EditPreviewTest : public QObject {
    Q_OBJECT

private slots:
    void undoingEditsRestoresEveryValue()
    {
        for (int seed = 0; seed < 25; ++seed) {
            Random random(seed);
            const auto timeline = feedCluster();
            std::vector<std::pair<std::string, AppliedEdit>> history;
            for (int step = 0; step < 6; ++step) {
                const auto [command, key] = randomEdit(random);
                const auto text = layoutText(*timeline);
                const auto preview = previewEdit(command, "feeds", key, timeline->snapshot()->present, administrator());
                QCOMPARE(timeline->run(command, administrator()).succeeded, preview.has_value());
                if (!preview)
                    continue;
                QCOMPARE((*preview)->edit.changes.empty(), layoutText(*timeline) == text);
                history.emplace_back(text, (*preview)->edit);
            }
            for (; !history.empty(); history.pop_back()) {
                const auto undo =
                    required(previewUndo(history.back().second, timeline->snapshot()->present, administrator()));
                QCOMPARE(undo->overwrittenCount, 0);
                // The commands must work as the console echoes them.
                for (const auto& command : undo->commands)
                    QVERIFY(timeline->run(required(splitWords(quotedLine(command))), administrator()).succeeded);
                QCOMPARE(toQString(layoutText(*timeline)), toQString(history.back().first));
            }
        }
    }

    void anUndoCountsTheLaterChangesThatItOverwrites()
    {
        const auto timeline = feedCluster();
        const Words command{"scontrol", "update", "layouts=feeds", "entity=n[1-2]", "Amps=50"};
        const auto edit =
            required(previewEdit(command, "feeds", "Amps", timeline->snapshot()->present, administrator()));
        timeline->run(command, administrator());
        timeline->run({"scontrol", "update", "layouts=feeds", "entity=n[2-3]", "Amps=9"}, administrator());
        const auto undo = required(previewUndo(edit->edit, timeline->snapshot()->present, administrator()));
        QCOMPARE(undo->overwrittenCount, 1);
        QCOMPARE(undo->commands, (std::vector<Words>{{"scontrol", "update", "layouts=feeds", "entity=n1", "Amps=1"},
                                                     {"scontrol", "update", "layouts=feeds", "entity=n2", "Amps=2"}}));
    }
};

TOROID_TEST(EditPreviewTest)

} // namespace toroid::testing::edit_preview_test

#include "tst_edit_preview.moc"
