// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "cluster/job_update.h"
#include "commands/shell.h"
#include "commands/submit/input_variables.h"
#include "commands/submit/job_options.h"
#include "commands/submit/sbatch.h"
#include "commands/submit/srun_options.h"
#include "support/qt_test.h"

#include <csignal>

namespace toroid::testing::job_options_test {
namespace {

JobRequest requestFrom(const std::string& options)
{
    return must(parseSbatch(must(splitWords(options + " --wrap a")), {{"ann"}, "/home"}, newYear, ClusterConfig()));
}

using Variables = std::map<std::string, std::string>;

Result<JobRequest> parseScript(const std::string& directives, const std::string& options = "",
                               const Variables& variables = {})
{
    Caller caller{{"ann"}, "/home"};
    caller.readInput = [&]() -> Result<std::string> { return "#!/bin/sh\n" + directives + "\nwork\n"; };
    caller.variables = variables;
    return parseSbatch(must(splitWords(options)), caller, newYear, ClusterConfig());
}

bool asksForTheSame(const std::string& directives, const std::string& options)
{
    auto request = must(parseScript(directives));
    const auto expected = must(parseScript("", options));
    request.script = expected.script;
    return request == expected;
}

// The long options of Slurm 24.11 and 26.05, with those that their manuals leave out.
constexpr std::string_view optionsOfAllCommands =
    "account acctg-freq autocomplete bb bbf begin chdir cluster cluster-constraint clusters comment "
    "consolidate-segments constraint container container-id container-type context contiguous core-spec "
    "cores-per-socket cpu-freq cpus-per-gpu cpus-per-task deadline delay-boot dependency distribution exclude "
    "exclusive extra extra-node-info gpu-bind gpu-freq gpus gpus-per-node gpus-per-socket gpus-per-task gres "
    "gres-flags help hint hold job-name licenses mail-type mail-user mcs-label mem mem-bind mem-per-cpu mem-per-gpu "
    "mem-update mincpus network nice no-kill nodefile nodelist nodes ntasks ntasks-per-core ntasks-per-gpu "
    "ntasks-per-node ntasks-per-socket ntasks-per-tres oom-kill-step overcommit oversubscribe partition prefer "
    "priority profile qos quiet reboot reservation resources resv-ports segment signal sockets-per-node spread-job "
    "spread-segments stepmgr switches tasks-per-node thread-spec threads-per-core time time-min tmp tres-bind "
    "tres-per-task usage use-min-nodes verbose version wckey ";
constexpr std::string_view optionsOfSbatch =
    "array batch error export export-file external get-user-env gid ignore-pbs input kill-on-invalid-dep no-requeue "
    "open-mode output parsable propagate requeue test-only uid wait wait-all-nodes wrap ";
constexpr std::string_view optionsOfSalloc = "bell immediate kill-command no-bell no-shell wait-all-nodes x11 ";
constexpr std::string_view optionsOfSrun =
    "accel-bind async bcast bcast-exclude compress cpu-bind cpu_bind debugger-test disable-status epilog error "
    "exact export external-launcher het-group ignore-signals immediate input interactive jobid kill-on-bad-exit "
    "label mpi msg-timeout multi-prog no-allocate open-mode output overlap pack-group parsable preserve-env prolog "
    "propagate pty quit-on-interrupt relative send-libs slurmd-debug task-epilog task-prolog test-only threads "
    "treewidth unbuffered wait wait-for-children whole x11 ";

Words optionNamesOf(std::string_view ownOptions)
{
    auto names = must(splitWords(fmt::format("{}{}", optionsOfAllCommands, ownOptions)));
    // Every command gets these from the shell.
    std::erase_if(names, [](const std::string& name) { return contains({"help", "usage", "version"}, name); });
    return names;
}

/// Returns the name of the option that `--typed` stands for, or an empty string if there is none.
std::string_view optionMeantBy(const std::string& typed, std::span<const OptionSpec> specs)
{
    const auto options = Options::parse(Words{"--" + typed, "1"}, specs);
    const auto found =
        std::ranges::find_if(specs, [&](const OptionSpec& spec) { return options && options->has(spec.name); });
    return found != specs.end() ? found->name : "";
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

    void everyOptionOfSlurmAndItsShortestAbbreviationAreRecognised()
    {
        Words unrecognised;
        for (const auto& [command, ownOptions] :
             {std::pair("sbatch", optionsOfSbatch), {"salloc", optionsOfSalloc}, {"srun", optionsOfSrun}}) {
            const auto specs = findProgram(command)->options;
            const auto names = optionNamesOf(ownOptions);
            for (const auto& name : names) {
                const auto isUnique = [&](const std::string& typed) {
                    return std::ranges::count_if(names, [&](const auto& other) { return other.starts_with(typed); })
                           == 1;
                };
                auto shortest = name;
                while (isUnique(shortest.substr(0, shortest.size() - 1)))
                    shortest.pop_back();
                const auto isNamed = [&](const OptionSpec& spec) { return spec.name == name || spec.alias == name; };
                if (const auto spec = std::ranges::find_if(specs, isNamed);
                    spec == specs.end() || optionMeantBy(shortest, specs) != spec->name)
                    unrecognised.push_back(fmt::format("{} --{}", command, name));
            }
        }
        QVERIFY2(unrecognised.empty(), joined(unrecognised, ", ").c_str());
    }

    void theCommandLineBeatsVariablesWhichBeatTheScript()
    {
        const Variables variables{
            {"SBATCH_PARTITION", "variable"}, {"SBATCH_TIMELIMIT", "5"}, {"SALLOC_ACCOUNT", "no"}};
        const auto request = must(parseScript("#SBATCH -J script -p script -t 1", "-t 9", variables));
        QCOMPARE(request.name, "script");
        QCOMPARE(request.partition, "variable");
        QCOMPARE(request.timeLimit, std::chrono::minutes(9));
        QCOMPARE(request.account, "");
    }

    void variablesAreReadAsSlurmReadsThem()
    {
        for (const auto& [value, isOn] : {std::pair("", true), {"YES", true}, {"2", true}, {"0", false}, {"no", false}})
            QCOMPARE(must(parseScript("", "", {{"SBATCH_OVERCOMMIT", value}})).overcommit, isOn);
        QCOMPARE(must(parseScript("#SBATCH --mem=5", "", {{"SBATCH_MEM_PER_CPU", "7"}})).memoryPerCpuMb, 0);
        QCOMPARE(must(parseScript("#SBATCH --mem=5", "", {{"SBATCH_MEM_PER_NODE", "7"}})).memoryPerNodeMb, 7);
        QCOMPARE(must(parseScript("", "--switches=2", {{"SBATCH_WAIT4SWITCH", "5"}})).switchWait,
                 std::chrono::minutes(5));
        QCOMPARE(must(parseScript("#PBS -N x", "", {{"SBATCH_IGNORE_PBS", "1"}})).name, "sbatch");
        QVERIFY(
            parseScript("", "-t 5", {{"SBATCH_TIMELIMIT", "x"}}).error().message().starts_with("SBATCH_TIMELIMIT: "));
    }

    void srunSkipsTheVariablesThatDescribeItsJob()
    {
        Variables variables{{"SLURM_NTASKS", "4"}, {"SLURM_LABELIO", "1"}};
        const auto merged = [&] {
            return must(mergeOptions({Options(), variables, Options()}, JobKind::Run, srunOptions(), newYear));
        };
        QCOMPARE(merged().value("ntasks"), "4");
        variables["SLURM_JOB_ID"] = "7";
        QVERIFY(!merged().has("ntasks") && merged().has("label"));
    }

    void directivesMeanWhatTheyMeanToSlurm()
    {
        const std::vector<std::pair<std::string, std::string>> equivalents{
            {"#SBATCH\t-J 'a b'\t-c 2 # it's two", "-J 'a b' -c 2"},
            {"#SBATCH -J\n#SBATCH a \\\n#SLURM --tasks-per-node 2", "-J a --ntasks-per-node=2"},
            {" #SBATCH -J a\n##SBATCH -J b\n# SBATCH -J c\nls\n#SBATCH -J d", ""},
            {"#SBATCH --mail-type=FAIL\n#SBATCH --mail-type=end", "--mail-type=END,FAIL"},
            {"#PBS -N p\n#SBATCH -J s -c 2\nls\n#PBS -q long -V -j oe", "-J p -c 2 -p long"},
            {"#PBS -l nodes=2:ppn=4:gpus=1,walltime=1:30:00", "-N 2 -n 8 --gpus-per-node=1 -t 90"},
            {"#PBS -l select=2:ncpus=8:mpiprocs=4:ngpus=1:mem=4gb",
             "-N 2 --mincpus=8 --ntasks-per-node=4 -c 2 --mem=4G"},
            {"#PBS -W depend=afterok:1 -h -m ae -l file=1gb", "-d afterok:1 -H --mail-type=END,FAIL --tmp=1G"},
            {"#PBS -A p\n#BSUB -n 4,8 -m 'a b' -M 2048 -x -cwd /tmp",
             "-n 8 -w a,b --mem-per-cpu=2 --exclusive -D /tmp"},
            {"#SBATCH --ignore-pbs\n#PBS -P project", ""},
        };
        for (const auto& [directives, options] : equivalents)
            QVERIFY2(asksForTheSame(directives, options), directives.c_str());
        for (const auto* directives : {"#SBATCH -J", "#SBATCH -J a b", "#SBATCH -t x\n#SBATCH -t 5", "#PBS -P project",
                                       "#PBS -l select=1:mem=4gb:ncpus=2", "#BSUB -oo x"})
            QVERIFY2(!parseScript(directives), directives);
    }

    void valuesAreCheckedEvenIfTheyHaveNoEffect()
    {
        for (const auto* option : {"--mail-type=end,bogus", "--profile=task,bogus", "--acctg-freq=task=3,energy=4",
                                   "--propagate=RLIMIT_STACK", "--get-user-env=10L", "--gpu-bind=verbose,map_gpu:0,1",
                                   "--gpu-freq=medium,memory=877", "--tres-bind=gres/gpu:closest",
                                   "--mem-bind=v,map_mem:0,1", "--open-mode=T", "--hint=nomultithread,memory_bound"})
            QVERIFY2(parseScript("", option).has_value(), option);
        for (const auto* option :
             {"--mail-type=BEGIN:END", "--profile=bogus", "--acctg-freq=task=x", "--propagate=stack",
              "--get-user-env=x", "--gpu-bind=map_gpu:x", "--gpu-freq=bogus", "--tres-bind=gpu:closest",
              "--mem-bind=bogus", "--wait-all-nodes=2", "--signal=0", "--signal=R:B:10", "--signal=10@65536",
              "--no-kill=bogus", "--delay-boot=x", "--batch=a"})
            QVERIFY2(!parseScript("", option), option);
    }

    void aSignalComesAMinuteEarlyUnlessToldOtherwise()
    {
        const auto request = requestFrom("--signal=b:sigusr1");
        QVERIFY(request.warningSignal == SIGUSR1 && request.warnsBatchShell && request.warningTime == Seconds(60));
        QCOMPARE(requestFrom("--signal=15@180").warningTime, Seconds(180));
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
