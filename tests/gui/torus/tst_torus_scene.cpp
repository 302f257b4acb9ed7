// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "gui/support/small_torus.h"
#include "gui/torus/projection_2d.h"
#include "gui/torus/projection_3d.h"
#include "gui/torus/torus_labels.h"
#include "support/test_registry.h"

#include <QRegularExpression>
#include <QTest>

#include <random>

namespace toroid::testing::torus_scene_test {

namespace {

std::vector<ConfigFile> sequoiaFiles()
{
    return {
        {"slurm.conf", "ClusterName=big\nSelectType=select/bluegene\nNodeName=bgq[0000x3233]\n"
                       "PartitionName=main Nodes=ALL Default=YES MaxTime=24:00:00\n"},
        {"bluegene.conf", "MloaderImage=/image\nLayoutMode=DYNAMIC\nIONodesPerMP=4\nAllowSubBlockAllocations=YES\n"},
    };
}

std::vector<ConfigFile> nodeTorusFiles()
{
    return {
        {"slurm.conf", "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core\nNodeName=n[01-32] CPUs=8\n"
                       "PartitionName=main Nodes=ALL Default=YES\n"},
        {"topology.yaml",
         "- {topology: t, cluster_default: true, torus3d: {toruses: [{name: pod, "
         "dims: {x: 8, y: 2, z: 2}, nodes: 'n[01-32]', placements: [{dims: {x: 1, y: 1, z: 1}}]}]}}\n"},
    };
}

/// A torus with its model and both projections, in a view as large as in a window of 1280x720.
struct Picture {
    explicit Picture(const std::vector<ConfigFile>& files = sequoiaFiles())
    {
        const auto config = required(loadConfig(files)).config;
        timeline = std::make_unique<Timeline>(required(EmulatedBackend::create({config, smallTorusStart}, {})), "");
        show();
        for (auto* projection : projections())
            projection->setViewSize({864, 390});
    }

    void show()
    {
        const auto snapshot = timeline->snapshot();
        const auto& topologies = snapshot->state.config->topologies;
        torus.setSnapshot(snapshot, topologies.empty() ? std::nullopt : std::optional(topologies[0].domains.at(0)));
    }

    /// Returns a line such as `n02 1 2` for each entry in the list of shared cells.
    [[nodiscard]] QStringList sharedCells() const
    {
        QStringList lines;
        for (const auto& cell : torus.sharedCells()) {
            lines.append(cell.toMap()["name"].toString());
            for (const auto& job : cell.toMap()["jobs"].toList())
                lines.back() += u' ' + job.toMap()["text"].toString();
        }
        return lines;
    }

    void run(const QString& line)
    {
        if (const auto result = timeline->run(required(splitWords(line.toStdString())), administrator());
            !result.succeeded)
            qFatal("%s", result.messages.c_str());
        show();
    }

    [[nodiscard]] std::vector<TorusProjection*> projections() { return {&flat, &space}; }
    [[nodiscard]] std::vector<TorusPiece> piecesOf(JobId job) const
    {
        auto pieces = torus.scene().pieces;
        std::erase_if(pieces, [&](const TorusPiece& piece) {
            return piece.area < 0 || torus.scene().areas[piece.area].job != job;
        });
        return pieces;
    }

    std::unique_ptr<Timeline> timeline;
    Selection selection;
    TorusModel torus{selection};
    Projection2D flat{torus};
    Projection3D space{torus};
};

} // namespace

class TorusSceneTest : public QObject {
    Q_OBJECT

private slots:
    void boxesCoverAnyCellsExactlyOnce()
    {
        const TorusShape shape{{2, 3, 4, 4}};
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            Bitset cells;
            for (int cell = 0; cell < shape.midplaneCount(); ++cell) {
                if (random() % 50 <= seed)
                    cells.insert(cell);
            }
            const auto boxes = boxesOf(cells, shape);
            for (int cell = 0; cell < shape.midplaneCount(); ++cell) {
                const auto covers = [at = shape.coordinateOf(cell)](const TorusBox& box) {
                    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int dimension) {
                        return at[dimension] >= box.low[dimension]
                               && at[dimension] < box.low[dimension] + box.extent[dimension];
                    });
                };
                QCOMPARE(std::ranges::count_if(boxes, covers), cells.contains(cell) ? 1 : 0);
            }
        }
    }

    void aSmallBlockIsOneRectangleOfItsShareOfTheFace()
    {
        for (int size = 1; size <= midplaneSize; size *= 2) {
            std::vector<QRectF> earlierParts;
            for (int first = 0; first < midplaneSize; first += size) {
                const auto parts = partsOf(computeNodeRange(first, size));
                QCOMPARE(parts.size(), 1U);
                QCOMPARE(parts[0].width() * parts[0].height() * midplaneSize, size);
                QVERIFY(wholeFace.contains(parts[0]));
                QVERIFY(
                    std::ranges::none_of(earlierParts, [&](const QRectF& part) { return part.intersects(parts[0]); }));
                earlierParts.push_back(parts[0]);
            }
        }
    }

    void aBlockIsOneBodyThatGoesOnAcrossAWrapAroundAndLattices()
    {
        Picture picture;
        picture.run("sbatch -w bgq[0000x0113] --wrap=a");
        picture.run("sbatch -w bgq[1000,1003,2000,2003] --wrap=b");
        QCOMPARE(picture.piecesOf(1).size(), 1U);
        QCOMPARE(picture.piecesOf(1)[0].box.extent, (Coordinate{1, 2, 2, 4}));
        QVERIFY(!picture.piecesOf(1)[0].wrapsAtLowEnd[3]);
        QCOMPARE(picture.piecesOf(2).size(), 4U);
        for (const auto& piece : picture.piecesOf(2)) {
            QCOMPARE(piece.wrapsAtLowEnd[3], piece.box.low[3] == 0);
            QCOMPARE(piece.wrapsAtHighEnd[3], piece.box.low[3] == 3);
        }
    }

    void everyMidplaneOfAFullMachineShowsItsJobAndCanBePicked()
    {
        Picture picture;
        picture.run("sbatch --array=1-192 -N 512 -t 9 --wrap=a");
        picture.run("advance 5m");
        for (const auto* projection : picture.projections()) {
            const auto labels = placeBodyLabels(*projection, {});
            QCOMPARE(labels.size(), 192U);
            for (int midplane = 0; midplane < picture.torus.cellCount(); ++midplane)
                QCOMPARE(projection->midplaneAt(projection->centreOf(midplane)), midplane);
            for (const auto& label : labels) {
                const auto& area = picture.torus.scene().areas.at(projection->areaAt(label.rect.center()));
                QVERIFY2(area.label.endsWith(QString(label.text).remove(u'…')), qPrintable(label.text));
            }
        }
    }

    void onlyAnIdleMidplaneIsLabelledAsIdle()
    {
        Picture picture;
        picture.run("sbatch -w bgq0000 --wrap=a");
        picture.run("scontrol update NodeName=bgq0001 State=DOWN Reason=fan");
        QCOMPARE(picture.torus.idleLabelOf(0), "");
        QCOMPARE(picture.torus.idleLabelOf(1), "");
        QVERIFY(picture.torus.idleLabelOf(2).startsWith("Idle\n512 c-node"));
    }

    void aClickInASharedMidplaneSelectsThePartUnderIt()
    {
        Picture picture;
        picture.run("sbatch -N 256 --wrap=a");
        picture.run("sbatch -N 64 --wrap=b");
        for (const auto colouring : {Colouring::ByJob, Colouring::ByBlock}) {
            picture.torus.setColouring(colouring);
            for (const auto* projection : picture.projections()) {
                for (const JobId job : {1, 2}) {
                    const auto point =
                        projection->facesOf(picture.piecesOf(job).at(0).box).front().boundingRect().center();
                    picture.torus.select(projection->midplaneAt(point), projection->areaAt(point));
                    QCOMPARE(picture.selection.job(), job);
                }
            }
        }
    }

    void faultsAreNamedFromEveryAngleAndInEverySlice()
    {
        Picture picture;
        picture.run("scontrol update NodeName=bgq0112 State=DOWN Reason=fan");
        picture.run("scontrol update NodeBoard=bgq1121[3] State=FAIL");
        picture.run("scontrol update Cable=bgq2111:Y State=FAIL");
        picture.run("sbatch -w bgq3122 --wrap=a");
        picture.run("scontrol update State=ERROR BlockName="
                    + QString::fromStdString(picture.timeline->snapshot()->state.job(1).allocation.block));
        const QStringList expected{"bgq0112: Down", "bgq1121: Node board 3 failed", "Cable bgq2111:Y failed",
                                   "bgq3122: Block in error"};
        picture.space.setExplosion(0);
        for (int turn = 0; turn < 12; ++turn) {
            picture.space.drag({90, 20});
            picture.torus.setSlice(turn % 2 == 0 ? std::nullopt : std::optional(TorusSlice{1 + turn % 3, 0}));
            for (const auto* projection : picture.projections()) {
                QStringList texts;
                for (const auto& mark : placeFaultMarks(*projection)) {
                    QVERIFY(QRectF({}, projection->viewSize()).contains(mark.label.rect));
                    QVERIFY(QRectF({}, projection->viewSize()).contains(mark.centre));
                    texts.append(mark.label.text);
                }
                QCOMPARE(texts, expected);
            }
        }
    }

    void aSliceKeepsOnlyItsBodiesAndIsolationOnlyTheSelection()
    {
        Picture picture;
        picture.run("sbatch -w bgq[0000x0033] --wrap=a");
        picture.run("sbatch -w bgq1000 --wrap=b");
        picture.torus.setSlice(TorusSlice{2, 1});
        QCOMPARE(picture.piecesOf(1).at(0).box, (TorusBox{{0, 0, 1, 0}, {1, 1, 1, 4}}));
        QVERIFY(picture.piecesOf(2).empty());
        QCOMPARE(picture.flat.midplaneAt(picture.flat.centreOf(0)), -1);

        picture.torus.setSlice(std::nullopt);
        picture.selection.select(1);
        QVERIFY(!picture.piecesOf(1).at(0).isFaded && picture.piecesOf(2).at(0).isFaded);
        picture.torus.setIsolating(true);
        QVERIFY(!picture.piecesOf(1).empty() && picture.piecesOf(2).empty());
    }

    void aPlaceKeepsTheJobOnItsCablesBright()
    {
        Picture picture;
        picture.run("sbatch -w bgq[0000x0001] -t 10 --wrap=a");
        picture.run("sbatch -w bgq1000 -t 10 --wrap=b");
        picture.run("sbatch -w bgq[0002x0003] -t 10 --wrap=c");
        picture.selection.select(3);
        const auto snapshot = picture.timeline->snapshot();
        picture.torus.setReport(WaitingJobReport::of(snapshot->state.job(3), snapshot->state, true));
        QVERIFY2(picture.torus.noteText().contains("job 1 holds cables"), qPrintable(picture.torus.noteText()));
        QCOMPARE(picture.torus.scene().blockedCables, snapshot->state.job(1).allocation.resources.cables);
        QVERIFY(!picture.piecesOf(1).at(0).isFaded && picture.piecesOf(2).at(0).isFaded);
    }

    void aBoxClashesWithTheCablesOfASubBlockJobsBlock()
    {
        Picture picture({sequoiaFiles().front(),
                         {"bluegene.conf", "MloaderImage=/image\nLayoutMode=OVERLAP\nIONodesPerMP=4\n"
                                           "AllowSubBlockAllocations=YES\nMPs=[0000x0001]\nMPs=[0002x0003]\n"}});
        picture.run("sbatch -N 16 -w bgq0000 -t 60 --wrap=a");
        QVERIFY(picture.timeline->snapshot()->state.job(1).allocation.resources.cables.empty());
        picture.torus.selectCells({2, 3});
        QCOMPARE(picture.torus.noteText(), "Jobs on its cables: 1.");
        QCOMPARE(picture.torus.scene().blockedCables.count(), 4);
    }

    void aBoxNamesTheReservationsAheadOnItsMidplanesAndCables()
    {
        Picture picture;
        const QString create = "scontrol create reservation Users=bob Duration=60 ReservationName=";
        picture.run(create + "late StartTime=now+5hours Nodes=bgq0002");
        picture.run(create + "cables StartTime=now+2hours Nodes=bgq[0000x0001]");
        picture.run(create + "apart StartTime=now+1hours Nodes=bgq1000");
        picture.torus.selectCells({2, 3});
        const QRegularExpression expected(
            "^Nothing clashes with this box now. Reserved later: cables from [^,]*, late from [^,]*$");
        QVERIFY2(picture.torus.noteText().contains(expected), qPrintable(picture.torus.noteText()));
        const TorusScene::Frame reservedLater{{{0, 0, 0, 2}}, TorusScene::Frame::Kind::ReservedLater};
        QCOMPARE(picture.torus.scene().frames.back(), reservedLater);
        picture.run("advance 150m");
        QVERIFY(picture.torus.noteText().startsWith("Reservations: cables. Reserved later: late from"));
    }

    void sharedMidplanesAreListedWithTheirJobs()
    {
        Picture picture;
        picture.run("sbatch -N 16 -w bgq0012 --wrap=a");
        picture.run("sbatch -N 64 -w bgq0012 --wrap=b");
        picture.run("sbatch -N 64 -w bgq1000 --wrap=c");
        QCOMPARE(picture.sharedCells(), QStringList{"bgq0012 2 1"});
        QCOMPARE(picture.torus.legend().back().toMap()["text"], "bgq0123 is at A 0, X 1, Y 2, Z 3");
        picture.torus.setSlice(TorusSlice{0, 1});
        QVERIFY(picture.sharedCells().isEmpty());
    }

    void aSharedNodeIsDividedByItsJobsCpus()
    {
        Picture picture(nodeTorusFiles());
        picture.run("sbatch -c 2 -w n02 --wrap=a");
        picture.run("sbatch -c 4 -w n02 --wrap=b");
        picture.run("sbatch -c 1 -w n03 --wrap=c");
        QCOMPARE(picture.sharedCells(), QStringList{"n02 1 2"});
        QVERIFY(!picture.piecesOf(3).at(0).box.isPart());
        for (const JobId job : {1, 2}) {
            const auto box = picture.piecesOf(job).at(0).box;
            QCOMPARE(box.low, (Coordinate{0, 1, 0, 0}));
            QCOMPARE(box.part.width() * box.part.height(), job == 1 ? 0.25 : 0.5);
            for (const auto* projection : picture.projections()) {
                const auto point = projection->facesOf(box).front().boundingRect().center();
                picture.torus.select(projection->midplaneAt(point), projection->areaAt(point));
                QCOMPARE(picture.selection.job(), job);
                QVERIFY(!picture.piecesOf(job).at(0).isFaded && picture.piecesOf(3 - job).at(0).isFaded);
            }
        }
    }

    void aFaultIsNamedAboveItsOwnRowOfPlanes()
    {
        Picture picture(nodeTorusFiles());
        picture.run("scontrol update NodeName=n08 State=DOWN Reason=fan");
        const auto mark = placeFaultMarks(picture.flat).at(0);
        QCOMPARE(mark.label.text, "n08 (X 7, Y 0, Z 0): Down");
        QVERIFY(mark.label.rect.top() > picture.flat.centreOf(0).y() && mark.label.rect.top() < mark.centre.y());
    }

    void aProposedBlockIsTheOnlyBrightBody()
    {
        Picture picture;
        picture.run("sbatch -w bgq[0000x0003] --wrap=a");
        picture.torus.setProposal({.nodes = {0, 1}});
        auto pieces = picture.torus.scene().pieces;
        std::erase_if(pieces, [](const TorusPiece& piece) { return piece.isFaded; });
        QCOMPARE(pieces.size(), 1U);
        QCOMPARE(pieces[0].box, (TorusBox{{}, {1, 1, 1, 2}}));
        QCOMPARE(picture.torus.scene().areas.at(pieces[0].area).label, "New");
    }

    void aReservationIsShownWithItsCables()
    {
        Picture picture;
        picture.run("scontrol create reservation ReservationName=lab StartTime=now Duration=60 Users=bob NodeCnt=2k");
        const auto cables = picture.timeline->snapshot()->state.reservations.at(0).cables;
        QVERIFY(!cables.empty() && picture.torus.cables().empty());
        picture.torus.setColouring(Colouring::ByReservation);
        QCOMPARE(picture.torus.cables(), cables);
        picture.torus.setColouring(Colouring::ByJob);
        const int midplane = picture.timeline->snapshot()->state.reservations.at(0).nodes.next(0);
        picture.torus.select(midplane, picture.flat.areaAt(picture.flat.centreOf(midplane)));
        QCOMPARE(picture.selection.reservation(), "lab");
        QCOMPARE(picture.torus.cables(), cables);
    }

    void fourLatticesLieTwoByTwoAndEveryAxisIsLabelled()
    {
        Picture picture;
        const auto& shape = picture.torus.shape();
        for (auto* projection : picture.projections()) {
            const auto originOf = [&](int a) { return projection->centreOf(shape.midplaneAt({a, 0, 0, 0})); };
            QCOMPARE(originOf(1).y(), originOf(0).y());
            QCOMPARE(originOf(2).x(), originOf(0).x());
            QCOMPARE(originOf(3), QPointF(originOf(1).x(), originOf(2).y()));
            for (const QSizeF size : {QSizeF(864, 390), QSizeF(500, 150)}) {
                projection->setViewSize(size);
                QString texts;
                for (const auto& label : projection->axisLabels())
                    texts += QString(label.text).remove(" = ") + u' ';
                for (const auto* text : {"A0", "A3", "X", "Y", "Z"})
                    QVERIFY2(texts.contains(text), text);
            }
        }
    }
};

TOROID_TEST(TorusSceneTest)

} // namespace toroid::testing::torus_scene_test

#include "tst_torus_scene.moc"
