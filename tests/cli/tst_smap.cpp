// SPDX-License-Identifier: GPL-3.0-only
#include "support/qt_test.h"
#include "support/shell_lines.h"

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace toroid::testing::smap_test {

namespace {

/// A folder with a torus of 1x2x4x4 midplanes, whose picture has 19 lines.
struct TorusFolder : Scratch {
    TorusFolder() { write("slurm.conf", torusConf("bgq[0000x0133]")); }

    [[nodiscard]] Environment variables() const
    {
        auto result = ownEnvironment();
        overlay(result, {{"PATH", environment("TOROID_BIN") + ':' + environment("PATH")},
                         {"TOROID_DB", path("torus.toroid")},
                         {"TERM", "xterm"}});
        result.erase("LINES");
        result.erase("COLUMNS");
        return result;
    }

    [[nodiscard]] std::string shell(const std::string& line) const { return shellOutput(line, variables(), folder()); }

    void createCluster() const
    {
        write("bluegene.conf", dynamicLayout);
        write("jobs", "sbatch -Q -J first -N 512 --wrap a\nsbatch -Q -a 1-20 -J many -N 512 --wrap a\n");
        if (const auto output = shell("toroidctl --conf . run jobs"); !output.empty())
            throw std::runtime_error(output);
    }
};

/// Runs a shell line in the foreground of a pseudo-terminal of 12 lines.
class PseudoTerminal {
public:
    PseudoTerminal(const TorusFolder& folder, const std::string& line)
        : m_master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC))
    {
        const winsize size{.ws_row = 12, .ws_col = 120};
        unlockpt(m_master.number());
        ioctl(m_master.number(), TIOCSWINSZ, &size);
        m_slave = Descriptor(ioctl(m_master.number(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC));
        const int slave = m_slave.number();
        m_process = must(startProcess({.command = {"/bin/sh", "-c", "ulimit -c 0; exec " + line},
                                       .environment = folder.variables(),
                                       .folder = folder.folder(),
                                       .streams = {slave, slave, slave},
                                       .startsSession = true,
                                       .prepare = [] { ioctl(STDIN_FILENO, TIOCSCTTY, 0); }}));
    }
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;
    ~PseudoTerminal()
    {
        if (m_process != 0) {
            kill(m_process, SIGKILL);
            waitFor(m_process);
        }
    }

    void type(std::string_view keys) const { must(writeAll(m_master.number(), keys)); }
    void sendSignal(int number) const { kill(m_process, number); }
    void hangUp() { m_master = {}; }
    ExitStatus awaitExit() { return waitFor(std::exchange(m_process, 0)); }

    /// Reads until the text has been written, and forgets what came up to there.
    [[nodiscard]] bool shows(std::string_view text)
    {
        constexpr int patience = 100'000;
        for (pollfd entry{m_master.number(), POLLIN, 0}; m_output.find(text) == std::string::npos;) {
            if (poll(&entry, 1, patience) <= 0)
                return false;
            m_output += readSome(m_master.number());
        }
        m_output.erase(0, m_output.find(text) + text.size());
        return true;
    }

    /// ncurses sends only what has changed, so this also has it draw everything anew.
    [[nodiscard]] bool showsAfter(const std::string& keys, std::string_view text)
    {
        type(keys + '\f');
        return shows(text);
    }

    [[nodiscard]] bool echoesLines() const
    {
        termios modes{};
        return tcgetattr(m_slave.number(), &modes) == 0 && (modes.c_lflag & ECHO) != 0 && (modes.c_lflag & ICANON) != 0;
    }

private:
    Descriptor m_master;
    Descriptor m_slave;
    pid_t m_process = 0;
    std::string m_output;
};

constexpr const char* leavesScreen = "\033[?1049l";

} // namespace

class SmapTest : public QObject {
    Q_OBJECT

private slots:
    void theScreenScrollsAndSwitchesDisplays()
    {
        const TorusFolder folder;
        folder.createCluster();
        PseudoTerminal terminal(folder, "toroidctl smap");
        QVERIFY(terminal.shows("picture 1-10/19  table 1-9/21"));
        QVERIFY(!terminal.echoesLines());
        QVERIFY(terminal.showsAfter("\033OB\033OB\033OA", "picture 2-11/19  table 1-9/21"));
        QVERIFY(terminal.showsAfter("\033OD\033OC\033OC", "picture 2-11/19  table 3-11/21"));
        QVERIFY(terminal.showsAfter("\033OF\033OC", "table 13-21/21"));
        QVERIFY(terminal.shows("2_20"));
        QVERIFY(terminal.showsAfter("b", "CONN"));
        QVERIFY(terminal.showsAfter("s", "TIMELIMIT"));
        QVERIFY(terminal.showsAfter("r", "ACCESS_CONTROL"));
        terminal.type("q");
        QVERIFY(terminal.shows(leavesScreen));
        QVERIFY(terminal.awaitExit().isSuccess() && terminal.echoesLines());
    }

    void theScreenShowsWhatOthersChange()
    {
        const TorusFolder folder;
        folder.createCluster();
        PseudoTerminal terminal(folder, "toroidctl smap -i 1 -Dr");
        QVERIFY(terminal.shows("ACCESS_CONTROL"));
        QCOMPARE(
            folder.shell("toroidctl scontrol create reservation=upkeep start=now duration=5 nodes=bgq0133 users=root"),
            "Reservation created: upkeep\n");
        QVERIFY(terminal.shows("upkeep"));
    }

    void aSignalRestoresTheTerminal()
    {
        const TorusFolder folder;
        folder.createCluster();
        for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT}) {
            PseudoTerminal terminal(folder, "toroidctl smap");
            QVERIFY(terminal.shows("q quit"));
            terminal.sendSignal(number);
            QVERIFY(terminal.shows(leavesScreen));
            QCOMPARE(terminal.awaitExit().signal, number);
            QVERIFY(terminal.echoesLines());
        }
    }

    void theScreenEndsWithItsTerminal()
    {
        const TorusFolder folder;
        folder.createCluster();
        PseudoTerminal terminal(folder, "sh -c 'trap \"\" HUP; exec toroidctl smap'");
        QVERIFY(terminal.shows("q quit"));
        terminal.hangUp();
        QVERIFY(terminal.awaitExit().isSuccess());
    }

    void withoutAScreenItPrintsOnce()
    {
        const TorusFolder folder;
        folder.createCluster();
        QCOMPARE(folder.shell("toroidctl smap -i 5"), folder.shell("toroidctl smap"));
        for (const char* line : {"toroidctl smap -c", "env TERM=dumb toroidctl smap", "env TERM=nil toroidctl smap"}) {
            PseudoTerminal terminal(folder, line);
            QVERIFY(terminal.shows("2_20"));
            QVERIFY(terminal.awaitExit().isSuccess() && terminal.echoesLines());
        }
    }

    void aFirstConfigurationIsDesignedWithoutACluster()
    {
        const TorusFolder folder;
        const auto output = folder.shell(R"(printf 'create 16\r\ncopy\r\nsave' | toroidctl --conf . smap -Dc -c)");
        VERIFY_CONTAINS(output, "set MloaderImage and IONodesPerMP\nID CONN    SHAPE   NODES MIDPLANELIST\n"
                                "a  T,T,T,T 1x1x4x4 8K    bgq[0000x0033]\nb  T,T,T,T 1x1x4x4 8K    bgq[0100x0133]\n"
                                "Saved as bluegene.conf\n");
        QCOMPARE(folder.shell("ls"), "bluegene.conf\nslurm.conf\n");
        QCOMPARE(folder.shell("toroidctl --conf . smap -Db -ch | wc -l"), "3\n");

        const auto before = folder.fingerprint();
        QCOMPARE(folder.shell("printf 'delete a\\ncreate 32\\nsave\\n' | toroidctl --conf . smap -Dc"),
                 "smap: error: -:2: create: the block needs 32 midplane(s), and only 16 are free\n[1]");
        QCOMPARE(folder.fingerprint(), before);

        folder.write("other.conf", "MloaderImage=/i IONodesPerMP=4\nMPs=0000 # kept\n");
        QCOMPARE(folder.shell("printf 'load other.conf\\nresolve R111\\ncopy\\nsave -' | toroidctl smap -Dc"),
                 "R11-M1 is bgq0103\nMloaderImage=/i IONodesPerMP=4\nMPs=0000 # kept\nMPs=0001 Type=T,T,T,T\n");
        folder.write("a bad.conf", "MloaderImage=/i IONodesPerMP=4\nMPs=0000 Type=ring\n");
        VERIFY_CONTAINS(folder.shell("echo load a bad.conf | toroidctl smap -Dc"), "load: a bad.conf:2: Type: ");
    }

    void atThePromptAnErrorOrAHastyQuitLosesNothing()
    {
        const TorusFolder folder;
        PseudoTerminal terminal(folder, "toroidctl --conf . smap -Dc");
        terminal.type("create 1\ncreate 99\nquit\nsave\nquit\n");
        QVERIFY(terminal.shows("no block of 99 midplanes"));
        QVERIFY(terminal.shows("isn't saved"));
        QVERIFY(terminal.shows("Saved as bluegene.conf"));
        QVERIFY(terminal.awaitExit().isSuccess());
        VERIFY_CONTAINS(bytesOf(folder.path("bluegene.conf")), "MPs=0000 ");
    }
};

TOROID_TEST(SmapTest)

} // namespace toroid::testing::smap_test

#include "tst_smap.moc"
