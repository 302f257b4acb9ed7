// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "commands/launchers/poe.h"
#include "commands/launchers/shared_libraries.h"
#include "support/qt_test.h"

#include <elf.h>

namespace toroid::testing::launchers_test {

namespace {

constexpr const char* peConf =
    "LaunchType=launch/poe\nNodeName=n[1-4] CPUs=4\nPartitionName=main Nodes=ALL Default=YES";

/// Returns the output and the messages of `srun --launch-cmd`, followed by the queue, which should be empty.
std::string launchLine(const std::string& conf, const std::string& arguments)
{
    const auto cluster = must(EmulatedBackend::create({configOf(conf), newYear}));
    const auto commandResult = runLine(*cluster, "srun --launch-cmd " + arguments);
    return commandResult.output + commandResult.messages + outputOf(*cluster, "squeue -h");
}

/// Builds a minimal ELF file that depends on these libraries.
std::string programNeeding(const Words& libraries, bool isBigEndian)
{
    constexpr std::uint64_t dynamicAt = 176;
    constexpr std::uint64_t stringsAt = 400;
    constexpr std::uint64_t base = 0x10000;
    std::string bytes = std::string(ELFMAG) + char{ELFCLASS64} + (isBigEndian ? char{ELFDATA2MSB} : char{ELFDATA2LSB});
    bytes.resize(stringsAt);
    const auto put = [&](std::size_t at, std::size_t size, std::uint64_t value) {
        for (std::size_t i = 0; i < size; ++i)
            bytes[at + (isBigEndian ? size - 1 - i : i)] = static_cast<char>(value >> (8 * i));
    };
    put(offsetof(Elf64_Ehdr, e_phoff), 8, 64);
    put(offsetof(Elf64_Ehdr, e_phentsize), 2, 56);
    put(offsetof(Elf64_Ehdr, e_phnum), 2, 2);
    put(64, 4, PT_LOAD);
    put(64 + offsetof(Elf64_Phdr, p_vaddr), 8, base);
    put(64 + offsetof(Elf64_Phdr, p_filesz), 8, 1000);
    put(120, 4, PT_DYNAMIC);
    put(120 + offsetof(Elf64_Phdr, p_offset), 8, dynamicAt);
    put(dynamicAt, 8, DT_STRTAB);
    put(dynamicAt + 8, 8, base + stringsAt);
    for (std::size_t i = 0; i < libraries.size(); ++i) {
        put(dynamicAt + 16 * (i + 1), 8, DT_NEEDED);
        put(dynamicAt + 16 * (i + 1) + 8, 8, bytes.size() - stringsAt);
        bytes += libraries[i] + '\0';
    }
    return bytes;
}

} // namespace

class LaunchersTest : public QObject {
    Q_OBJECT

private slots:
    void translatesForRunjob_data()
    {
        addRows({
            {"-N 512 a.out x 'y z'", "runjob -p 1 --np 512 --env-all : a.out x 'y z'"},
            {"-N 4 -n 12 a", "runjob -p 4 --np 12 --env-all : a"},
            {"-N 2 --ntasks-per-node=5 a", "runjob -p 8 --np 10 --env-all : a"},
            {"-n 32 a", "runjob -p 16 --np 32 --env-all : a"},
            {"-N 3 a", "runjob -p 1 --np 4 --env-all : a"},
            {"-N 600 a", "runjob -p 1 --np 1024 --env-all : a"},
            {"-N 1 -D /d -l -Q -i 3 --launcher-opts='--mapping TEDCBA' a",
             "runjob -p 1 --np 1 --cwd /d --label short --verbose OFF --stdinrank 3 --mapping TEDCBA --env-all : a"},
            {"-N 1 -vv --export=A,B=c a",
             "runjob -p 1 --np 1 --verbose 2 --exp-env SLURM_JOB_ID SLURM_STEP_ID A --envs B=c : a"},
            {"-N 1 --export=ALL,B=c a", "runjob -p 1 --np 1 --env-all --envs B=c : a"},
            {"-N 1 -n 65 a", "srun: error: runjob can't start 65 tasks on a c-node; the most is 64"},
            {"--launcher-opts=--block=R00 a",
             "srun: error: --launcher-opts can't have --block=R00, as the step's nodes are chosen for it"},
            {"--multi-prog a", "srun: error: --multi-prog is not supported with launch/runjob"},
        });
    }

    void translatesForRunjob()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(launchLine(torusConf("bgq[0000x0001]"), input), expected + '\n');
    }

    /// The line for a new job has the counts that the step gets once that job runs.
    void aJobChangesNoCount_data()
    {
        addRows({{"-N 3", ""}, {"-n 40", ""}, {"-N 600", ""}, {"-n 9 -c 4", ""}, {"", ""}});
    }
    void aJobChangesNoCount()
    {
        QFETCH(const std::string, input);
        const auto cluster = must(EmulatedBackend::create({configOf(torusConf("bgq[0000x0001]")), newYear}));
        const auto counts = [&](const std::string& job) {
            const auto line = outputOf(*cluster, fmt::format("srun --launch-cmd {} {} a", job, input));
            return line.substr(0, std::min(line.find(" --block"), line.find(" --env-all")));
        };
        const auto withoutJob = counts("");
        outputOf(*cluster, "salloc " + input);
        QCOMPARE(counts("--jobid=1"), withoutJob);
    }

    void poeIsToldTheSizeOfItsJob()
    {
        const auto cluster = must(EmulatedBackend::create({configOf(peConf), newYear}));
        outputOf(*cluster, "salloc -N 3");
        VERIFY_CONTAINS(outputOf(*cluster, "srun --launch-cmd --jobid=1 a"), "-nodes 3 -procs 3");
    }

    void translatesForPoe_data()
    {
        addRows({
            {"-N 2 -n 4 a x", "MP_NODES=2 MP_PROCS=4 MP_RMPOOL=SLURM poe a x -nodes 2 -procs 4 -rmpool SLURM\n"},
            {"-N 2 --ntasks-per-node=3 -l -u -I --exclusive a",
             "-procs 6 -tasks_per_node 3 -labelio yes -stdoutmode unordered -retry 0 -cpu_use unique"},
            {"--network=US,lapi,mpi,sn_single,instances=2,devtype=hfi,bulk_xfer,cau=3,immed=4,shared a",
             "-euilib us -msg_api lapi,mpi -euidevice sn_single -instances 2 -devtype hfi -use_bulk_xfer yes "
             "-collective_groups 3 -imm_send_buffers 4 -adapter_use shared"},
            {"-c 2 --cpu-bind=cores --msg-timeout=9 a", "MP_TASK_AFFINITY=core:2 MP_TIMEOUT=9"},
            {"-c 2 --cpu-bind=none a", "MP_RMPOOL=SLURM poe a"},
            {"--launcher-opts='-infolevel 2' a", "-rmpool SLURM -infolevel 2\n"},
            {"-n 2 -m arbitrary -w n2,n1 a",
             "MP_RESD=yes poe a -procs 2\nsrun: in MP_HOSTFILE: n2\nsrun: in MP_HOSTFILE: n1\n"},
            {"-n 3 -m arbitrary -w n2,n1 a", "needs a host for each of the 3 tasks"},
            {"--network=fast a", "Invalid network specification"},
            {"--test-only a", "--test-only is not supported with launch/poe"},
            {"-Z a", "--no-allocate is not supported with launch/poe"},
        });
    }

    void translatesForPoe()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        VERIFY_CONTAINS(launchLine(peConf, input), expected);
    }

    void theNativeLauncherHasNoCommand()
    {
        VERIFY_CONTAINS(launchLine("NodeName=n\nPartitionName=p Nodes=n", "a"), "needs LaunchType=launch/poe");
    }

    void infersProtocolsFromLibraries()
    {
        const Scratch scratch;
        for (const bool isBigEndian : {false, true}) {
            scratch.write("a", programNeeding({"libc.so.6", "libpami.so", "libmpi_ibm.so"}, isBigEndian));
            VERIFY_CONTAINS(launchLine(peConf, scratch.path("a")), "-msg_api mpi,pami ");
            VERIFY_CONTAINS(launchLine(peConf, "--network=upc " + scratch.path("a")), "-msg_api upc ");
        }
        VERIFY_CONTAINS(joined(readSharedLibraries("/proc/self/exe"), " "), "libQt6Test");
    }

    void inferredProtocolsTakeWindows()
    {
        const Scratch scratch;
        scratch.write("a", programNeeding({"libpami.so", "libmpi.so"}, false));
        const auto cluster = must(EmulatedBackend::create({configOf(peConf), newYear}));
        outputOf(*cluster, "salloc --network=us");
        outputOf(*cluster, "srun --jobid 1 " + scratch.path("a"));
        QCOMPARE(cluster->state().job(1).steps.at(0).network, "us,mpi,pami");
    }

    void damagedProgramsAreOnlyRead()
    {
        const Scratch scratch;
        const auto whole = programNeeding({"libmpi.so"}, false);
        for (std::size_t at = 0; at < whole.size(); ++at) {
            auto damaged = whole;
            damaged[at] = '\xff';
            scratch.write("a", at % 3 == 0 ? whole.substr(0, at) : damaged);
            QVERIFY(readSharedLibraries(scratch.path("a")).size() <= 1);
        }
        QVERIFY(readSharedLibraries(scratch.folder()).empty());
    }

    void poesVariablesBecomeOptions()
    {
        const Scratch scratch;
        scratch.write("hosts", "! first\nn2 shared\nn1\nn3\n");
        QCOMPARE(quotedLine(must(srunOptionsForPoe({{"MP_PROCS", "2"},
                                                    {"MP_EUILIB", "US"},
                                                    {"MP_INSTANCES", "2"},
                                                    {"MP_RMPOOL", "Debug"},
                                                    {"MP_HOSTFILE", scratch.path("hosts")}}))),
                 "--ntasks=2 --network=us,instances=2 --partition=Debug --distribution=arbitrary --nodelist=n2,n1");
        VERIFY_CONTAINS(errorOf(srunOptionsForPoe({{"MP_NODES", "many"}})), "MP_NODES: ");
    }
};

TOROID_TEST(LaunchersTest)

} // namespace toroid::testing::launchers_test

#include "tst_launchers.moc"
