// SPDX-License-Identifier: GPL-3.0-only
#include "commands/accounting/sacctmgr.h"

#include "cluster/accounting_keys.h"
#include "commands/accounting/sacctmgr_request.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

constexpr auto sacctmgrOptions = std::to_array<OptionSpec>({
    {"associations", 's', "", "show the associations too, as WithAssoc does"},
    {"immediate", 'i', "", "commit the change; without it, only say what would change"},
    {"noheader", 'n', "", "leave out the header"},
    {"parsable", 'p', "", "end each field with |"},
    {"parsable2", 'P', "", "separate the fields with |"},
    {"quiet", 'Q', "", "print nothing but errors and what show lists"},
    {"readonly", 'r', "", "refuse to change anything"},
    {"verbose", 'v', "", "accepted and ignored"},
});

constexpr std::string_view sacctmgrHelp = R"(
  add account NAMES [Parent=] [Description=] [Organization=] [SETTING]...
  add user NAMES Account=NAMES [Partition=NAMES] [DefaultAccount=] [AdminLevel=] [SETTING]...
  add qos NAMES [SETTING]...
  add coordinator Account=NAMES Names=USERS
  modify account|user|qos|cluster [where] CONDITION... set SETTING...
  delete account|user|qos|coordinator [where] CONDITION...
  show account|association|user|qos|cluster|tres|event [CONDITION]... [format=FIELD[%WIDTH],...]
       [Tree] [WithAssoc] [WithCoord] [WithSubAccounts] [WithRawQOSLevel] [OnlyDefaults] [WOLimits] [WOPLimits]
  dump CLUSTER [file=PATH]
  load [file=]PATH [clean]

A SETTING is one such as Fairshare=10, MaxWall=2:00:00, GrpTRES=cpu=64 or QOS+=high. The value -1 clears it.
)";

struct SacctmgrVerb {
    std::string_view name;
    std::string_view spellings;
    Result<> (*run)(Invocation&, const Options&, Arguments);
};

constexpr auto sacctmgrVerbs = std::to_array<SacctmgrVerb>({
    {"add", "Ad|d Cr|eate", sacctmgrAdd},
    {"modify", "M|odify Upd|ate", sacctmgrModify},
    {"delete", "Del|ete Rem|ove", sacctmgrDelete},
    {"show", "Sho|w Li|st", sacctmgrShow},
    {"dump", "Du|mp", sacctmgrDump},
    {"load", "Lo|ad", sacctmgrLoad},
});

const SacctmgrVerb* findSacctmgrVerb(std::string_view word)
{
    const auto* found = std::ranges::find_if(
        sacctmgrVerbs, [&](const SacctmgrVerb& verb) { return matchesSpelling(word, verb.spellings); });
    return found != sacctmgrVerbs.end() ? &*found : nullptr;
}

Words sacctmgrVerbNames()
{
    Words names;
    for (const auto& verb : sacctmgrVerbs)
        names.emplace_back(verb.name);
    return names;
}

template <class Record>
void appendKeyNames(Words& names)
{
    for (const auto& key : accountingKeys<Record>()) {
        if (key.content != KeyContent::OneTres)
            names.push_back(key.name() + '=');
    }
}

Result<> sacctmgr(Invocation& invocation, const Options& options)
{
    const Arguments words = options.operands();
    const auto* verb = words.empty() ? nullptr : findSacctmgrVerb(words.front());
    if (verb == nullptr)
        return failBecause(words.empty() ? "there is no interactive mode"
                                         : "invalid keyword: " + excerpt(words.front()),
                           "use one of {}", joined(sacctmgrVerbNames(), ", "));
    return verb->run(invocation, options, words.subspan(1));
}

} // namespace

Program sacctmgrProgram()
{
    return {.name = "sacctmgr",
            .synopsis = "[OPTION]... VERB [ENTITY] [KEY=VALUE]...",
            .summary = "Show and change accounts, users and QOS",
            .options = sacctmgrOptions,
            .run = sacctmgr,
            .details = sacctmgrHelp};
}

SacctmgrEffect effectOfSacctmgr(const Words& words)
{
    // None of sacctmgr's options takes the next word as its value.
    Words operands;
    bool isImmediate = false;
    for (const auto& word : Arguments(words).subspan(1)) {
        if (word.starts_with("--"))
            isImmediate = isImmediate || abbreviates(word, "--immediate", 3);
        else if (word.starts_with('-'))
            isImmediate = isImmediate || word.find('i') != std::string::npos;
        else
            operands.push_back(word);
    }
    if (operands.empty())
        return SacctmgrEffect::Prompts;
    // `show runawayjobs` offers to end the jobs that it finds, and -i accepts.
    const bool mendsJobs = operands.size() > 1 && matchesSpelling(operands[1], "Ru|nawayJobs O|rphanJobs L|ostJobs");
    if (matchesSpelling(operands.front(), "Sho|w Lis|t Ping Version Help") && !mendsJobs)
        return SacctmgrEffect::Reads;
    return isImmediate || matchesSpelling(operands.front(), "Du|mp") ? SacctmgrEffect::Changes
                                                                     : SacctmgrEffect::Prompts;
}

Words sacctmgrWordsAfter(const std::vector<std::string_view>& words)
{
    auto operands = words;
    std::erase_if(operands, [](std::string_view word) { return word.starts_with('-'); });
    if (operands.size() < 3)
        return operands.size() < 2 ? sacctmgrVerbNames() : sacctmgrEntityNames();
    Words names{"where", "set", "format="};
    const auto entity = findSacctmgrEntity(operands[2]);
    if (entity == SacctmgrEntity::Qos) {
        appendKeyNames<Qos>(names);
        return names;
    }
    names.insert(names.end(), {"Account=", "User=", "Partition="});
    appendKeyNames<Association>(names);
    if (entity == SacctmgrEntity::User)
        appendKeyNames<AccountingUser>(names);
    return names;
}

} // namespace toroid
