// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "support/fixtures.h"
#include "support/journal_audit.h"
#include "support/qt_test.h"

namespace toroid::testing::reserved_shares_test {
namespace {

constexpr std::string_view site = R"(SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=bf_interval=10
GresTypes=scratch
Licenses=ansys:4,octave:2
NodeName=n[1-3] CPUs=8 Gres=scratch:4
PartitionName=main Nodes=ALL Default=YES
SuspendProgram=off
ResumeProgram=on
)";

/// The CPUs and scratch of each node, and the licences, keyed by names such as `n1 cpu`.
using Amounts = std::map<std::string, std::int64_t>;

void addAmounts(Amounts& amounts, const std::vector<NodeShare>& shares, const Counts& licences)
{
    for (const auto& share : shares) {
        amounts[fmt::format("n{} cpu", share.node + 1)] += share.cpus;
        amounts[fmt::format("n{} scratch", share.node + 1)] += share.gres["scratch"];
    }
    for (const auto& [name, amount] : licences.items)
        amounts[name] += amount;
}

int capacityOf(const std::string& name)
{
    return name.ends_with("cpu") ? 8 : name == "octave" ? 2 : 4;
}

/// Returns what is wrong with the state: each active reservation must be able to give its jobs all that it holds, and
/// they must stay within its cores.
std::string faultIn(const ClusterState& state)
{
    std::map<std::string, Amounts> usedByReservation;
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        const auto& held = job.allocation.resources;
        addAmounts(usedByReservation[job.request->reservation], held.shares, held.licences);
        if (held.nodes.intersects(state.activity.poweredDown)
            || (!job.isConfiguring() && held.nodes.intersects(state.activity.booting())))
            return fmt::format("job {} runs on a node that is off", id);
        if (!job.request->licenceChoices.empty() && held.licences.items.size() != 1)
            return fmt::format("job {} hasn't exactly one of its licences", id);
    }
    auto needed = usedByReservation[""];
    for (const auto& reservation : state.reservations) {
        Amounts reserved;
        if (reservation.span.from <= state.now)
            addAmounts(reserved, reservation.shares, reservation.licences);
        for (const auto& [name, amount] : usedByReservation[reservation.name]) {
            if (name.ends_with("cpu") && amount > reserved[name])
                return fmt::format("the jobs of {} have {} of {}", reservation.name, amount, name);
            reserved[name] = std::max(reserved[name], amount);
        }
        for (const auto& [name, amount] : reserved)
            needed[name] += amount;
    }
    for (const auto& [name, amount] : needed) {
        if (amount > capacityOf(name))
            return fmt::format("{} of {} are in use or reserved", amount, name);
    }
    return {};
}

std::string randomSubmission(Random& random)
{
    const auto anyOf = [&](const Words& choices) { return choices[random.below(static_cast<int>(choices.size()))]; };
    const int minutes = random.between(1, 15);
    auto line = fmt::format("sbatch -t {} -n {}", minutes, random.between(1, 4));
    line += anyOf({" --uid=ann", " --uid=bob", " --uid=bob", " --uid=ann --reservation=first",
                   " --uid=ann --reservation=later,first"});
    line += anyOf({"", "", " --gres=scratch:1", " --gres=scratch:3"});
    line += anyOf({"", "", " -L ansys", " -L 'ansys:2|octave'"});
    return line + fmt::format(" --wrap 'sleep {}'", 30 * random.between(1, 2 * minutes));
}

} // namespace

class ReservedSharesTest : public QObject {
    Q_OBJECT

private slots:
    void reservedCoresGresAndLicencesStayFree_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 8; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void reservedCoresGresAndLicencesStayFree()
    {
        QFETCH(const int, seed);
        Random random(seed);
        const std::vector<ConfigFile> files{
            {"/c/slurm.conf", std::string(site) + (seed < 4 ? "" : "SuspendTime=20\n")}};
        auto config = std::make_shared<ClusterConfig>(*must(loadConfig(files)).config);
        config->scheduler.policy = policies[seed % policies.size()].value;
        const auto cluster = must(EmulatedBackend::create({config, newYear}));
        runLine(*cluster, "scontrol create ReservationName=first StartTime=now Duration=50 Users=ann Nodes=n[1-2] "
                          "TRESPerNode=cpu=3,gres/scratch=1 Licenses=ansys");
        runLine(*cluster, "scontrol create ReservationName=later StartTime=now+900 Duration=20 Users=ann CoreCnt=7 "
                          "Licenses=ansys:2 Flags=MAGNETIC");
        QCOMPARE(cluster->state().reservations.size(), 2U);

        std::set<std::string> reservationsUsed;
        for (int step = 0; step < 200; ++step) {
            runLine(*cluster, random.oneIn(3) ? randomSubmission(random) : "advance 25");
            const auto& state = cluster->state();
            QCOMPARE(faultIn(state), "");
            for (const JobId id : state.index.running)
                reservationsUsed.insert(state.job(id).request->reservation);
        }
        // In strict order, one job that doesn't fit its reservation holds up all others until that ends.
        if (config->scheduler.policy != Policy::Fcfs)
            QCOMPARE(joined(Words(reservationsUsed.begin(), reservationsUsed.end()), ","), ",first,later");
    }
};

TOROID_TEST(ReservedSharesTest)

} // namespace toroid::testing::reserved_shares_test

#include "tst_reserved_shares.moc"
