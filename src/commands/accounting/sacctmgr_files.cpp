// SPDX-License-Identifier: GPL-3.0-only
#include "base/descriptor.h"
#include "base/files.h"
#include "cluster/account_editor.h"
#include "cluster/account_records.h"
#include "commands/accounting/sacctmgr_request.h"
#include "config/accounts_dump.h"

#include <filesystem>

namespace toroid {
namespace {

std::string pathForCaller(const Invocation& invocation, const std::string& name)
{
    return std::filesystem::path(invocation.caller.workDirectory) / name;
}

std::string describeLoad(const AccountingChanged& change)
{
    if (change.empty())
        return " Nothing new added.\n";
    std::string text;
    for (const auto& qos : change.changed.qos)
        text += fmt::format(" Loading QOS {}\n", qos.name);
    for (const auto& association : change.changed.associations)
        text += fmt::format(" Loading {}\n", describeAssociation(idOf(association)));
    for (const auto& user : change.changed.users)
        text += fmt::format(" Loading user {}\n", user.name);
    for (const auto& name : change.deletedQos)
        text += fmt::format(" Deleting QOS {}\n", name);
    for (const auto& id : change.deletedAssociations)
        text += fmt::format(" Deleting {}\n", describeAssociation(id));
    return text;
}

} // namespace

Result<> sacctmgrDump(Invocation& invocation, const Options& /*options*/, Arguments words)
{
    const auto& config = *invocation.state().config;
    std::string cluster;
    std::string file;
    for (const auto& text : words) {
        const AccountingWord word(text);
        if (word.isKey("F|ile"))
            file = word.value;
        else if (cluster.empty() && (!word.hasValue || word.is("C|luster")))
            cluster = word.hasValue ? word.value : word.text;
        else
            return fail("Unknown option: {}", excerpt(text));
    }
    if (cluster.empty())
        return failBecause("We need a cluster to dump.", "this one is {}", config.name);
    if (!equalsIgnoringCase(cluster, config.name))
        return fail("Cluster {} doesn't exist.", excerpt(cluster));
    // The name comes from the configuration, so it may not choose the folder.
    if (file.empty())
        file = std::filesystem::path(config.name + ".cfg").filename();
    const auto dump = formatAccountsDump(*accountRecordsOf(config.accounting), config.name);
    if (file == "/dev/stdout") {
        invocation.output += dump;
        return {};
    }
    const auto path = pathForCaller(invocation, file);
    std::error_code ignored;
    if (std::filesystem::is_other(path, ignored))
        return fail("Can't open file {}: it is not a regular file", excerpt(file));
    return withErrorContext("Can't open file " + excerpt(file), replaceFile(path, dump));
}

Result<> sacctmgrLoad(Invocation& invocation, const Options& options, Arguments words)
{
    const auto& config = *invocation.state().config;
    ChangeAccounting command;
    std::string file;
    for (const auto& text : words) {
        const AccountingWord word(text);
        if (word.isFlag("clean"))
            command.startsClean = true;
        else if (word.isKey("C|luster") && !equalsIgnoringCase(word.value, config.name))
            return fail("Cluster {} doesn't exist.", excerpt(word.value));
        else if (file.empty() && (!word.hasValue || word.is("F|ile")))
            file = word.hasValue ? word.value : word.text;
        else if (!word.isKey("C|luster"))
            return fail("Unknown option: {}", excerpt(text));
    }
    if (file.empty())
        return fail("No filename given, specify one with file=''");
    const auto text = TRY(withErrorContext(fmt::format("Unable to read \"{}\"", excerpt(file)),
                                           readFile(pathForCaller(invocation, file))));
    Diagnostics diagnostics;
    command.edits = editsOfDump({file, std::string(withoutByteOrderMark(text))}, diagnostics);
    if (diagnostics.hasErrors())
        return tl::unexpected(diagnostics.errors());
    if (command.edits.empty())
        return fail("{} has no accounts, users or QOS", excerpt(file));
    invocation.warnings = diagnostics.warnings();
    const auto edited = TRY(editAccounts(config.accounting, command));
    const auto report = describeLoad(changesBetween(*accountRecordsOf(config.accounting), edited.records));
    return commitAccountingChange(invocation, options, std::move(command), report);
}

} // namespace toroid
