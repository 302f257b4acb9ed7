// SPDX-License-Identifier: GPL-3.0-only
// Fuzzes the parsers of single values. Where a value has a formatter too, the two must agree.
#include "base/shell_words.h"
#include "cluster/accounting_values.h"
#include "cluster/job_option_parsers.h"
#include "cluster/places.h"
#include "commands/core/job_names.h"
#include "commands/core/resource_text.h"
#include "commands/launchers/multi_program.h"
#include "commands/submit/batch_script.h"
#include "commands/submit/job_options.h"
#include "config/setting_values.h"
#include "config/slurm_conf.h"
#include "entry.h"
#include "hardware/features/constraint.h"
#include "hardware/network/network_request.h"
#include "history/import/table_layout.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

const ClusterConfig& torus()
{
    static const auto config =
        loadConfig({{"slurm.conf", "SelectType=select/bluegene\nNodeName=bgq[0000x0111] Features=a,b\n"},
                    {"bluegene.conf", "MloaderImage=/image\nLayoutMode=DYNAMIC\nIONodesPerMP=4\n"}})
            ->config;
    return *config;
}

void feedLists(std::string_view text)
{
    if (const auto hosts = expandHosts(text); hosts && hosts->size() < 1000)
        fuzzing::require(expandHosts(foldHosts(*hosts)).value_or(Words()).size() == hosts->size());
    if (const auto words = splitWords(text))
        fuzzing::require(splitWords(quotedLine(*words)).value_or(Words{"refused"}) == *words);
    if (const auto array = parseArraySpec(text); array && array->indexes.size() < 1000)
        fuzzing::require(parseArraySpec(formatArrayIndexes(array->indexes)).value_or(ArraySpec()).indexes
                         == array->indexes);
    std::ignore = std::tuple(parsePlaces(text, torus()), parseCables(text, torus()),
                             parseMidplaneParts(text, 16, "boards", torus()), parseDependencies(text),
                             parseJobSelectors(Words{std::string(text)}, StepIds::Allowed), splitValueList(text, 3));
}

void feedNumbers(std::string_view text)
{
    std::ignore = std::tuple(parseTimeLimit(text), parseDuration(text), parseTime(text, fromUnixSeconds(1'600'000'000)),
                             WrittenTime::parse(text), parseNodeCount(text), parseMemoryMb(text), parseAmount(text),
                             parseWatts(text), parseNodeRange(text), parseGeometry(text), parseConnections(text),
                             parseValue(text, typeOfText(text)));
}

void feedRequests(std::string_view text)
{
    Counts limits;
    std::ignore = std::tuple(parseNodeGres(text), parseLicenceCounts(text), parseTresWeights(text),
                             accountingValues::TresLimits::parse(limits, text, {}), parseGres(text),
                             parseGpus(text, GresRequest::Per::Job), parseNetwork(text), parseReservationFlags(text),
                             resolveConstraint(text, torus().nodes), parseJobStates(text), parseMapping(text));
    std::ignore = std::tuple(checkScript(text), readDirectives(text, "script"), outcomeOf(text),
                             readMultiProgram(text, "file", 4));
}

} // namespace

void fuzzing::feed(std::string_view text)
{
    feedLists(text);
    feedNumbers(text);
    feedRequests(text);
}

} // namespace toroid
