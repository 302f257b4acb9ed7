// SPDX-License-Identifier: GPL-3.0-only
#include "support/local_cluster.h"
#include "support/qt_test.h"

#include <zlib.h>

namespace toroid::testing::size_limits_test {

namespace {

/// AddressSanitizer needs terabytes of address space, so its builds run without the cap.
#ifdef __SANITIZE_ADDRESS__
constexpr const char* memoryCap = "";
#else
constexpr const char* memoryCap = "ulimit -v 1000000; ";
#endif

/// Concatenated gzip files are a valid gzip file, so this builds a huge one by repeating a small one.
void writeGzip(const std::string& path, const std::string& head, char filler, int megabytes)
{
    const auto packed = [&](const std::string& text) {
        auto* file = gzopen(path.c_str(), "wb");
        gzwrite(file, text.data(), text.size());
        gzclose(file);
        return bytesOf(path);
    };
    auto bytes = packed(head);
    const auto megabyte = packed(std::string(1U << 20U, filler));
    for (int count = 0; count < megabytes; ++count)
        bytes += megabyte;
    writeBytes(path, bytes);
}

} // namespace

/// Input over a size limit is refused clearly, and input under it works. Both run with a cap on memory.
class SizeLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void paddedFiles_data()
    {
        QTest::addColumn<std::string>("command");
        QTest::addColumn<std::string>("head");
        QTest::addColumn<char>("filler");
        QTest::addColumn<int>("megabytes");
        QTest::addColumn<std::string>("expected");
        const std::string trace = "; MaxProcs: 4\n1 0 5 100 3 -1 -1 3 100\n";
        const std::string dump =
            "JobID|Submit|Start|End\n1|2020-01-01T00:00:00|2020-01-01T00:00:00|2020-01-01T01:00:00\n";
        const auto add = [](const char* name, const std::string& command, const std::string& head, char filler,
                            int megabytes, const std::string& expected) {
            QTest::newRow(name) << command << head << filler << megabytes << expected;
        };
        add("a trace with blank lines", "simulate --json", trace, '\n', 2, R"("jobs":1,)");
        add("a dump with blank lines", "import", dump, '\n', 2, "Jobs added        1");
        add("too many lines in a trace", "simulate", trace, '\n', 1900, "more lines than the limit");
        add("too many lines in a dump", "import", dump, '\r', 1900, "more lines than the limit");
        add("too many bytes", "import", dump, ' ', 2100, "larger than the limit of 2048 MiB");
        add("too long a row", "import", dump, '|', 5, "longer than the limit of 4 MiB");
        add("commands with blank lines", "--conf . run", "sinfo -h -o %D\n", '\n', 1, "2\n");
        add("too long a command", "--conf . run", "", 'x', 17, "longer than the limit of 16 MiB");
    }

    void paddedFiles()
    {
        QFETCH(const std::string, command);
        QFETCH(const std::string, head);
        QFETCH(const char, filler);
        QFETCH(const int, megabytes);
        QFETCH(const std::string, expected);
        const LocalCluster cluster;
        writeGzip(cluster.scratch().path("padded.gz"), head, filler, megabytes);
        VERIFY_CONTAINS(cluster.shell(fmt::format("{}TOROID_DB= toroidctl {} padded.gz", memoryCap, command)),
                        expected);
    }

    void standardInput_data()
    {
        const std::string script =
            "{ echo '#!/bin/sh'; head -c %s /dev/zero | tr '\\0' '#'; } 2>&- | toroidctl --conf . sbatch";
        const auto ofSize = [&](const char* size) { return std::string(script).replace(script.find("%s"), 2, size); };
        addRows({{ofSize("15M"), "Submitted batch job 1"},
                 {ofSize("17M"), "larger than the limit of 16 MiB"},
                 {"toroidctl --conf . sbatch </dev/zero", "larger than the limit of 16 MiB"},
                 {"toroidctl --conf . run - </dev/zero", "longer than the limit of 16 MiB"}});
    }

    void standardInput()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const LocalCluster cluster;
        VERIFY_CONTAINS(cluster.shell(memoryCap + input), expected);
    }

    void sinfoListsManyNodesOneByOne()
    {
        const LocalCluster cluster("NodeName=n[1-100000]\nPartitionName=main Nodes=ALL Default=YES\n");
        QCOMPARE(
            cluster.shell(std::string(memoryCap) + "TOROID_DB= toroidctl --conf . sinfo -N -h -o %N | sed -n '$=;$p'"),
            "100000\nn100000\n");
    }

    void namesAndCommentsHaveSlurmsLimit()
    {
        const auto cluster = must(EmulatedBackend::create({configOf(twoVirtualNodes), newYear}));
        const std::string longest(1024, 'x');
        outputOf(*cluster, fmt::format("sbatch -J {0} --comment {0} --wrap a", longest));
        for (const auto* line :
             {"sbatch -J {}x --wrap a", "sbatch --comment {}x --wrap a", "scontrol update JobId=1 Comment={}x"})
            VERIFY_CONTAINS(runLine(*cluster, fmt::format(fmt::runtime(line), longest)).messages, "parameter too long");
    }
};

TOROID_TEST(SizeLimitsTest)

} // namespace toroid::testing::size_limits_test

#include "tst_size_limits.moc"
