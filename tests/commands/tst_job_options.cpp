// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "cluster/job_update.h"
#include "commands/shell.h"
#include "commands/submit/sbatch.h"
#include "support/qt_test.h"

namespace toroid::testing::job_options_test {
namespace {

JobRequest requestFrom(const std::string& options)
{
    return must(parseSbatch(must(splitWords(options + " --wrap a")), {{"ann"}, "/home"}, newYear));
}

} // namespace

/// Tests the table of job options. The scenarios test what each option does.
class JobOptionsTest : public QObject {
    Q_OBJECT

private slots:
    void noCommandHasAnOptionTwice()
    {
        for (const auto& program : programs()) {
            for (const auto& option : program.options) {
                const auto message = fmt::format("{} --{}", program.name, option.name);
                QVERIFY2(std::ranges::count(program.options, option.name, &OptionSpec::name) == 1, message.c_str());
                QVERIFY2(option.letter == 0
                             || std::ranges::count(program.options, option.letter, &OptionSpec::letter) == 1,
                         message.c_str());
            }
        }
    }

    void noAbbreviationMatchesTwoScontrolKeys()
    {
        std::vector<ScontrolKey> keys;
        for (const auto& update : jobOptionUpdates())
            keys.insert(keys.end(), {update.key, update.alias});
        std::erase_if(keys, [](const ScontrolKey& key) { return key.name.empty(); });
        for (const auto& key : keys) {
            for (auto length = key.minLength; length <= key.name.size(); ++length) {
                const std::string typed(key.name.substr(0, length));
                const auto matches = [&](const ScontrolKey& other) {
                    return abbreviates(typed, other.name, other.minLength);
                };
                QVERIFY2(std::ranges::count_if(keys, matches) == 1, typed.c_str());
            }
        }
    }

    void theMoreSpecificOptionWins()
    {
        QCOMPARE(requestFrom("--hint=nomultithread").threadsPerCore, 1);
        QCOMPARE(requestFrom("-B 1:1:2 --hint=nomultithread").threadsPerCore, 2);
        QCOMPARE(requestFrom("--threads-per-core=4 -B 1:1:2").threadsPerCore, 4);
    }

    void theLaterOfTwoOppositesWins()
    {
        QVERIFY(requestFrom("--exclusive -s").placement() == requestFrom("-s").placement());
        QVERIFY(requestFrom("--no-requeue --requeue").requeue);
        QVERIFY(!requestFrom("--requeue --no-requeue").requeue);
    }

    void anUpdateChangesOnlyWhatItNames()
    {
        const Job job{.request = std::make_shared<const JobRequest>(requestFrom("-J old -x n1 -g 1x1x1x2"))};
        const UpdateJob update{.name = "new", .minNodes = 2, .maxNodes = 3, .priority = 7, .requeue = false};
        auto expected = requestFrom("-J new -x n1 -N 2-3 --no-requeue");
        expected.timeLimit = job.terms.timeLimit;
        QVERIFY(updatedRequest(job, update) == expected);
        QCOMPARE(describeChanges(update), " Name=new MinNodes=2 MaxNodes=3 Priority=7 Requeue=NO");
        QVERIFY(strictestRuleOf(update) == Changeable::WhilePendingWithRecheck);
        QVERIFY(strictestRuleOf({.comment = ""}) == Changeable::Always);
    }
};

TOROID_TEST(JobOptionsTest)

} // namespace toroid::testing::job_options_test

#include "tst_job_options.moc"
