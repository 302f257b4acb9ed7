// SPDX-License-Identifier: GPL-3.0-only
#include "cli/study_options.h"

#include "backends/open/open_backend.h"
#include "cli/slurm.h"

namespace toroid::cli {

Result<ForkPoint::FactKinds> parseDroppedFacts(const Options& options)
{
    ForkPoint::FactKinds kinds;
    for (const auto& word : listItems(joined(options.values("drop"), ","))) {
        if (equalsIgnoringCase(word, "all"))
            std::ranges::transform(siteFactKinds, std::back_inserter(kinds), &Keyword<SiteFacts::Kind>::value);
        else
            kinds.push_back(TRY(withErrorContext("--drop", parseKeyword(siteFactKinds, word))));
    }
    return kinds;
}

Result<int> parseRepeats(const Options& options)
{
    constexpr int mostRepeats = 100;
    const auto text = options.value("repeats");
    const auto count = text ? TRY(withErrorContext("--repeats", parseCountUpTo(*text, mostRepeats))) : defaultRepeats;
    if (count == 1)
        return fail("--repeats: one run shows no spread; give 2 or more, or 0 for no noise band");
    return static_cast<int>(count);
}

Result<std::unique_ptr<Backend>> openSource(const GlobalOptions& global)
{
    if (global.databasePath.empty() && !global.slurm)
        return fail("no history is named: give --db FILE, or set TOROID_DB");
    return global.slurm ? connectTo(*global.slurm) : openBackend(global.databasePath, FileAccess::Read);
}

Result<TimeSpan> parseStudiedSpan(const GlobalOptions& global, const Options& options, Backend& source)
{
    if (!global.configPath.empty())
        return fail("--conf doesn't apply here; give it to import, or make a fork with it");
    TimeSpan span{source.span().from, endOfTime};
    if (global.moment)
        span.from = TRY(withErrorContext("--at", parseMoment(*global.moment, source.history())));
    if (const auto text = options.value("until"))
        span.until = TRY(withErrorContext("--until", parseMoment(*text, span)));
    return span;
}

} // namespace toroid::cli
