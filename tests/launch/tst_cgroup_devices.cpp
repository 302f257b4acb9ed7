// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "launch/cgroup.h"
#include "launch/cgroup_devices.h"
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
int errorOnOpening(const JobCgroup& group, const std::string& path, int flags)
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
        JobCgroup group(spec);
        const auto removal = qScopeGuard([&] { group.remove(); });
        QCOMPARE(group.create({}, gpus.folder()), Words());
        for (const int flags : {O_RDONLY, O_WRONLY}) {
            QCOMPARE(errorOnOpening(group, gpus.path("nvidia0"), flags), EPERM);
            QCOMPARE(errorOnOpening(group, gpus.path("nvidia1"), flags), 0);
            QCOMPARE(errorOnOpening(group, gpus.path("nvidia2"), flags), EPERM);
            QCOMPARE(errorOnOpening(group, "/dev/null", flags), 0);
        }
        QVERIFY(Descriptor::open(gpus.path("nvidia0"), O_RDONLY).has_value());
    }

    /// An ordinary folder takes no filter, whoever runs the test.
    void aFilterThatFailsIsReported()
    {
        const FakeGpus gpus;
        const Scratch parent;
        const auto spec = jobOnSecondGpu({true, {{"devices", parent.folder()}}});
        QCOMPARE(JobCgroup(spec).create({}, gpus.folder()), Words{"devices"});
    }
};

TOROID_TEST(CgroupDevicesTest)

} // namespace toroid::testing::cgroup_devices_test

#include "tst_cgroup_devices.moc"
