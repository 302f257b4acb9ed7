// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"
#include "support/qt_test.h"

#include <map>
#include <set>

namespace toroid::testing::base_test {

namespace {

std::pair<Bitset, std::set<int>> randomSet(Random& random)
{
    Bitset bits;
    std::set<int> model;
    const int span = random.between(1, 200);
    for (int step = random.below(8); step > 0; --step) {
        const int first = random.below(span);
        const int end = first + random.below(random.oneIn(2) ? 3 : 70);
        bits.insertRange(first, end);
        for (int member = first; member < end; ++member)
            model.insert(member);
        const int single = random.below(span);
        bits.insert(single);
        model.insert(single);
        const int removed = random.oneIn(2) ? *model.rbegin() : random.below(span);
        bits.erase(removed);
        model.erase(removed);
    }
    return {bits, model};
}

Bitset bitsOf(const std::set<int>& members)
{
    Bitset bits;
    for (const int member : members)
        bits.insert(member);
    return bits;
}

std::string secondsIn(const Result<Seconds>& duration)
{
    return !duration ? "refused" : *duration == unlimited ? "unlimited" : std::to_string(duration->count());
}

} // namespace

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void bitsetAgreesWithStdSet()
    {
        Random random(1);
        for (int round = 0; round < 2000; ++round) {
            const auto [left, leftModel] = randomSet(random);
            const auto [right, rightModel] = randomSet(random);
            QVERIFY(std::ranges::equal(left, leftModel));
            QCOMPARE(left.count(), std::ssize(leftModel));
            QCOMPARE(left.empty(), leftModel.empty());

            std::set<int> either;
            std::set<int> both;
            std::set<int> onlyLeft;
            std::ranges::set_union(leftModel, rightModel, std::inserter(either, either.end()));
            std::ranges::set_intersection(leftModel, rightModel, std::inserter(both, both.end()));
            std::ranges::set_difference(leftModel, rightModel, std::inserter(onlyLeft, onlyLeft.end()));
            QVERIFY((left | right) == bitsOf(either));
            QVERIFY((left & right) == bitsOf(both));
            QVERIFY((left - right) == bitsOf(onlyLeft));
            QCOMPARE(left.intersects(right), !both.empty());
            QCOMPARE(left.containsAll(right), both == rightModel);

            const int from = random.below(280);
            const auto next = leftModel.lower_bound(from);
            int gap = from;
            while (leftModel.contains(gap))
                ++gap;
            QCOMPARE(left.contains(from), leftModel.contains(from));
            QCOMPARE(left.next(from), next == leftModel.end() ? Bitset::none : *next);
            QCOMPARE(left.nextAbsent(from), gap);
            const auto lowestEnd = std::next(leftModel.begin(), std::min(from, left.count()));
            QVERIFY(left.lowest(from) == bitsOf({leftModel.begin(), lowestEnd}));
        }
    }

    void snapshotsOfATableNeverChange()
    {
        Random random(2);
        SharedTable<int> table;
        std::map<std::uint32_t, int> model;
        std::vector<std::pair<SharedTable<int>, std::map<std::uint32_t, int>>> snapshots;
        for (int step = 0; step < 3000; ++step) {
            const int page = random.below(5);
            const std::uint32_t id = 100 * page + random.below(4);
            QCOMPARE(table.find(id) != nullptr, model.contains(id));
            if (random.oneIn(2)) {
                table.erase(id);
                model.erase(id);
            } else if (auto* value = random.oneIn(2) ? table.edit(id) : nullptr) {
                *value = model[id] = step;
            } else {
                table.put(id, model[id] = step);
            }
            if (random.oneIn(10))
                snapshots.emplace_back(table, model);
        }
        for (const auto& [snapshot, expected] : snapshots) {
            std::map<std::uint32_t, int> found;
            snapshot.forEach([&](std::uint32_t id, int value) { found[id] = value; });
            QVERIFY(found == expected);
            QCOMPARE(snapshot.size(), std::ssize(expected));
        }
    }

    void expandsHosts_data()
    {
        addRows({
            {"", ""},
            {"login, n[1-3,7]", "login n1 n2 n3 n7"},
            {"r2-[08-11]", "r2-08 r2-09 r2-10 r2-11"},
            {"node-1[01-03]", "node-101 node-102 node-103"},
            {"n[1-2]-ib", "n1-ib n2-ib"},
            {"r[1-2]n[9-10]", "r1n9 r1n10 r2n9 r2n10"},
            {"n2,n1,n2", "n2 n1 n2"},
            {"bgq[0000x0011,1233]", "bgq0000 bgq0001 bgq0010 bgq0011 bgq1233"},
            {"bgq[0009x000B]", "bgq0009 bgq000A bgq000B"},
        });
    }
    void expandsHosts()
    {
        QFETCH(const std::string, input);
        QTEST(joined(must(expandHosts(input)), " "), "expected");
    }

    void refusesBadHostLists_data()
    {
        addRows({
            {"n[1-3", "never closed"},
            {"n1-3]", "never opened"},
            {"n[3-1]", "runs backwards"},
            {"n[]", "not a number"},
            {"n[a-c]", "not a range"},
            {"n[1-999999999]", "limit of 1000000"},
            {"n[1-1001]m[1-1000]", "limit of 1000000"},
            {"bgq[0000xZZZZ]", "limit of 1000000"},
            {"bgq[0000x123]", "equal length"},
            {"bgq[0010x0001]", "lies beyond"},
        });
    }
    void refusesBadHostLists()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(errorOf(expandHosts(input)), expected);
    }

    void foldsHosts_data()
    {
        addRows({
            {"n1,n2,n3,n5,login", "n[1-3,5],login"},
            {"n9,n10", "n[9-10]"},
            {"n9,n010", "n[9,010]"},
            {"r2-[08-11]", "r2-[08-11]"},
            {"node-1[01-36]", "node-[101-136]"},
            {"n2,n1,n1", "n[2,1,1]"},
        });
    }
    void foldsHosts()
    {
        QFETCH(const std::string, input);
        QTEST(foldHosts(must(expandHosts(input))), "expected");
    }

    void foldedSubsetsExpandToThemselves_data()
    {
        addRows({{"n[1-12],n[08-11],n[098-101],login,r[1-2]n[1-3],n[1-2]-ib", ""}, {"bgq[0000x121B]", "box"}});
    }
    void foldedSubsetsExpandToThemselves()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto names = must(expandHosts(input));
        std::vector<NodeConfig> nodes;
        for (const auto& name : std::set(names.begin(), names.end()))
            nodes.push_back({name});
        const NodeTable table(nodes, expected == "box" ? torusDimensions : 0);
        Random random(3);
        for (int round = 0; round < 300; ++round) {
            const auto subset = randomSet(random).first & Bitset::filled(table.count());
            const auto list = table.format(subset);
            QVERIFY2(must(table.parse(list)) == subset, list.c_str());
            QCOMPARE(std::ssize(must(expandHosts(list))), subset.count());
        }
    }

    void readsTimeLimits_data()
    {
        addRows({
            {"90", "5400"},
            {"1:01", "120"},
            {"2:00:00", "7200"},
            {"1-2", "93600"},
            {"1-0:30", "88200"},
            {"1-00:00:01", "86460"},
            {"0", "unlimited"},
            {"infinite", "unlimited"},
            {"-1", "unlimited"},
            {"", "refused"},
            {"1h", "refused"},
            {"1:2:3:4", "refused"},
            {"-5", "refused"},
            {"1-", "refused"},
            {"1:-2", "refused"},
            {"99999999999999999", "refused"},
        });
    }
    void readsTimeLimits()
    {
        QFETCH(const std::string, input);
        QTEST(secondsIn(parseTimeLimit(input)), "expected");
    }

    void readsDurations_data()
    {
        addRows({
            {"0", "0"},
            {"90", "90"},
            {"10m", "600"},
            {"2hours", "7200"},
            {"1d", "86400"},
            {"1W", "604800"},
            {"1:30:00", "5400"},
            {"1-00:00:01", "86401"},
            {"", "refused"},
            {"m", "refused"},
            {"-1", "refused"},
            {"1.5h", "refused"},
            {"1y", "refused"},
            {"36526d", "refused"},
        });
    }
    void readsDurations()
    {
        QFETCH(const std::string, input);
        QTEST(secondsIn(parseDuration(input)), "expected");
    }

    void writesDurations_data()
    {
        addRows({{"0", "0:00 00:00:00"},
                 {"3599", "59:59 00:59:59"},
                 {"3600", "1:00:00 01:00:00"},
                 {"90061", "1-01:01:01 1-01:01:01"}});
    }
    void writesDurations()
    {
        QFETCH(const std::string, input);
        const Seconds duration(std::stoi(input));
        QTEST(formatDuration(duration) + " " + formatPaddedDuration(duration), "expected");
    }

    void readsTimes_data()
    {
        addRows({
            {"2018-09-14T09:30:05", "2018-09-14T09:30:05"},
            {"2018-09-14 09:30", "2018-09-14T09:30:00"},
            {"2018-09-14", "2018-09-14T00:00:00"},
            {"2018-09-14T09:30:05.250Z", "2018-09-14T09:30:05"},
            {"2018-09-14T09:30:00+02:00", "2018-09-14T07:30:00"},
            {"2020-02-29", "2020-02-29T00:00:00"},
            {"now+2hours", "2020-01-01T12:00:00"},
            {"now-1day", "2019-12-31T10:00:00"},
            {"tomorrow", "2020-01-02T00:00:00"},
            {"noon", "2020-01-01T12:00:00"},
            {"09:00", "2020-01-02T09:00:00"},
            {"2019-02-29", "refused"},
            {"2018-09-14T25:00", "refused"},
            {"01/02/2024", "refused"},
            {"18-09-14", "refused"},
            {"", "refused"},
        });
    }
    void readsTimes()
    {
        QFETCH(const std::string, input);
        const auto time = parseTime(input, newYear + std::chrono::hours(10));
        QTEST(time ? formatTime(*time) : "refused", "expected");
    }

    void readsAndWritesCounts_data()
    {
        addRows({{"1000", "1000"},
                 {"2k", "2K"},
                 {"1536", "1.50K"},
                 {"1025", "1025"},
                 {"1M", "1M"},
                 {"", "refused"},
                 {"-1", "refused"},
                 {"1.5k", "refused"},
                 {"9999999999m", "refused"}});
    }
    void readsAndWritesCounts()
    {
        QFETCH(const std::string, input);
        const auto count = parseNodeCount(input);
        QTEST(count ? formatShortCount(*count) : "refused", "expected");
    }

    void readsAndWritesMemory_data()
    {
        addRows({{"0", "0"},
                 {"500", "500M"},
                 {"1025K", "2M"},
                 {"4gb", "4G"},
                 {"2048G", "2T"},
                 {"G", "refused"},
                 {"4X", "refused"},
                 {"99999999999T", "refused"}});
    }
    void readsAndWritesMemory()
    {
        QFETCH(const std::string, input);
        const auto megabytes = parseMemoryMb(input);
        QTEST(megabytes ? formatMemory(*megabytes) : "refused", "expected");
    }

    void splitsWords_data()
    {
        // NOLINTBEGIN(modernize-raw-string-literal): moc misreads quotes in raw strings
        addRows({
            {"  a \t b\r", "a|b"},
            {"--wrap='sleep 1' \"x y\"z ''", "--wrap=sleep 1|x yz|"},
            {"a\\ b \"c\\\"\\d\" 'e\\'", "a b|c\"\\d|e\\"},
            {"a#b #c", "a#b"},
            {"$HOME *", "$HOME|*"},
            {"a 'b", "refused"},
        });
        // NOLINTEND(modernize-raw-string-literal)
    }
    void splitsWords()
    {
        QFETCH(const std::string, input);
        const auto words = splitWords(input);
        QTEST(words ? joined(*words, "|") : "refused", "expected");
    }

    void quotedWordsSplitIntoThemselves()
    {
        constexpr std::string_view alphabet = "ab=-'\"\\ \t\n#$;`";
        Random random(4);
        for (int round = 0; round < 2000; ++round) {
            Words words(random.below(4));
            for (auto& word : words) {
                for (int length = random.below(6); length > 0; --length)
                    word += alphabet[random.below(alphabet.size())];
            }
            QVERIFY2(must(splitWords(quotedLine(words))) == words, quotedLine(words).c_str());
        }
    }
};

TOROID_TEST(BaseTest)

} // namespace toroid::testing::base_test

#include "tst_base.moc"
