// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "config/slurm_conf.h"
#include "launch/cgroup.h"
#include "launch/cgroup_devices.h"
#include "launch/slots.h"
#include "support/qt_test.h"

#include <QScopeGuard>
#include <fcntl.h>
#include <filesystem>
#include <sys/wait.h>
#include <unistd.h>

namespace toroid::testing::cgroup_devices_test {

namespace {

/// Returns this process's own group for devices. Where both versions are mounted, each can be tested.
CgroupParents ownDeviceGroup(bool isUnified)
{
    const auto memberships = readFile("/proc/self/cgroup").value_or("");
    std::string wanted;
    for (const auto line : splitLines(memberships)) {
        if (line.starts_with("0::") == isUnified)
            wanted += std::string(line) + '\n';
    }
    auto parents = parseCgroups(wanted, readFile("/proc/self/mountinfo").value_or(""));
    std::erase_if(parents.folders, [](const auto& entry) {
        return entry.first != "devices" || access(entry.second.c_str(), W_OK) != 0;
    });
    return parents;
}

/// Returns the errno with which a process in the group fails to open the file, or 0.
int errorOnOpening(const Cgroup& group, const std::string& path, int flags)
{
    const pid_t child = fork();
    if (child == 0) {
        group.join();
        _exit(open(path.c_str(), flags) >= 0 ? 0 : errno);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/// A folder in which harmless devices stand for three GPUs.
class FakeGpus : public Scratch {
public:
    FakeGpus()
    {
        std::filesystem::create_symlink("/dev/zero", path("nvidia0"));
        std::filesystem::create_symlink("/dev/full", path("nvidia1"));
        std::filesystem::create_symlink("/dev/urandom", path("nvidia2"));
    }
};

RunSpec jobOnSecondGpu(CgroupParents parents)
{
    return {.label = "test",
            .token = std::to_string(getpid()),
            .nodes = {{.node = "n1", .gpus = {1}}},
            .execution = {.confinement = {.usesCgroups = true, .devices = true}},
            .cgroups = std::move(parents)};
}

} // namespace

class CgroupDevicesTest : public QObject {
    Q_OBJECT

private slots:
    void aJobOpensOnlyItsOwnGpus_data()
    {
        QTest::addColumn<bool>("isUnified");
        QTest::newRow("version 1") << false;
        QTest::newRow("version 2") << true;
    }
    void aJobOpensOnlyItsOwnGpus()
    {
        QFETCH(const bool, isUnified);
        const auto spec = jobOnSecondGpu(ownDeviceGroup(isUnified));
        if (spec.cgroups.folders.empty() || (isUnified && !canFilterDevices()))
            QSKIP("this user can't confine devices under this version of cgroups");
        const FakeGpus gpus;
        Cgroup group(spec, gpus.folder());
        const auto removal = qScopeGuard([&] { group.remove(); });
        group.create({.gpus = {1}});
        QCOMPARE(group.unenforced(), Words());
        for (const int flags : {O_RDONLY, O_WRONLY}) {
            QCOMPARE(errorOnOpening(group, gpus.path("nvidia0"), flags), EPERM);
            QCOMPARE(errorOnOpening(group, gpus.path("nvidia1"), flags), 0);
            QCOMPARE(errorOnOpening(group, gpus.path("nvidia2"), flags), EPERM);
            QCOMPARE(errorOnOpening(group, "/dev/null", flags), 0);
        }
        QVERIFY(Descriptor::open(gpus.path("nvidia0"), O_RDONLY).has_value());
        Environment environment{{"CUDA_VISIBLE_DEVICES", "1"}, {"SLURM_JOB_GPUS", "1"}};
        renumberVisibleGpus(environment, group.openableGpus());
        QCOMPARE(environment["CUDA_VISIBLE_DEVICES"] + environment["SLURM_JOB_GPUS"], "01");
    }

    void eachLevelNarrowsTheGpus_data() { aJobOpensOnlyItsOwnGpus_data(); }
    void eachLevelNarrowsTheGpus()
    {
        QFETCH(const bool, isUnified);
        const auto spec = jobOnSecondGpu(ownDeviceGroup(isUnified));
        if (spec.cgroups.folders.empty() || (isUnified && !canFilterDevices()))
            QSKIP("this user can't confine devices under this version of cgroups");
        const FakeGpus gpus;
        Cgroup job(spec, gpus.folder());
        const auto removal = qScopeGuard([&] { job.remove(); });
        job.create({.gpus = {1, 2}});
        const auto openedBy = [&](const Cgroup& group) {
            std::string numbers;
            for (const char number : {'0', '1', '2'}) {
                if (errorOnOpening(group, gpus.path(std::string("nvidia") + number), O_RDONLY) == 0)
                    numbers += number;
            }
            return numbers;
        };
        const auto step = must(job.createChild("step-0", {.gpus = {1, 2}}));
        QCOMPARE(openedBy(must(step.createChild("task-0", {.gpus = {1, 2}}))), "12");
        QCOMPARE(openedBy(must(step.createChild("task-1", {.gpus = {2}}))), "2");
        QCOMPARE(openedBy(must(job.createChild("step-1", {}))), "");
        job.remove();
        QVERIFY(!std::filesystem::exists(
            fmt::format("{}/toroid-job-test-{}", spec.cgroups.folders.at("devices"), spec.token)));
    }

    void gresConfNamesTheDevices()
    {
        const auto config =
            must(loadConfig(std::vector<ConfigFile>{
                     {"slurm.conf",
                      "GresTypes=gpu\nTaskPlugin=task/cgroup\nNodeName=n1 Gres=gpu:mi100:2\nNodeName=n2 Gres=gpu:1\n"
                      "PartitionName=p Nodes=ALL\n"},
                     {"cgroup.conf", "ConstrainDevices=yes\n"},
                     {"gres.conf",
                      "NodeName=n2 Name=gpu File=/dev/urandom\nNodeName=n1 Name=gpu Type=mi100 File=/dev/zero\n"
                      "NodeName=n1 Name=gpu Type=mi100 File=/dev/full\n"}}))
                .config;
        const auto& files = config->execution.confinement.gpuFiles;
        QCOMPARE(files, (Words{"/dev/zero", "/dev/full", "/dev/urandom"}));

        auto spec = jobOnSecondGpu(ownDeviceGroup(false));
        if (spec.cgroups.folders.empty())
            QSKIP("this user can't confine devices under version 1 of cgroups");
        spec.execution.confinement.gpuFiles = files;
        const Scratch noDevices;
        Cgroup group(spec, noDevices.folder());
        const auto removal = qScopeGuard([&] { group.remove(); });
        group.create({.gpus = {1}});
        QCOMPARE(group.unenforced(), Words());
        QCOMPARE(errorOnOpening(group, "/dev/zero", O_RDONLY), EPERM);
        QCOMPARE(errorOnOpening(group, "/dev/full", O_RDONLY), 0);
    }

    /// An ordinary folder takes no filter, whoever runs the test.
    void aFilterThatFailsIsReported()
    {
        const FakeGpus gpus;
        const Scratch parent;
        const auto spec = jobOnSecondGpu({true, {{"devices", parent.folder()}}});
        Cgroup group(spec, gpus.folder());
        group.create({.gpus = {1}});
        QCOMPARE(group.unenforced(), Words{"devices"});
        Environment environment{{"CUDA_VISIBLE_DEVICES", "1"}};
        renumberVisibleGpus(environment, group.openableGpus());
        QCOMPARE(environment["CUDA_VISIBLE_DEVICES"], "1");
    }
};

TOROID_TEST(CgroupDevicesTest)

} // namespace toroid::testing::cgroup_devices_test

#include "tst_cgroup_devices.moc"
