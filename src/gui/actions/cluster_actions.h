// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/attention.h"
#include "backends/job_inspection.h"
#include "gui/actions/command_form.h"
#include "gui/kit/table_model.h"
#include "gui/session/session.h"

class QMenu;
class QWidget;

namespace toroid {

/// Builds the actions on jobs, nodes, partitions, reservations, front ends and blocks, for both buttons and menus.
/// Every change is a Slurm command line, so the console shows it and the backend accepts or refuses it. The
/// actions_*.cpp files each implement one subject.
class ClusterActions : public QObject {
    Q_OBJECT

public:
    struct Action {
        /// Menus put a separator between kinds. The inspector shows Common actions as buttons. A Jump only navigates.
        enum class Kind : std::uint8_t { Common, Rare, Jump };

        QString text;
        std::function<void()> trigger;
        Kind kind = Kind::Common;
        /// The reason why the action is disabled, or empty if it is enabled.
        QString obstacle;
    };
    using Actions = std::vector<Action>;

    ClusterActions(Session& session, Selection& selection, QWidget* window);

    /// These return the actions that the user may take and that apply to at least one item. In a replay they return
    /// only Jump actions.
    [[nodiscard]] Actions forJobs(const std::vector<JobId>& ids);
    [[nodiscard]] Actions forNodes(const Bitset& nodes);
    [[nodiscard]] Actions forPartitions(const Words& names);
    [[nodiscard]] Actions forReservation(const Reservation& reservation);
    [[nodiscard]] Actions forFrontEnds(const Words& names);

    [[nodiscard]] Actions forBlocks(const Words& names);
    /// An area is a selected part of the machine: several nodes, or some c-nodes of a midplane.
    [[nodiscard]] Actions forArea(const Places& area);

    /// Returns the action that shows the cause, and then the usual remedy if the user may apply it.
    [[nodiscard]] Actions forConcern(const Concern& concern);
    [[nodiscard]] Actions forLimit(const LimitUse& limit);
    [[nodiscard]] Actions forAssociation(const Association& association);
    [[nodiscard]] Actions forQos(const Qos& qos);
    /// Returns the actions that add an account, a user or a QOS. `account` is the one to suggest as their parent.
    [[nodiscard]] Actions accountingAdditions(const std::string& account);
    /// Offers to submit the job again, unless its script would then run under another user's name.
    [[nodiscard]] Actions forInspection(const JobInspection& inspection);

    void maintain(const Bitset& nodes);
    void createPartition();
    /// Opens the form for a new reservation of `places`, which may be empty. It suggests the first full hour that is at
    /// least 30 minutes away.
    void createReservation(const Places& places);
    /// The form suggests `modes`, and for the other mode groups the modes that the nodes are in.
    void changeModes(const Bitset& nodes, const Words& modes = {});
    void setPowerCap();
    void reconfigure();
    /// Asks for confirmation, then deletes the history before the time bar's position.
    void prune();
    void run(const Words& words);

    static void fill(QMenu& menu, Actions actions);

signals:
    void refused(const QString& message);
    void tableRequested(const QString& page, const toroid::TableFilter& filter);
    void submissionRequested(const toroid::JobInspection& inspection);
    void partitionRequested(const std::string& name);
    void reservationRequested(const std::string& name);
    /// Asks the Blocks page to open its designer with a new block on these midplanes.
    void blockDesignRequested(const toroid::Bitset& midplanes);

private:
    using Jobs = std::vector<const Job*>;

    void addJobChanges(Actions& actions, const Jobs& jobs);
    [[nodiscard]] Action showAction(const Concern& concern);
    void addJobNavigation(Actions& actions, const Jobs& jobs);
    /// With `isForPartition`, the texts refer to a partition's nodes ("Drain Its Nodes").
    void addNodeChanges(Actions& actions, const Bitset& nodes, bool isForPartition);
    void addModeActions(Actions& actions, const Bitset& nodes);
    void addBootActions(Actions& actions, const Bitset& nodes);
    void addPowerSavingActions(Actions& actions, const Bitset& nodes);
    void addBlockChanges(Actions& actions, const std::vector<const Block*>& blocks);
    void addTorusActions(Actions& actions, const Bitset& midplanes);
    void addReservationNavigation(Actions& actions, const Bitset& nodes);

    [[nodiscard]] CommandForm editNodesForm(const Bitset& nodes) const;

    /// Makes an action that runs commands at once. It asks first if they would administer a live cluster.
    [[nodiscard]] Action commandAction(const QString& text, const std::vector<Words>& commands,
                                       Action::Kind kind = Action::Kind::Common);
    /// Makes an action that is disabled while a live cluster is locked or unreachable.
    [[nodiscard]] Action adminAction(const QString& text, std::function<void()> trigger) const;
    [[nodiscard]] Action formAction(const QString& text, const CommandForm& form,
                                    Action::Kind kind = Action::Kind::Common);
    [[nodiscard]] Action jumpAction(const QString& text, const char* page, const TableFilter& filter);
    [[nodiscard]] Action reservationJumpAction(const std::string& name);
    [[nodiscard]] Action confirmAction(const QString& text, const QString& message, const QString& verb,
                                       const std::vector<Words>& commands);
    /// Makes an action that lists the jobs and asks for confirmation, then runs `command` with their ids appended.
    [[nodiscard]] Action confirmJobsAction(const QString& text, const QString& question, const QString& verb,
                                           const Jobs& jobs, const Words& command);

    void openForm(const CommandForm& form);
    /// Opens a message box that shows the commands and their effect, and runs them if the user clicks `verb`.
    void confirm(const QString& message, const QString& verb, const std::vector<Words>& commands);
    void runAll(const std::vector<Words>& commands);

    Session& m_session;
    Selection& m_selection;
    QWidget* m_window;
};

} // namespace toroid
