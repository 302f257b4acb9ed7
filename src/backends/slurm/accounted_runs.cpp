// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/accounted_runs.h"

#include "cluster/file_patterns.h"
#include "commands/submit/batch_script.h"
#include "commands/submit/job_options.h"
#include "forecast/run_ending.h"
#include "history/import/job_log.h"

#include <filesystem>

namespace toroid {
namespace {

/// Every release from 20.11 on has these.
constexpr std::string_view accountedFields =
    "JobID,JobIDRaw,User,Account,Partition,QOS,Submit,Start,End,Timelimit,JobName,State,ExitCode,NNodes,NCPUS,NTasks,"
    "ReqMem,AllocTRES,NodeList,TotalCPU,MaxRSS";

/// Prints `ok`, a line break and the end of a regular file, or else why it can't. A pipe or a device could block.
Words tailCommand(const std::string& path, std::size_t bytes)
{
    return {"sh",
            "-c",
            R"(if [ ! -f "$1" ]; then echo "there is no such file, or you may not enter its folder"
elif [ ! -r "$1" ]; then echo "you may not read it"; else echo ok; tail -c "$2" <"$1"; fi)",
            "sh",
            path,
            std::to_string(bytes)};
}

/// Returns the value of one of the lines of `scontrol show job` that hold a single path.
std::string pathInShownJob(std::string_view shown, std::string_view key)
{
    // A name or a comment could imitate such a line. Paths come after the name and before any comment.
    const auto start = shown.find(fmt::format("\n   {}=", key), shown.find("\n   Command="));
    const auto line = start != std::string_view::npos ? shown.substr(start + 1) : "";
    const auto value = line.substr(0, line.find('\n')).substr(std::min(line.size(), key.size() + 4));
    return value.starts_with('/') ? std::string(value) : "";
}

/// What `sbatch OPTION... SCRIPT ARGUMENT...` was given. Slurm joins the words with blanks and no quotes, so a value
/// with a blank can't be told from a script's name, and such a line gives nothing.
struct SubmitLine {
    Words options;
    std::string scriptPath;
    Words arguments;
    std::string wrappedCommand;

    static std::optional<SubmitLine> parse(std::string_view line)
    {
        constexpr std::string_view wrap = " --wrap";
        const auto wrapAt = line.find(wrap);
        Words words;
        for (const auto word : split(trimmed(line.substr(0, wrapAt)), ' '))
            words.emplace_back(word);
        if (words.empty() || std::filesystem::path(words.front()).filename() != "sbatch")
            return std::nullopt;
        const auto parsed = Options::parse(std::span(words).subspan(1), sbatchOptions(), Operands::EndOptions);
        if (!parsed || (wrapAt != std::string_view::npos && !parsed->operands().empty()))
            return std::nullopt;
        SubmitLine result;
        for (const auto& spec : sbatchOptions()) {
            const bool heldOnlyOnce =
                contains({"dependency", "begin", "deadline", "hold", "parsable", "wait", "quiet"}, spec.name);
            if (const auto value = parsed->value(spec.name); value && !heldOnlyOnce)
                result.options.push_back(fmt::format("--{}{}{}", spec.name, value->empty() ? "" : "=", *value));
        }
        if (const auto& operands = parsed->operands(); !operands.empty()) {
            result.scriptPath = operands.front();
            result.arguments.assign(operands.begin() + 1, operands.end());
        }
        if (wrapAt != std::string_view::npos)
            result.wrappedCommand = trimmed(line.substr(std::min(line.size(), wrapAt + wrap.size() + 1)));
        return result;
    }
};

/// Asks for one field of a run. A release that lacks the field gives empty text.
SlurmLink::Query fieldQuery(const std::string& job, const char* field)
{
    return {{"sacct", "--allocations", "--noheader", "--parsable2", "--jobs=" + job, fmt::format("--format={}", field)},
            /*isRequired=*/false};
}

/// Works out the files' names as Slurm did, for a job that the controller has forgotten.
void derivePaths(JobInspection& inspection, const std::string& folder)
{
    const auto& run = inspection.run;
    auto options = readDirectives(inspection.script, "script").value_or(Options());
    options.append(Options::parse(inspection.options, sbatchOptions()).value_or(Options()));
    Job job{.id = run.details.rawId != 0 ? run.details.rawId : run.id,
            .request = std::make_shared<const JobRequest>(JobRequest{{}, {}, {.name = run.name, .user = run.user}})};
    if (run.details.arrayIndex)
        job.arrayTask = ArrayTask{.arrayId = run.id, .index = *run.details.arrayIndex, .rawId = job.id};
    const auto expand = [&](const std::string& pattern) {
        return expandFilePattern(pattern, job, {.nodeName = run.details.firstNode}, folder);
    };
    inspection.output.path =
        expand(options.value("output").value_or(job.arrayTask ? "slurm-%A_%a.out" : "slurm-%j.out"));
    if (const auto pattern = options.value("error"))
        inspection.errors.path = expand(*pattern);
}

void takeAccountedRun(JobInspection& inspection, SlurmLink& link)
{
    auto& run = inspection.run;
    for (auto& accounted : readAccountedRuns(link, {run.label()}).value_or(std::vector<JobRecord>())) {
        if (accounted.userFacingId() != run.userFacingId() || accounted.started != run.started)
            continue;
        run.details.steps = std::move(accounted.details.steps);
        run.details.totalCpuMilliseconds = accounted.details.totalCpuMilliseconds;
        run.details.rawId = accounted.details.rawId;
        if (run.state == JobState::Failed) {
            run.details.measured.signal = accounted.details.measured.signal;
            inspection.ending = describeEnding(run);
        } else if (run.state == JobState::OutOfMemory) {
            inspection.ending = describeEnding(run);
        }
    }
}

void readScriptFile(JobInspection& inspection, SlurmLink& link, const std::string& path)
{
    constexpr std::size_t maxScriptBytes = 1'000'000;
    const auto answers = link.runQueries({{tailCommand(path, maxScriptBytes), /*isRequired=*/false}});
    if (answers && answers->front().starts_with("ok\n#!")) {
        inspection.script = answers->front().substr(3);
        inspection.scriptNote = fmt::format("This is {} as it is now, since Slurm has kept no copy.", path);
    }
}

} // namespace

Result<std::vector<JobRecord>> readAccountedRuns(SlurmLink& link, const Words& jobs)
{
    auto rows = TRY(link.runQueries({{{"sacct", "--duplicates", "--parsable2", "--noconvert", "--delimiter=\x1F",
                                       fmt::format("--format={}", accountedFields), "--jobs=" + joined(jobs, ",")}}}));
    if (trimmed(rows.front()).find('\n') == std::string_view::npos)
        return std::vector<JobRecord>();
    auto text = TRY(decodeToUtf8(std::move(rows.front())));
    return TRY(parseJobLog(std::move(text), "sacct", {.zone = "UTC"})).runs;
}

void askSlurmAbout(JobInspection& inspection, SlurmLink& link, bool hasAccounting)
{
    if (hasAccounting)
        takeAccountedRun(inspection, link);
    const auto label = inspection.run.label();
    enum : std::uint8_t { Shown, HeldScript, StoredScript, Line, Folder, Count };
    std::vector<SlurmLink::Query> queries{{{"scontrol", "show", "job", label}, /*isRequired=*/false},
                                          {{"scontrol", "write", "batch_script", label, "-"}, /*isRequired=*/false}};
    if (hasAccounting)
        queries.insert(queries.end(), {{{"sacct", "--batch-script", "--jobs=" + label}, /*isRequired=*/false},
                                       fieldQuery(label, "SubmitLine"),
                                       fieldQuery(label, "WorkDir")});
    auto answers = link.runQueries(queries).value_or(Words());
    answers.resize(Count);

    auto folder = pathInShownJob(answers[Shown], "WorkDir");
    folder = folder.empty() ? std::string(trimmed(answers[Folder])) : folder;
    const auto line = SubmitLine::parse(answers[Line]);
    if (line) {
        inspection.options = line->options;
        inspection.arguments = line->arguments;
        if (const auto task = inspection.run.details.arrayIndex)
            inspection.options.push_back(fmt::format("--array={}", *task));
    }
    if (!folder.empty())
        inspection.options.push_back("--chdir=" + folder);

    // sacct puts a heading above the script.
    const auto storedAt = answers[StoredScript].find("\n#!");
    const auto scriptPath = line && !line->scriptPath.empty() && !folder.empty()
                                ? std::string(std::filesystem::path(folder) / line->scriptPath)
                                : pathInShownJob(answers[Shown], "Command");
    if (answers[HeldScript].starts_with("#!"))
        inspection.script = answers[HeldScript];
    else if (storedAt != std::string::npos)
        inspection.script = answers[StoredScript].substr(storedAt + 1);
    else if (line && !line->wrappedCommand.empty())
        inspection.script = "#!/bin/sh\n" + line->wrappedCommand + '\n';
    else if (!scriptPath.empty())
        readScriptFile(inspection, link, scriptPath);
    if (inspection.script.empty())
        inspection.scriptNote = "Slurm shows a script only to its owner and to administrators, and keeps it after the "
                                "job's end only with AccountingStoreFlags=job_script.";

    if (!inspection.run.started)
        return;
    inspection.output.path = pathInShownJob(answers[Shown], "StdOut");
    inspection.errors.path = pathInShownJob(answers[Shown], "StdErr");
    if (inspection.output.path.empty() && !folder.empty() && inspection.run.details.kind == JobKind::Batch)
        derivePaths(inspection, folder);
    if (inspection.errors.path == inspection.output.path)
        inspection.errors.path.clear();
}

void readRemoteFiles(JobInspection& inspection, SlurmLink& link)
{
    for (auto* file : {&inspection.output, &inspection.errors}) {
        if (file->path.empty())
            continue;
        const auto answers = link.runQueries({{tailCommand(file->path, JobInspection::maxTailBytes)}});
        const bool wasRead = answers && answers->front().starts_with("ok\n");
        file->setTail(wasRead ? answers->front().substr(3) : "");
        file->problem = wasRead ? "" : answers ? std::string(trimmed(answers->front())) : answers.error().message();
    }
}

} // namespace toroid
