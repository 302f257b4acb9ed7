// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/account_editor.h"
#include "cluster/account_records.h"
#include "commands/dry_run.h"
#include "config/accounts_dump.h"
#include "config/accounts_file.h"
#include "support/fixtures.h"
#include "support/qt_test.h"

namespace toroid::testing::sacctmgr_test {
namespace {

Words randomLine(Random& random)
{
    const auto pick = [&](const Words& choices) { return choices[random.below(static_cast<int>(choices.size()))]; };
    const auto account = [&] { return pick({"a", "b", "c", "d"}); };
    const auto user = pick({"ann", "bob", "cyd"});
    const auto qos = pick({"high", "low"});
    const auto setting = pick({"MaxJobs=2", "MaxJobs=3", "MaxJobs=-1", "MaxTRES=cpu=4,mem=1537", "MaxTRES=cpu=-1",
                               "GrpWall=90", "Fairshare=parent", "Priority=0", "Priority=7", "QOS+=" + qos,
                               "QOS-=normal", "QOS=" + qos, "Comment=it's: #1"});
    switch (random.below(10)) {
    case 0: return {"add", "account", account(), "Parent=" + pick({"root", "a", "b"}), setting};
    case 1: return {"add", "user", user, "Account=" + account(), pick({setting, "Partition=main"})};
    case 2: return {"add", "qos", qos, pick({"PreemptExemptTime=0:40", "Flags=NoDecay", "Preempt=normal"})};
    case 3: return {"add", "coordinator", "Account=" + account(), "Names=" + user};
    case 4: return {"modify", "user", user, "set", setting};
    case 5: return {"modify", "account", account(), "set", "Parent=" + account()};
    case 6: return random.oneIn(2) ? Words{"delete", "account", account()} : Words{"delete", "qos", qos};
    default: return {"modify", "account", account(), "set", setting};
    }
}

Accounting randomAccounting(int seed)
{
    Random random(seed);
    ClusterState state;
    apply(state, {newYear, Configured{configOf("NodeName=n1\nPartitionName=main Nodes=ALL Default=YES\n")}});
    for (int step = 0; step < 80; ++step) {
        auto words = randomLine(random);
        words.insert(words.begin(), {"sacctmgr", "-i"});
        state = dryRun(words, state, {{"root"}}).after;
    }
    return state.config->accounting;
}

bool areSameRecords(const AccountRecords& left, const AccountRecords& right)
{
    return std::ranges::is_permutation(left.associations, right.associations) && left.qos == right.qos
           && left.users == right.users;
}

} // namespace

class SacctmgrTest : public QObject {
    Q_OBJECT

private slots:
    void aDumpGivesTheSameRecordsAgain()
    {
        std::size_t associationCount = 0;
        for (int seed = 0; seed < 20; ++seed) {
            const auto records = accountRecordsOf(randomAccounting(seed));
            associationCount += records->associations.size();
            const ConfigFile dump{"dump", formatAccountsDump(*records, "cluster")};
            Diagnostics diagnostics;
            Accounting read;
            readAccountsFile(dump, read, diagnostics);
            const auto loaded = must(editAccounts({}, {editsOfDump(dump, diagnostics)}));
            QVERIFY2(!diagnostics.hasErrors(), dump.text.c_str());
            QVERIFY2(areSameRecords(*accountRecordsOf(read), *records), dump.text.c_str());
            QVERIFY2(areSameRecords(loaded.records, *records), dump.text.c_str());
        }
        QVERIFY(associationCount > 80);
    }

    void effectiveValuesAloneAreEnough()
    {
        for (int seed = 0; seed < 20; ++seed) {
            auto accounting = randomAccounting(seed);
            accounting.records.reset();
            QVERIFY(effectiveAssociations(*accountRecordsOf(accounting)) == accounting.associations);
        }
    }
};

TOROID_TEST(SacctmgrTest)

} // namespace toroid::testing::sacctmgr_test

#include "tst_sacctmgr.moc"
