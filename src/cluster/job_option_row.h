// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_option.h"
#include "cluster/setting_text.h"

/// The functions that build the rows of the table in job_option_table.cpp.
namespace toroid::option_rows {

/// A parser that stores its result in a variable of type T.
template <class T>
using Parser = std::function<Result<>(std::string_view text, Time now, T& target)>;

using Check = Result<> (*)(std::string_view text);

/// Wraps a function that takes the text, and optionally the current time, and returns a Result.
template <class T, class Parse>
Parser<T> parserFor(Parse parse)
{
    return [parse](std::string_view text, [[maybe_unused]] Time now, T& target) -> Result<> {
        if constexpr (std::is_invocable_v<Parse, std::string_view>)
            target = TRY(parse(text));
        else
            target = TRY(parse(text, now));
        return {};
    };
}

/// Returns the value for JobOptionUpdate::listingOrder.
std::ptrdiff_t listingOrderOf(auto UpdateJob::* target)
{
    const UpdateJob sample;
    return reinterpret_cast<const char*>(&(sample.*target)) - reinterpret_cast<const char*>(&sample);
}

/// Describes an scontrol key whose value goes into `target`. The parser's type is T or std::optional<T>.
template <class T, class Parsed>
JobOptionUpdate updateOf(ScontrolKey key, std::optional<T> UpdateJob::* target, Changeable when,
                         const Parser<Parsed>& parse)
{
    JobOptionUpdate update{.key = key, .when = when, .listingOrder = listingOrderOf(target)};
    update.describe = [key, target](const UpdateJob& command) { return formatSetting(key.name, command.*target); };
    update.read = [parse, target](std::string_view text, Time now, UpdateJob& command) -> Result<> {
        Parsed parsed{};
        TRY(parse(text, now, parsed));
        command.*target = std::move(parsed);
        return {};
    };
    return update;
}

/// Builds one row. T is the type of the request's member, if the option has exactly one.
template <class T = bool>
class Row {
public:
    explicit Row(JobOption option, T JobRequest::* member = nullptr, Parser<T> parse = {})
        : m_option(std::move(option))
        , m_member(member)
        , m_parse(std::move(parse))
    {
    }

    // NOLINTNEXTLINE(google-explicit-constructor, misc-explicit-constructor): rows of all types share one list
    operator JobOption() const { return m_option; }

    Row& sbatchOnly() { return set(&JobOption::section, JobOption::Section::SbatchOnly); }
    Row& precedence(int precedence) { return set(&JobOption::precedence, precedence); }
    Row& opposite(std::string_view name) { return set(&JobOption::opposite, name); }
    Row& alias(std::string_view name) { return set(&JobOption::alias, name); }
    Row& accumulates() { return set(&JobOption::accumulates, true); }
    Row& errorsWithoutPrefix() { return set(&JobOption::hasErrorsWithoutPrefix, true); }

    /// Refuses a value that fails `check`, before it is read.
    Row& checkedBy(Check check)
    {
        m_option.read = [check, read = m_option.read](std::string_view text, Time now,
                                                      JobRequest& request) -> Result<> {
            TRY(check(text));
            return read ? read(text, now, request) : Result<>();
        };
        return *this;
    }

    /// Adds the line `key=value` to `scontrol show job` whenever the member differs from its default. A flag's
    /// value is `wordIfSet`.
    Row& shownAs(std::string_view key, std::string_view wordIfSet = "1")
    {
        m_option.show = [=, member = m_member, unset = JobRequest().*m_member](const JobRequest& request) {
            if (request.*member == unset)
                return std::string();
            if constexpr (std::same_as<T, bool>)
                return formatSetting(key, request.*member ? wordIfSet : "0");
            else
                return formatSetting(key, request.*member);
        };
        return *this;
    }

    /// Lets `scontrol update` change the option. `target` carries the new value to admission and into the history.
    template <class Value>
    Row& updatedAs(ScontrolKey key, std::optional<Value> UpdateJob::* target, Changeable when, ScontrolKey alias = {})
    {
        auto update = updateOf(key, target, when, m_parse);
        update.alias = alias;
        update.apply = [member = m_member, target](const UpdateJob& command, JobRequest& request) {
            if (const auto& changed = command.*target)
                request.*member = *changed; // NOLINT(bugprone-optional-value-conversion): most members are plain
        };
        return updatedBy(std::move(update));
    }

    Row& updatedBy(JobOptionUpdate update) { return set(&JobOption::update, std::move(update)); }

private:
    Row& set(auto JobOption::* field, auto value)
    {
        m_option.*field = std::move(value);
        return *this;
    }

    JobOption m_option;
    T JobRequest::* m_member;
    Parser<T> m_parse;
};

/// An option whose value `parse` converts to the member's type.
template <class T, class Group>
Row<T> parsed(JobOption option, T Group::* member, auto parse)
{
    const auto parser = parserFor<T>(parse);
    option.read = [member, parser](std::string_view text, Time now, JobRequest& request) {
        return parser(text, now, request.*member);
    };
    return Row<T>(std::move(option), member, parser);
}

/// An option whose value is stored as it was typed.
inline Row<std::string> verbatim(JobOption option, std::string JobRequest::* member)
{
    return parsed(std::move(option), member, [](std::string_view text) { return Result<std::string>(text); });
}

/// An option without a value, which sets the member to `value`. In scontrol it takes yes or no.
inline Row<bool> flag(JobOption option, bool JobRequest::* member, bool value = true)
{
    option.read = [member, value](std::string_view /*text*/, Time /*now*/, JobRequest& request) {
        request.*member = value;
        return Result<>();
    };
    return Row<bool>(std::move(option), member, parserFor<bool>(parseYesNo));
}

/// An option with its own function, because it sets several members or adds to a list.
inline Row<> custom(JobOption option, std::function<Result<>(std::string_view, JobRequest&)> read)
{
    option.read = [reader = std::move(read)](std::string_view text, Time /*now*/, JobRequest& request) {
        return reader(text, request);
    };
    return Row<>(std::move(option));
}

/// An option that controls the command itself, and so isn't part of the request.
inline Row<> forCommand(JobOption option)
{
    return Row<>(std::move(option));
}

/// An option that is accepted but has no effect.
inline Row<> ignored(std::string_view name, char letter, std::string_view value)
{
    return Row<>({name, letter, value, "no effect", JobOption::Section::Ignored});
}

/// An option that Slurm takes, but that needs a feature which Toroid lacks. `reason` names it.
inline JobOption refused(std::string_view name, std::string_view value, std::string_view reason)
{
    JobOption option{name, 0, value, reason, JobOption::Section::Refused};
    option.hasErrorsWithoutPrefix = true;
    option.read = [name, reason](std::string_view /*text*/, Time /*now*/, JobRequest& /*request*/) -> Result<> {
        return fail("--{} is {}", name, reason);
    };
    return option;
}

/// An scontrol key without an sbatch option. Admission reads its value from the update.
template <class T>
JobOption scontrolOnly(ScontrolKey key, std::optional<T> UpdateJob::* target, auto parse, Changeable when)
{
    return {.section = JobOption::Section::ScontrolOnly, .update = updateOf(key, target, when, parserFor<T>(parse))};
}

} // namespace toroid::option_rows
