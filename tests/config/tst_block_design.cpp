// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/smap_design.h"
#include "support/qt_test.h"

#include <filesystem>

namespace toroid::testing::block_design_test {

namespace {

std::string generalLines()
{
    return "MloaderImage=/image\nIONodesPerMP=16\n";
}

std::shared_ptr<const ClusterConfig> machineWith(const std::string& blueGeneConf)
{
    return configOf(torusConf("bgq[0000x0013]"), Policy::Slurm, blueGeneConf);
}

std::string withLineEnding(const std::string& text, const char* ending)
{
    return QByteArray::fromStdString(text).replace("\n", ending).toStdString();
}

/// Runs the commands of `smap -Dc`, separated by semicolons. Returns the first error, or else the saved block lines.
std::string designed(const std::string& commands, const std::string& settings = "")
{
    SmapDesign design(machineWith(generalLines() + settings), {.display = SmapDisplay::Configure});
    for (const auto command : split(commands, ';')) {
        if (const auto reply = design.run(command); !reply)
            return reply.error().message();
    }
    return must(design.run("save -")).output.substr(generalLines().size());
}

/// Returns random blanks, sometimes with a continuation line and a numbered comment.
std::string randomGap(Random& random, int& comments)
{
    return random.oneIn(3) ? fmt::format(" \\ # note {};\n\t", comments++) : std::string(random.between(1, 3), ' ');
}

SmallBlocks randomSplit(Random& random)
{
    SmallBlocks blocks;
    while (blocks.remainingComputeNodes() > 0) {
        const int index = random.below(SmallBlocks::sizes.size());
        blocks.counts[index] += SmallBlocks::sizes[index] <= blocks.remainingComputeNodes() ? 1 : 0;
    }
    return blocks;
}

} // namespace

class BlockDesignTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatChangesIsRewritten_data()
    {
        QTest::addColumn<QByteArray>("ending");
        QTest::newRow("LF") << QByteArray("\n");
        QTest::newRow("CRLF") << QByteArray("\r\n");
        QTest::newRow("CR") << QByteArray("\r");
    }

    void onlyWhatChangesIsRewritten()
    {
        QFETCH(const QByteArray, ending);
        const auto before = withLineEnding("\xEF\xBB\xBF"
                                           "bps=[0000x0000]   type=torus   # first\n"
                                           "# the pair\n"
                                           "BPs = bgq[0002x0003] \\ # gr\xFCn\n"
                                           "    Type = \"TORUS\"\t# wired\n"
                                           "BPs=0012 # goes\n"
                                           "         # with its comment\n"
                                           "# stays\n"
                                           "BPs=0001 Type=small NodeCards=16 # debug\n"
                                           "                                 # queue\n"
                                           "MloaderImage=/image layoutmode = static IONodesPerMP=16 # last",
                                           ending);
        BlockDesign design(machineWith(before));
        QCOMPARE(must(design.text()), before);

        design.layout = LayoutMode::Overlap;
        design.lines[1].connections[3] = Connection::Mesh;
        design.lines[3].smallBlocks.counts = {4, 0, 3, 0};
        design.lines.erase(design.lines.begin() + 2);
        design.lines.push_back({Bitset{7}});
        QCOMPARE(must(design.text()), withLineEnding("\xEF\xBB\xBF"
                                                     "bps=[0000x0000]   type=torus   # first\n"
                                                     "# the pair\n"
                                                     "BPs = bgq[0002x0003] \\ # gr\xFCn\n"
                                                     "    Type = T,T,T,M\t# wired\n"
                                                     "# stays\n"
                                                     "BPs=0001 Type=small NodeCards=4 128CNBlocks=3 # debug\n"
                                                     "                                 # queue\n"
                                                     "BPs=0013 Type=T,T,T,T\n"
                                                     "MloaderImage=/image layoutmode = OVERLAP IONodesPerMP=16 # last",
                                                     ending));
    }

    void aNewLineDoesNotJoinTheLastOne()
    {
        for (const char* end : {"", " \\", " \\\n", " # no line break"}) {
            BlockDesign design(machineWith(generalLines() + "MPs=0000" + end));
            design.lines.push_back({Bitset{1}});
            QCOMPARE(BlockDesign(must(design.load())).lines.size(), 2U);
        }
    }

    void randomEditsLoadAsDesignedAndKeepEveryComment()
    {
        for (int seed = 0; seed < 100; ++seed) {
            Random random(seed);
            int comments = 0;
            auto text = generalLines();
            for (const char* midplane : {"0000", "0001", "0002", "0003"}) {
                text += fmt::format("MPs={}", midplane);
                for (const auto& setting :
                     random.oneIn(2) ? Words{"Quarters=2", "Type=SMALL", "32cnblocks = 8"} : Words())
                    text += randomGap(random, comments) + setting;
                text += fmt::format(" # note {};\n", comments++);
            }
            BlockDesign design(machineWith(withLineEnding(text, random.oneIn(2) ? "\n" : "\r\n")));
            for (auto& line : design.lines)
                line.smallBlocks = random.oneIn(3) ? SmallBlocks() : randomSplit(random);

            const auto saved = must(design.text());
            QVERIFY2(BlockDesign(machineWith(saved)).lines == design.lines, saved.c_str());
            for (int comment = 0; comment < comments; ++comment)
                VERIFY_CONTAINS(saved, fmt::format("# note {};", comment));
        }
    }

    void aDynamicMachinesIgnoredLinesComeIntoForce()
    {
        BlockDesign design(machineWith(generalLines() + "LayoutMode=DYNAMIC\nMPs=0000\nMPs=9999\n"));
        QCOMPARE(design.originalTextOf(design.lines.back()), "MPs=9999");
        QVERIFY(!design.load());
        design.lines.pop_back();
        QCOMPARE(must(design.text()), generalLines() + "LayoutMode=STATIC\nMPs=0000\n");
    }

    void includedBlocksAreEditedInTheirOwnFile()
    {
        const Scratch scratch;
        scratch.write("slurm.conf", torusConf("bgq[0000x0003]"));
        scratch.write("bluegene.conf", generalLines() + "Include blocks\n");
        scratch.write("blocks", "MPs=0000\nMPs=0001\n");
        BlockDesign design(must(loadConfig(scratch.folder())).config);
        design.lines.push_back({Bitset{2}});
        QCOMPARE(must(design.text()), generalLines() + "Include blocks\nMPs=0002 Type=T,T,T,T\n");
        design.lines.erase(design.lines.begin());
        QCOMPARE(BlockDesign(must(design.load())).lines.size(), 2U);
        VERIFY_CONTAINS(errorOf(design.text()), "also changes " + scratch.path("blocks"));
    }

    void savingKeepsLinksAndPermissions()
    {
        namespace fs = std::filesystem;
        const Scratch scratch;
        scratch.write("real", "old");
        fs::permissions(scratch.path("real"), fs::perms::owner_all);
        fs::create_symlink("real", scratch.path("link"));
        const BlockDesign design(machineWith(generalLines()));
        must(design.save(scratch.path("link")));
        QCOMPARE(bytesOf(scratch.path("real")), generalLines());
        QVERIFY(fs::status(scratch.path("real")).permissions() == fs::perms::owner_all);
        VERIFY_CONTAINS(errorOf(design.save(scratch.folder())), "is not an ordinary file");
    }

    void smapCommandsDesignBlocks_data()
    {
        addRows({
            {"create 4", "MPs=[0000x0003] Type=T,T,T,T\n"},
            {"CREATE 1x1x1x2 mesh; copy 2", "MPs=[0000x0001] Type=T,T,T,M\nMPs=[0002x0003] Type=T,T,T,M\n"
                                            "MPs=[0010x0011] Type=T,T,T,M\n"},
            {"create 1x1x1x2; copy a", "MPs=[0000x0001] Type=T,T,T,T\nMPs=[0010x0011] Type=T,T,T,T\n"},
            {"create 1x1x1x2 Start = 0x0x1x3 Connection=Mesh", "MPs=[0010,0013] Type=T,T,T,M\n"},
            {"create 1x1x4x1 rotate", "MPs=[0000x0003] Type=T,T,T,T\n"},
            {"down 0001 0003-0013; create 1x1x1x4 Elongate", "MPs=[0000x0010,0002x0012] Type=T,T,T,T\n"},
            {"create small 32CNBlocks=4 128CNBlocks=3", "MPs=0000 Type=SMALL 32CNBlocks=4 128CNBlocks=3\n"},
            {"create 64CNBlocks=1 start=0012", "MPs=0012 Type=SMALL 64CNBlocks=2 128CNBlocks=1 256CNBlocks=1\n"},
            {"alldown; up bgq0011; create 1", "MPs=0011 Type=T,T,T,T\n"},
            {"create 1; copy 2; delete a; delete b", "MPs=0002 Type=T,T,T,T\n"},
            {"create 8; clear; alldown; allup; create 1 # one", "MPs=0000 Type=T,T,T,T\n"},
            {"create 1; layout overlap; create 4 start=0",
             "LayoutMode=OVERLAP\nMPs=0000 Type=T,T,T,T\nMPs=[0000x0003] Type=T,T,T,T\n"},
            {"create 1; create 4 start=0", "create: block bgq[0000x0003] would share midplane bgq0000 with block "
                                           "bgq0000; only 'layout overlap' allows that"},
            {"create 4; copy 2",
             "copy: there is room for only 1 of 2 copies: the block needs 4 midplane(s), and only 0 are free"},
            {"create 1x1x4x1", "create: no block of 1x1x4x1 midplanes fits this 1x1x2x4 machine"},
            {"create 1 Start=0x0x2",
             "create: Start: '0x0x2' is no position in this 1x1x2x4 machine; positions count from 0"},
            {"create 256CNBlocks=2 32CNBlocks=1",
             "create: the small blocks add up to 544 c-nodes, and a midplane has 512"},
            {"delete a", "delete: no block has the id 'a'; 'show' lists them"},
            {"make 1", "make: there is no such command; 'help' lists them"},
        });
    }

    void smapCommandsDesignBlocks()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        QCOMPARE(designed(input), expected);
    }

    void smapBuildsOnThePortionThatIsUp()
    {
        const auto config = configOf(torusConf("bgq[0000x0013]") + "\nDownNodes=bgq[0000x0003] State=DOWN\n",
                                     Policy::Slurm, generalLines());
        SmapDesign design(config, {.display = SmapDisplay::Configure});
        must(design.run("create 4"));
        QCOMPARE(must(design.run("save -")).output, generalLines() + "MPs=[0010x0013] Type=T,T,T,T\n");
    }

    void smapRespectsTheMachinesSettings()
    {
        QCOMPARE(designed("create 1x1x1x2", "DenyPassthrough=Z\n"),
                 "DenyPassthrough=Z\nMPs=[0000x0001] Type=T,T,T,M\n");
        VERIFY_CONTAINS(designed("create 1x1x1x2 torus", "DenyPassthrough=Z\n"), "DenyPassthrough forbids");
        VERIFY_CONTAINS(designed("create 32CNBlocks=16", "IONodesPerMP=4\n"), "the smallest block has 128 c-nodes");
    }
};

TOROID_TEST(BlockDesignTest)

} // namespace toroid::testing::block_design_test

#include "tst_block_design.moc"
