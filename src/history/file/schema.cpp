// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/schema.h"

#include "history/file/checksums.h"
#include "history/file/job_history.h"
#include "history/file/load_history.h"

namespace toroid {
namespace {

// docs/reference/file-format.md describes the tables. Never change a migration that has been released.
Result<> createFormat2(Database& database)
{
    return database.execute(R"(
        CREATE TABLE cluster (backend TEXT NOT NULL, statistics BLOB, generation INTEGER NOT NULL DEFAULT 0);
        INSERT INTO cluster (backend) VALUES ('emulated');
        CREATE TABLE journal (
            chunk INTEGER PRIMARY KEY, first_time INTEGER NOT NULL, last_time INTEGER NOT NULL, events BLOB NOT NULL);
        CREATE INDEX journal_by_time ON journal (last_time);
        CREATE TABLE configurations (id INTEGER PRIMARY KEY, configuration BLOB NOT NULL);
        CREATE TABLE checkpoints (
            chunk INTEGER PRIMARY KEY, time INTEGER NOT NULL, configuration INTEGER NOT NULL, state BLOB NOT NULL);
        CREATE INDEX checkpoints_by_time ON checkpoints (time);
        CREATE TABLE load (chunk INTEGER PRIMARY KEY, first_time INTEGER NOT NULL, samples BLOB NOT NULL);
        CREATE INDEX load_by_time ON load (first_time);
        CREATE TABLE job_runs (
            id INTEGER NOT NULL, name TEXT NOT NULL, user TEXT NOT NULL, account TEXT NOT NULL, partition TEXT NOT NULL,
            comment TEXT NOT NULL, state TEXT NOT NULL, exit_code INTEGER NOT NULL,
            submit_time INTEGER NOT NULL, start_time INTEGER, end_time INTEGER NOT NULL, time_limit INTEGER,
            nodes INTEGER NOT NULL, cpus INTEGER NOT NULL, node_list TEXT NOT NULL, connections TEXT NOT NULL,
            backfilled INTEGER NOT NULL, details BLOB NOT NULL, task INTEGER, qos TEXT NOT NULL DEFAULT '',
            elapsed INTEGER NOT NULL DEFAULT 0, joules INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX job_runs_by_end ON job_runs (end_time);
        CREATE TABLE agenda (
            id INTEGER PRIMARY KEY, time INTEGER NOT NULL, input BLOB NOT NULL, jobs TEXT NOT NULL DEFAULT '');
        CREATE INDEX agenda_by_time ON agenda (time);
        CREATE TABLE notes (key TEXT PRIMARY KEY, text TEXT NOT NULL);
        CREATE TABLE marks (name TEXT PRIMARY KEY, time INTEGER NOT NULL);
        CREATE TABLE incidents (
            time INTEGER NOT NULL, kind TEXT NOT NULL, subject TEXT NOT NULL, state TEXT NOT NULL,
            reason TEXT NOT NULL, is_fault INTEGER NOT NULL);
        CREATE INDEX incidents_by_time ON incidents (time);
        CREATE TABLE actions (time INTEGER NOT NULL, user TEXT NOT NULL, action TEXT NOT NULL);
        CREATE INDEX actions_by_time ON actions (time);

        CREATE VIEW jobs AS SELECT
            id || coalesce('_' || task, '') AS job, id, task, name, user, account, partition, qos, state, exit_code,
            submit_time, start_time, end_time, coalesce(start_time, end_time) - submit_time AS wait_s,
            elapsed AS elapsed_s, time_limit AS limit_s, nodes, cpus, node_list, backfilled, joules, comment
            FROM job_runs;
        CREATE VIEW events AS SELECT time, kind, subject, state, reason, is_fault FROM incidents;
        CREATE VIEW audit AS SELECT time, user, action FROM actions;
        CREATE VIEW bookmarks AS SELECT name, time FROM marks;)");
}

Result<> migrateToFormat3(Database& database)
{
    using namespace tables;
    const std::array checkedTables{journal, checkpoints, load, jobRuns, agenda, incidents, actions, bookmarks, notes};
    for (const auto& table : checkedTables)
        TRY(database.execute(fmt::format("ALTER TABLE {} ADD COLUMN checksum INTEGER", table.name)));
    TRY(database.execute(R"(
        ALTER TABLE load ADD COLUMN resources BLOB NOT NULL DEFAULT x'';
        ALTER TABLE job_runs ADD COLUMN gpus INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE job_runs ADD COLUMN gpu_types TEXT NOT NULL DEFAULT '';
        ALTER TABLE job_runs ADD COLUMN memory_mb INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE job_runs ADD COLUMN cpu_ms INTEGER;
        ALTER TABLE job_runs ADD COLUMN peak_memory_mb INTEGER;
        DROP VIEW jobs;
        CREATE VIEW jobs AS SELECT
            id || coalesce('_' || task, '') AS job, id, task, name, user, account, partition, qos, state, exit_code,
            submit_time, start_time, end_time, coalesce(start_time, end_time) - submit_time AS wait_s,
            elapsed AS elapsed_s, time_limit AS limit_s, nodes, cpus, node_list, backfilled, joules, comment,
            gpus, gpu_types, nullif(memory_mb, 0) AS memory_mb, cpu_ms / 1000.0 AS cpu_time_s, peak_memory_mb
            FROM job_runs;)"));
    TRY(fillUsageColumns(database));
    for (const auto& table : checkedTables)
        TRY(database.execute(table.checksumUpdate("1")));
    return rewriteLoadHistory(database);
}

} // namespace

Result<> migrate(Database& database)
{
    return database.transact([&]() -> Result<> {
        // Read the version inside the transaction, because another process may have just migrated the file.
        const auto version = TRY(database.integer("PRAGMA user_version")).value_or(0);
        if (version < 2)
            TRY(createFormat2(database));
        if (version < 3)
            TRY(migrateToFormat3(database));
        return database.execute(fmt::format("PRAGMA user_version = {}", formatVersion));
    });
}

} // namespace toroid
