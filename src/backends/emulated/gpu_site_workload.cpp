// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/gpu_site_workload.h"

#include "backends/emulated/workload_random.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// One user's usual job.
struct Habit {
    std::string_view user;
    std::string_view account;
    std::string_view name;
    std::string_view command;
    std::string_view partition;
    /// Each job gets one of these numbers of nodes or, if `isArray` is set, of tasks on a node each.
    std::array<int, 3> sizes{};
    bool isArray = false;
    /// These three are for each node.
    int gpus = 0;
    int cpus = 0;
    int memoryGb = 0;
    Seconds longestLimit{};
    /// How many GPUs, or else CPUs, these jobs keep busy on average.
    int load = 0;
    /// The usual share of its CPUs' time and of its memory that a job uses.
    int cpuPercent = 0;
    int memoryPercent = 0;
};

// clang-format off
constexpr auto habits = std::to_array<Habit>({
    {"omar",  "language",  "pretrain",    "torchrun pretrain.py",   "h100", {2, 4, 8},    false, 8, 96,  1200, 48h, 190,  55, 45},
    {"priya", "language",  "finetune",    "python finetune.py",     "h100", {1, 1, 1},    false, 4, 32,  400,  24h, 130,  35, 60},
    {"lena",  "vision",    "diffusion",   "python train.py",        "h100", {1, 1, 2},    false, 8, 64,  800,  36h, 110,  70, 50},
    {"hana",  "language",  "sweep",       "python sweep.py",        "a100", {4, 8, 12},   true,  2, 16,  120,  24h, 120,  40, 35},
    {"goran", "vision",    "detector",    "python detect.py",       "a100", {1, 1, 2},    false, 4, 48,  360,  30h, 170,  85, 70},
    {"dalia", "chemistry", "protein-md",  "gmx mdrun -deffnm run",  "a100", {4, 6, 10},   true,  1, 16,  16,   40h, 130,  96, 20},
    {"noor",  "biology",   "fold",        "python fold.py",         "a100", {1, 1, 1},    false, 1, 8,   250,  20h, 45,   25, 78},
    {"freya", "physics",   "lattice-qcd", "./hmc input.xml",        "a100", {2, 4, 8},    false, 4, 32,  200,  24h, 110,  90, 55},
    {"mateo", "vision",    "preprocess",  "python decode_video.py", "l40s", {1, 1, 1},    false, 1, 32,  120,  20h, 14,   92, 40},
    {"ines",  "robotics",  "policy",      "python learn_policy.py", "l40s", {4, 8, 8},    true,  1, 8,   48,   24h, 70,   60, 45},
    {"kofi",  "robotics",  "notebook",    "jupyter lab",            "l40s", {1, 1, 1},    false, 1, 4,   32,   12h, 25,   4,  12},
    {"bjorn", "biology",   "cryo-em",     "relion_refine_mpi",      "l40s", {1, 1, 2},    false, 4, 24,  200,  24h, 150,  65, 72},
    {"jonas", "climate",   "ocean",       "./nemo",                 "cpu",  {4, 8, 16},   false, 0, 128, 500,  30h, 4500, 97, 48},
    {"yuki",  "climate",   "ensemble",    "./wrf.exe",              "cpu",  {2, 2, 4},    false, 0, 128, 400,  20h, 2500, 94, 60},
    {"emeka", "physics",   "plasma-pic",  "./pic input.deck",       "cpu",  {2, 4, 8},    false, 0, 128, 700,  36h, 4500, 88, 30},
    {"chen",  "chemistry", "dft-scan",    "vasp_std",               "cpu",  {1, 1, 1},    false, 0, 64,  240,  40h, 2600, 93, 35},
    {"amara", "biology",   "align-reads", "bwa mem -t 32 genome.fa","cpu",  {6, 12, 24},  true,  0, 32,  128,  24h, 1500, 45, 74},
});
// clang-format on

const Habit& habitOf(std::string_view user)
{
    return *std::ranges::find(habits, user, &Habit::user);
}

class GpuSiteWorkload {
public:
    GpuSiteWorkload(TimeSpan span, Time present, std::uint32_t seed)
        : m_span(span)
        , m_hour(std::chrono::floor<std::chrono::hours>(present))
        , m_random(seed)
    {
    }

    FutureCommands generate() &&
    {
        for (const auto& habit : habits)
            addJobsOf(habit);
        addFaults();
        addTroublesomeJobs();
        addReservations();
        std::ranges::stable_sort(m_inputs, {}, &TimedCommand::time);
        return std::move(m_inputs);
    }

private:
    JobRequest drawJob(const Habit& habit, int size)
    {
        JobRequest request;
        request.name = habit.name;
        request.user = habit.user;
        request.account = habit.account;
        request.partition = habit.partition;
        request.script = SharedText(fmt::format("#!/bin/bash\ncd $HOME/{}\nsrun {}\n", habit.name, habit.command));
        request.array = habit.isArray ? fmt::format("1-{}", size) : "";
        request.minNodes = request.maxNodes = habit.isArray ? 1 : size;
        request.cpusPerTask = habit.cpus;
        request.memoryPerNodeMb = std::int64_t{habit.memoryGb} * 1024;
        if (habit.gpus > 0)
            request.gres.push_back({.name = "gpu", .count = habit.gpus});
        const Seconds limit = std::chrono::ceil<std::chrono::hours>(m_random.partOf(habit.longestLimit, 0.4));
        request.timeLimit = limit;
        request.emulatedRunTime = m_random.partOf(WorkloadRandom::scaled(limit, 1.02), 0.2);
        const auto around = [&](int percent) { return percent * (0.7 + 0.65 * m_random.fraction()); };
        request.emulatedCpuPercent = std::clamp(static_cast<int>(around(habit.cpuPercent)), 1, 99);
        request.emulatedMemoryMb =
            std::llround(around(habit.memoryPercent) / 100 * habit.memoryGb * 1024 * request.minNodes);
        if (m_random.integerBelow(25) == 0) {
            request.emulatedExitCode = std::array{1, 1, 2, 127, 134, 139}[m_random.integerBelow(6)];
            request.emulatedRunTime = m_random.partOf(40min, 0.02);
        }
        return request;
    }

    void submit(Time time, JobRequest request)
    {
        const Actor user{request.user};
        m_inputs.push_back(
            {time, user, SubmitJob{std::make_shared<const JobRequest>(std::move(request)), std::nullopt}});
    }

    void addJobsOf(const Habit& habit)
    {
        // Some weeks are busier than others for each user.
        double eagerness = 1;
        auto nextChange = m_span.from;
        for (auto workDoneAt = m_span.from - habit.longestLimit / 4; workDoneAt < m_span.until;) {
            if (workDoneAt >= nextChange) {
                eagerness = 0.7 + 0.6 * m_random.fraction();
                nextChange += m_random.partOf(std::chrono::days(6), 0.3);
            }
            const int size = habit.sizes[m_random.integerBelow(3)];
            auto request = drawJob(habit, size);
            const double share = size * (habit.gpus > 0 ? habit.gpus : habit.cpus) / (habit.load * eagerness);
            workDoneAt += WorkloadRandom::scaled(request.emulatedRunTime.value_or(0s), share);
            submit(roundedUp(std::max(workDoneAt - m_random.partOf(3h, 0), m_span.from), 30min, m_span.from) + 1s,
                   std::move(request));
        }
    }

    void takeOut(const std::string& nodes, NodeAction action, const char* reason, Time from, Seconds length)
    {
        m_inputs.push_back({from, {"root"}, UpdateNodes{nodes, action, reason}});
        m_inputs.push_back({from + length, {"root"}, UpdateNodes{nodes, NodeAction::Resume, ""}});
    }

    void addFaults()
    {
        for (auto time = m_span.from + 30h; time < m_hour - 72h; time += m_random.partOf(72h, 0.5))
            takeOut(fmt::format("a{:03}", 1 + m_random.integerBelow(192)), NodeAction::Drain,
                    "uncorrectable ECC errors", time, m_random.partOf(30h, 0.3));
        takeOut("g42", NodeAction::Drain, "GPU 2 has fallen off the bus", m_hour - 70h + 12min, 120h);
        takeOut("a[117-118]", NodeAction::Down, "Not responding", m_hour - 9h + 41min, 30h);
        takeOut("h07", NodeAction::Down, "NVLink errors", m_hour - 7h + 18min, 2h);
    }

    void addTroublesomeJobs()
    {
        auto sweep = drawJob(habitOf("hana"), 240);
        sweep.emulatedExitCode = 0;
        sweep.timeLimit = 12h;
        sweep.emulatedRunTime = 7h;
        submit(m_hour - 5h, sweep);

        auto tooLong = drawJob(habitOf("bjorn"), 1);
        tooLong.timeLimit = 72h;
        submit(m_hour - 26h, tooLong);

        for (int attempt = 0; attempt < 12; ++attempt) {
            auto request = drawJob(habitOf(attempt % 3 == 0 ? "ines" : "kofi"), 1);
            request.array.clear();
            request.requiredNodes = "g96";
            request.emulatedRunTime = 20s;
            request.emulatedExitCode = 1;
            submit(m_hour - 14h + attempt * 50min, request);
        }
    }

    void addReservations()
    {
        const auto reserve = [&](const char* name, const ReservationSettings& settings) {
            m_inputs.push_back({m_hour - 60h, {"root"}, UpdateReservation{name, true, settings}});
        };
        reserve("course", {.start = m_hour - 2h, .duration = 8h, .nodes = "g[01-04]", .accounts = "robotics"});
        reserve("cooling", {.start = m_hour + 16h,
                            .duration = 4h,
                            .nodes = "c[129-160]",
                            .users = "root",
                            .flags = ReservationFlags{.maintenance = true}});
    }

    TimeSpan m_span;
    /// The hour in which the present lies.
    Time m_hour;
    WorkloadRandom m_random;
    FutureCommands m_inputs;
};

} // namespace

FutureCommands gpuSiteWorkload(TimeSpan span, Time present, std::uint32_t seed)
{
    return GpuSiteWorkload(span, present, seed).generate();
}

} // namespace toroid
