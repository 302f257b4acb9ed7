// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "support/qt_test.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/yaml.h>

/// QCOMPARE can't take JSON values, which convert to every type.
#define COMPARE_AS_JSON(actual, expected) QCOMPARE(Json(actual).dump(), Json(expected).dump())

namespace toroid::testing::reports_test {
namespace {

using Json = nlohmann::json;

constexpr const char* gpuCluster = R"(ClusterName=campus
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=512
GresTypes=gpu
AccountingStorageTRES=gres/gpu,gres/gpu:a100
NodeName=n[1-2] CPUs=8 RealMemory=16000 Gres=gpu:a100:4
PartitionName=main Nodes=ALL Default=YES
PartitionName=short Nodes=n2 MaxTime=60
)";

Json numberOf(std::int64_t number)
{
    return {{"set", true}, {"infinite", false}, {"number", number}};
}

Json jsonOfYaml(const YAML::Node& node)
{
    if (node.IsScalar())
        return node.Tag() == "!" ? Json(node.Scalar()) : Json::parse(node.Scalar());
    auto value = node.IsMap() ? Json::object() : node.IsSequence() ? Json::array() : Json();
    for (const auto& item : node) {
        if (node.IsMap())
            value[item.first.Scalar()] = jsonOfYaml(item.second);
        else
            value.push_back(jsonOfYaml(item));
    }
    return value;
}

} // namespace

/// Tests what the scenarios can't: JSON and YAML, environment variables, and output in parts.
class ReportsTest : public QObject {
    Q_OBJECT

    std::string ask(std::string_view line, std::map<std::string, std::string> variables = {})
    {
        const auto result = runCommand(must(splitWords(line)), *m_cluster,
                                       {.actor = {"admin", true}, .variables = std::move(variables)});
        return result.output + result.messages;
    }
    Json askJson(std::string_view line) { return Json::parse(ask(line)); }

    std::unique_ptr<EmulatedBackend> m_cluster;

private slots:
    void init()
    {
        m_cluster = must(EmulatedBackend::create({configOf(gpuCluster), newYear}));
        QVERIFY(runLine(*m_cluster, "sbatch -J train -w n1 -n 2 -t 30 --gres=gpu:a100:1 --wrap 'sleep 600'", "ann")
                    .succeeded);
        QVERIFY(runLine(*m_cluster, "sbatch -J no -H -p short -a 1-4%2 --wrap a", "bob").succeeded);
        QVERIFY(runLine(*m_cluster, "sbatch -J bad -w n2 --wrap 'exit 3'", "bob").succeeded);
        outputOf(*m_cluster, "advance 10");
        outputOf(*m_cluster, "scontrol update NodeName=n2 State=DRAIN Reason=fan");
        must(m_cluster->commit());
    }

    void squeueHasSlurmsShape()
    {
        const auto document = askJson("squeue --json");
        COMPARE_AS_JSON(document.at("meta").at("plugin").at("data_parser"), "data_parser/v0.0.45");
        COMPARE_AS_JSON(document.at("meta").at("slurm").at("version").at("minor"), "05");
        COMPARE_AS_JSON(document.at("jobs").size(), 2U);
        const auto& running = document.at("jobs").at(0);
        COMPARE_AS_JSON(running.at("job_state"), Json::array({"RUNNING"}));
        COMPARE_AS_JSON(running.at("time_limit"), numberOf(30));
        COMPARE_AS_JSON(running.at("end_time"), numberOf(unixSeconds(newYear) + 1800));
        COMPARE_AS_JSON(running.at("memory_per_cpu"), numberOf(512));
        COMPARE_AS_JSON(running.at("tres_per_node"), "gres/gpu:a100:1");
        COMPARE_AS_JSON(running.at("/job_resources/nodes/allocation/0/cpus/count"_json_pointer), 2);
        QVERIFY(!running.contains("user_id"));
        const auto& array = document.at("jobs").at(1);
        COMPARE_AS_JSON(array.at("array_task_string"), "1-4%2");
        COMPARE_AS_JSON(array.at("array_task_id").at("set"), false);
        COMPARE_AS_JSON(array.at("start_time"), numberOf(0));
        QVERIFY(array.at("job_resources").is_null());

        COMPARE_AS_JSON(askJson("squeue --json -u ann").at("jobs").size(), 1U);
        COMPARE_AS_JSON(askJson("squeue --json -u nobody").at("jobs"), Json::array());
        COMPARE_AS_JSON(askJson("squeue --json -s").at("/steps/0/id"_json_pointer), "1.batch");
        COMPARE_AS_JSON(askJson("squeue --json --only-job-state").at("/jobs/4/job_id"_json_pointer), "2_4");
    }

    void sinfoHasSlurmsShape()
    {
        const auto groups = askJson("sinfo --json").at("sinfo");
        COMPARE_AS_JSON(groups.size(), 3U);
        COMPARE_AS_JSON(groups.at("/0/node/state"_json_pointer), Json::array({"MIXED"}));
        COMPARE_AS_JSON(groups.at("/0/cpus/idle"_json_pointer), 6);
        COMPARE_AS_JSON(groups.at("/0/gres/used"_json_pointer), "gpu:a100:1(IDX:0)");
        COMPARE_AS_JSON(groups.at("/0/partition/maximums/time/infinite"_json_pointer), true);
        COMPARE_AS_JSON(groups.at("/2/node/state"_json_pointer), Json::array({"IDLE", "DRAIN"}));
        COMPARE_AS_JSON(groups.at("/2/nodes/nodes"_json_pointer), Json::array({"n2"}));
        COMPARE_AS_JSON(groups.at("/2/partition/maximums/time"_json_pointer), numberOf(60));
        COMPARE_AS_JSON(groups.at("/2/reason_set_by_user"_json_pointer), "admin");
        COMPARE_AS_JSON(askJson("sinfo --json=v0.0.42 -p short").at("/sinfo/0/reason/user"_json_pointer), "admin");
        QVERIFY(ask("sinfo --json=v0.0.38").starts_with("sinfo: error: unable to find plugin"));
    }

    void sacctHasSlurmsShape()
    {
        const auto jobs = askJson("sacct --json -j 1,3").at("jobs");
        COMPARE_AS_JSON(jobs.size(), 2U);
        COMPARE_AS_JSON(jobs.at("/0/time/elapsed"_json_pointer), 10);
        COMPARE_AS_JSON(jobs.at("/0/tres/allocated/1"_json_pointer),
                        Json({{"type", "mem"}, {"name", ""}, {"id", 2}, {"count", 1024}}));
        COMPARE_AS_JSON(jobs.at("/0/tres/allocated/5"_json_pointer),
                        Json({{"type", "gres"}, {"name", "gpu:a100"}, {"count", 1}}));
        COMPARE_AS_JSON(jobs.at("/1/state/current"_json_pointer), Json::array({"FAILED"}));
        COMPARE_AS_JSON(jobs.at("/1/exit_code/return_code"_json_pointer), numberOf(3));
        COMPARE_AS_JSON(jobs.at("/1/steps/0/step/id"_json_pointer), "3.batch");
        COMPARE_AS_JSON(askJson("sacct --json -X -s F").at("/jobs/0/steps"_json_pointer), Json::array());
    }

    void anyBytesGiveTheSameValidDocumentInEverySyntax()
    {
        std::string comment = "\"}\n- a: é";
        for (int byte = 1; byte < 256; ++byte)
            comment += static_cast<char>(byte);
        QVERIFY(runCommand({"sbatch", "--comment", comment, "--wrap=a"}, *m_cluster, {.actor = {"ann"}}).succeeded);
        QVERIFY(askJson("squeue --json -j 4")
                    .at("/jobs/0/comment"_json_pointer)
                    .get<std::string>()
                    .starts_with("\"}\n- a: é\x01"));
        for (const std::string command : {"squeue", "squeue -u nobody", "squeue -s", "sinfo", "sacct"}) {
            const auto document = askJson(command + " --json");
            const auto compact = ask(command + " --json", {{"SLURM_JSON", "compact"}});
            COMPARE_AS_JSON(std::ranges::count(compact, '\n'), 1);
            COMPARE_AS_JSON(Json::parse(compact), document);
            COMPARE_AS_JSON(jsonOfYaml(YAML::Load(ask(command + " --yaml"))), document);
        }
    }

    void aLongReportIsWrittenInParts()
    {
        outputOf(*m_cluster, "sbatch -H -a 1-60 --wrap a");
        Words parts;
        const Caller caller{.actor = {"admin", true}, .writeOutput = [&](const std::string& part) {
                                parts.push_back(part);
                                return true;
                            }};
        const auto rest = runCommand({"sacct", "--json"}, *m_cluster, caller).output;
        QVERIFY(parts.size() > 1);
        QCOMPARE(joined(parts, "") + rest, ask("sacct --json"));

        const Caller fullDisk{.actor = {"admin", true}, .writeOutput = [](const std::string&) { return false; }};
        QCOMPARE(runCommand({"sacct", "--json"}, *m_cluster, fullDisk).messages,
                 "sacct: error: cannot write the output\n");
    }

    void variablesGiveWayToOptions()
    {
        const std::map<std::string, std::string> variables{
            {"SQUEUE_FORMAT", "%i %u"}, {"SQUEUE_USERS", "bob"},      {"SQUEUE_STATES", "all"},   {"SQUEUE_SORT", "-i"},
            {"SINFO_FORMAT", "%R"},     {"SINFO_PARTITION", "short"}, {"SACCT_FORMAT", "JobName"}};
        QCOMPARE(ask("squeue -h", variables), "3 bob\n2_[1-4%2] bob\n");
        QCOMPARE(ask("squeue -h -u ann -O Name:", variables), "train\n");
        QCOMPARE(ask("squeue -hl -u ann", variables), ask("squeue -hl -u ann"));
        QCOMPARE(ask("squeue -h", {{"SQUEUE_FORMAT2", "JobID:"}, {"SQUEUE_PARTITION", "main"}}), "1\n");
        QCOMPARE(ask("sinfo -h", variables), "short\n");
        QCOMPARE(ask("sinfo -h -p main", variables), "main\n");
        QCOMPARE(ask("sacct -XnP -j 1", variables), "train\n");
        QCOMPARE(ask("sacct -XnP -j 1 -o User", variables), "ann\n");
    }

    void timesFollowSlurmTimeFormat()
    {
        for (const auto* begin : {"2020-01-02T09:00", "2020-01-04T09:00", "2020-03-05T09:00", "2021-03-05T09:00"})
            outputOf(*m_cluster, fmt::format("sbatch --begin={} --wrap a", begin));
        const auto* line = "squeue -h -j 1,4,5,6,7 -S i -O EligibleTime:";
        QCOMPARE(ask(line, {{"SLURM_TIME_FORMAT", "relative"}}),
                 "00:00:00\nTomorr 09:00\nSat 09:00\n5 Mar 09:00\n5 Mar 2021\n");
        QCOMPARE(ask("sacct -XnP -j 1 -o Start", {{"SLURM_TIME_FORMAT", "%s"}}), "1577836800\n");
        QCOMPARE(ask("sacct -XnP -j 1 -o Start"), "2020-01-01T00:00:00\n");
    }

    void onlyACallerThatCanWaitIterates()
    {
        QCOMPARE(runCommand({"sinfo", "-i", "5"}, *m_cluster, {.canWaitForJob = true}).repeatAfter, Seconds(5));
        const auto result = runLine(*m_cluster, "squeue -i 5");
        QVERIFY(result.succeeded && !result.repeatAfter);
    }
};

TOROID_TEST(ReportsTest)

} // namespace toroid::testing::reports_test

#include "tst_reports.moc"
