// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/command_form.h"
#include "gui/kit/table_model.h"
#include "gui/session/session.h"

class QMenu;
class QWidget;

namespace toroid {

/// What can be done to jobs, nodes, partitions and reservations, for buttons and menus alike. Each change is a Slurm
/// command line, so the console shows it and the backend decides on it.
class ClusterActions : public QObject {
    Q_OBJECT

public:
    struct Action {
        /// Menus keep these apart, and the inspector has buttons for the common ones.
        enum class Kind : std::uint8_t { Common, Rare, Jump };

        QString text;
        std::function<void()> trigger;
        Kind kind = Kind::Common;
        /// Why it is disabled; empty if it isn't.
        QString obstacle;
    };
    using Actions = std::vector<Action>;

    ClusterActions(Session& session, Selection& selection, QWidget* window);

    /// Those that apply to at least one of the things, and that the user may do. A replay has only jumps.
    [[nodiscard]] Actions forJobs(const std::vector<JobId>& ids);
    [[nodiscard]] Actions forNodes(const Bitset& nodes);
    [[nodiscard]] Actions forPartitions(const Words& names);
    [[nodiscard]] Actions forReservation(const Reservation& reservation);

    [[nodiscard]] Actions forBlocks(const Words& names);
    [[nodiscard]] Actions forArea(const Places& area);

    void createPartition();
    /// Opens the form for a reservation that starts at the next full hour, of these nodes if there are any.
    void createReservation(const Places& places);
    void changeModes(const Bitset& nodes);
    void setPowerCap();
    void reconfigure();
    /// Forgets all before the moment on the time bar, once the user has agreed.
    void prune();
    void run(const Words& words);

    static void fill(QMenu& menu, Actions actions);

signals:
    void refused(const QString& message);
    void tableWanted(const QString& page, const toroid::TableFilter& focus);
    void partitionWanted(const std::string& name);
    void reservationWanted(const std::string& name);

private:
    using Jobs = std::vector<const Job*>;

    void addJobChanges(Actions& actions, const Jobs& jobs);
    void addJobJumps(Actions& actions, const Jobs& jobs);
    /// `ofPartition` words them for a partition's nodes.
    void addNodeChanges(Actions& actions, const Bitset& nodes, bool ofPartition);
    void addBootActions(Actions& actions, const Bitset& nodes);
    void addBlockChanges(Actions& actions, const std::vector<const Block*>& blocks);
    void addTorusActions(Actions& actions, const Bitset& midplanes);
    void addReservationJumps(Actions& actions, const Bitset& nodes);

    [[nodiscard]] Action running(const QString& text, const Words& words, Action::Kind kind = Action::Kind::Common);
    /// What administers a real cluster is confirmed first.
    [[nodiscard]] Action runningAll(const QString& text, const std::vector<Words>& commands, Action::Kind kind);
    [[nodiscard]] Action administering(const QString& text, std::function<void()> trigger) const;
    [[nodiscard]] CommandForm nodeEditor(const Bitset& nodes) const;
    [[nodiscard]] Action asking(const QString& text, const CommandForm& form, Action::Kind kind = Action::Kind::Common);
    [[nodiscard]] Action jumping(const QString& text, const char* page, const TableFilter& focus);
    /// Whatever ends jobs names them first.
    [[nodiscard]] Action confirming(const QString& text, const QString& question, const QString& verb, const Jobs& jobs,
                                    const Words& command);
    [[nodiscard]] Action confirmingAll(const QString& text, const QString& message, const QString& verb,
                                       const std::vector<Words>& commands);
    void ask(const CommandForm& form);

    Session& m_session;
    Selection& m_selection;
    QWidget* m_window;
};

} // namespace toroid
