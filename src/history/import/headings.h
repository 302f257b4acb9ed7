// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/import/job_row.h"

namespace toroid {

/// The usual headings for each field, the likeliest first, in lower case and without punctuation.
constexpr auto knownHeadings = std::to_array<Keyword<JobField>>({
    {JobField::Id, "jobid job id jobnumber jobno idjob jobidraw"},
    {JobField::Submit, "submit submittime submitted submissiontime submission submitdate submittedat timesubmit queued "
                       "queuedtimestamp arrival arrivaltime"},
    {JobField::Start, "start starttime started startdate startedat timestart starttimestamp begin begintime"},
    {JobField::Wait, "waittime wait waits waitingtime waitseconds queuewait"},
    {JobField::End, "end endtime ended enddate endedat timeend endtimestamp finish finishtime finished"},
    {JobField::Elapsed, "elapsed elapsedraw elapseds runtime runtimeseconds elapsedtime duration executiontime"},
    {JobField::Nodes, "nnodes allocnodes nodes nodenum numnodes nodecount nodesalloc nodesused reqnodes"},
    {JobField::Cpus, "ncpus alloccpus cpus cpunum numcpus cpucount cores numcores ncores processors procs reqcpus"},
    {JobField::Limit, "timelimit limit limits walltime walltimeseconds requestedtime reqtime"},
    {JobField::LimitMinutes, "timelimitraw limitminutes"},
    {JobField::State, "state status jobstate jobstatus newstatus"},
    {JobField::Name, "jobname name"},
    {JobField::User, "user username owner userid uid"},
    {JobField::Account, "account project projectname group"},
    {JobField::Partition, "partition queue queuename"},
    {JobField::NodeList, "nodelist hosts hostlist nodes"},
    {JobField::Eligible, "eligible eligibletime"},
    {JobField::ExitCode, "exitcode exitstatus"},
    {JobField::Qos, "qos"},
    {JobField::Reservation, "reservation"},
    {JobField::Comment, "comment"},
    {JobField::Memory, "reqmem"},
    {JobField::Tres, "alloctres"},
    {JobField::Flags, "flags"},
    {JobField::RawId, "jobidraw"},
    {JobField::Cluster, "cluster"},
    {JobField::TotalCpu, "totalcpu"},
    {JobField::RequestedCpus, "reqcpus"},
    {JobField::RequestedTres, "reqtres"},
    {JobField::Planned, "planned reserved"},
    {JobField::Constraints, "constraints constraint"},
    {JobField::SubmitLine, "submitline"},
    {JobField::Priority, "priority"},
    {JobField::Gres, "allocgres"},
    {JobField::RequestedGres, "reqgres"},
    {JobField::MaxRss, "maxrss"},
    {JobField::Tasks, "ntasks"},
    {JobField::Gpus, "gpus ngpus numgpus gpucount"},
    {JobField::GpuTypes, "gputypes"},
    {JobField::MemoryMb, "memorymb"},
    {JobField::CpuSeconds, "cputimes"},
    {JobField::PeakMemoryMb, "peakmemorymb"},
});

/// Turns `Submit Time (s)`, `submit_time` and `SubmitTime%20` alike into `submittime`.
std::string normalizedHeading(std::string_view heading);

/// Returns whether the word is in a list with blanks between its words.
bool isListed(std::string_view list, std::string_view word);

/// `heading` must be normalised.
bool isKnownHeading(std::string_view heading);

} // namespace toroid
