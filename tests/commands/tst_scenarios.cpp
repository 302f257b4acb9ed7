// SPDX-License-Identifier: GPL-3.0-only
#include "config/slurm_conf.h"
#include "support/block_audit.h"
#include "support/qt_test.h"

#include <QDir>

namespace toroid::testing::scenarios_test {

// A scenario is a text file of these parts, in any order:
//
//     # A remark.
//     --- slurm.conf           the lines up to the next part become this file, whose folder is called DIR
//     $ squeue                 a command by the cluster's owner, then its exact output and messages
//     alice$ scancel 1         a command by an ordinary user
//
// The first command creates the cluster, at 2020-01-01T00:00:00, and each opens its file anew. Empty lines at the end
// of a part don't count. TOROID_REWRITE=1 puts the actual output into the files; read the difference before keeping it.

namespace {

struct Part {
    int line = 0;
    std::string head;
    std::string body;
    /// The empty lines after the body.
    std::string spacing;
};

bool beginsPart(std::string_view line)
{
    const auto afterUser = line.substr(std::min(line.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), line.size()));
    return line.starts_with("# ") || line.starts_with("--- ") || afterUser.starts_with("$ ");
}

std::vector<Part> partsOf(std::string_view text)
{
    std::vector<Part> parts;
    int number = 0;
    for (const auto line : split(text.substr(0, text.find_last_not_of('\n') + 1), '\n')) {
        if (++number == 1 || beginsPart(line))
            parts.push_back({number, std::string(line)});
        else if (line.empty())
            parts.back().spacing += '\n';
        else
            parts.back().body += std::exchange(parts.back().spacing, {}) + std::string(line) + '\n';
    }
    return parts;
}

std::string replaced(const std::string& text, const std::string& from, const std::string& to)
{
    return QByteArray::fromStdString(text).replace(from.c_str(), to.c_str()).toStdString();
}

class ScenarioRunner {
public:
    /// Writes the part's file or runs its command, and returns the body that the part should have.
    std::string perform(const Part& part)
    {
        if (part.head.starts_with("--- ")) {
            m_scratch.write(part.head.substr(4), part.body);
            return part.body;
        }
        if (part.head.starts_with('#'))
            return "";
        const auto prompt = part.head.find("$ ");
        const auto cluster = open();
        const auto commandResult = runLine(*cluster, replaced(part.head.substr(prompt + 2), "DIR", m_scratch.folder()),
                                           prompt == 0 ? "admin" : part.head.substr(0, prompt));
        must(cluster->commit());
        auto text = replaced(commandResult.output + commandResult.messages, m_scratch.folder(), "DIR");
        while (text.ends_with("\n\n"))
            text.pop_back();
        const bool printsError = commandResult.messages.find(": error: ") != std::string::npos;
        return commandResult.succeeded != printsError ? text : text + "(the exit status disagrees)\n";
    }

    std::string scheduleViolations()
    {
        const auto cluster = open();
        const auto journal = journalOf(cluster->history());
        return (cluster->state().config->torus ? auditBlocks(journal) : auditStarts(journal)).faults;
    }

private:
    std::unique_ptr<EmulatedBackend> open()
    {
        const auto path = m_scratch.path("cluster.toroid");
        if (std::exchange(m_created, true))
            return must(EmulatedBackend::open(path));
        return must(EmulatedBackend::create({must(loadConfig(m_scratch.folder())).config, newYear}, path));
    }

    Scratch m_scratch;
    bool m_created = false;
};

} // namespace

class ScenariosTest : public QObject {
    Q_OBJECT

private slots:
    void scenario_data()
    {
        QTest::addColumn<std::string>("path");
        const auto files = QDir(qEnvironmentVariable("TOROID_SOURCE") + "/tests/scenarios").entryInfoList({"*.txt"});
        QVERIFY2(!files.empty(), "TOROID_SOURCE must name the checkout");
        for (const auto& file : files)
            QTest::newRow(qPrintable(file.baseName())) << file.filePath().toStdString();
    }
    void scenario()
    {
        QFETCH(const std::string, path);
        const bool rewrites = !environment("TOROID_REWRITE").empty();
        ScenarioRunner runner;
        std::string rewritten;
        for (const auto& part : partsOf(bytesOf(path))) {
            const auto actual = runner.perform(part);
            rewritten += part.head + '\n' + actual + part.spacing;
            if (actual != part.body && !rewrites) {
                const auto message = fmt::format("{}\nexpected:\n{}actual:\n{}", part.head, part.body, actual);
                QTest::qFail(message.c_str(), path.c_str(), part.line);
                return;
            }
        }
        if (rewrites)
            writeBytes(path, rewritten);
        QCOMPARE(runner.scheduleViolations(), "");
    }
};

TOROID_TEST(ScenariosTest)

} // namespace toroid::testing::scenarios_test

#include "tst_scenarios.moc"
