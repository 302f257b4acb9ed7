// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_keys.h"

/// The kinds of value that accounting_keys.cpp has. Each parse() changes the value that it is given, because lists and
/// TRES can be changed in part.
namespace toroid::accountingValues {

struct Syntax {
    bool isDump = false;
    /// Whether -1 is kept as liftedLimit. Otherwise it clears the value.
    bool lifts = false;
};

struct JobCount {
    static constexpr auto content = KeyContent::Number;
    static std::string format(const std::optional<int>& count, Syntax syntax);
    static Result<> parse(std::optional<int>& count, std::string_view text, Syntax syntax);
};

struct WallTime {
    static constexpr auto content = KeyContent::Number;
    static std::string format(const std::optional<Seconds>& time, Syntax syntax);
    static Result<> parse(std::optional<Seconds>& time, std::string_view text, Syntax syntax);
};

struct TresLimits {
    static constexpr auto content = KeyContent::Tres;
    static std::string format(const Counts& limits, Syntax syntax);
    static Result<> parse(Counts& limits, std::string_view text, Syntax syntax);
};

enum class OldTres : std::uint8_t { Cpus, Memory, Nodes };

template <OldTres Resource>
struct OneTres {
    static constexpr auto content = KeyContent::OneTres;
    static constexpr std::string_view name = Resource == OldTres::Cpus     ? "cpu"
                                             : Resource == OldTres::Memory ? "mem"
                                                                           : "node";
    static std::string format(const Counts& limits, Syntax /*syntax*/)
    {
        return limits.has(name) ? std::to_string(limits[name]) : "";
    }
    static Result<> parse(Counts& limits, std::string_view text, Syntax syntax)
    {
        return TresLimits::parse(limits, fmt::format("{}={}", name, text), syntax);
    }
};

struct Shares {
    static constexpr auto content = KeyContent::Number;
    static std::string format(const std::optional<int>& shares, Syntax syntax);
    static Result<> parse(std::optional<int>& shares, std::string_view text, Syntax syntax);
};

struct AssociationPriority {
    static constexpr auto content = KeyContent::Number;
    static std::string format(int priority, Syntax syntax);
    static Result<> parse(int& priority, std::string_view text, Syntax syntax);
};

struct QosPriority {
    static constexpr auto content = KeyContent::Number;
    static std::string format(int priority, Syntax syntax);
    static Result<> parse(int& priority, std::string_view text, Syntax syntax);
};

struct GraceTime {
    static constexpr auto content = KeyContent::Number;
    static std::string format(Seconds time, Syntax syntax);
    static Result<> parse(Seconds& time, std::string_view text, Syntax syntax);
};

struct ExemptTime {
    static constexpr auto content = KeyContent::Number;
    static std::string format(const std::optional<Seconds>& time, Syntax syntax);
    static Result<> parse(std::optional<Seconds>& time, std::string_view text, Syntax syntax);
};

struct Factor {
    static constexpr auto content = KeyContent::Number;
    static std::string format(const std::optional<double>& factor, Syntax syntax);
    static Result<> parse(std::optional<double>& factor, std::string_view text, Syntax syntax);
};

struct UsageFactor {
    static constexpr auto content = KeyContent::Number;
    static std::string format(double factor, Syntax syntax);
    static Result<> parse(double& factor, std::string_view text, Syntax syntax);
};

template <KeyContent Content>
struct Name {
    static constexpr auto content = Content;
    static std::string format(const std::string& name, Syntax /*syntax*/) { return name; }
    static Result<> parse(std::string& name, std::string_view text, Syntax /*syntax*/)
    {
        name = text == "-1" ? "" : lowered(text);
        return {};
    }
};

struct FreeText {
    static constexpr auto content = KeyContent::FreeText;
    static std::string format(const std::string& value, Syntax /*syntax*/) { return value; }
    static Result<> parse(std::string& value, std::string_view text, Syntax syntax);
};

/// An association's QOS. Changes stay changes unless it has a list of its own.
struct InheritedQosList {
    static constexpr auto content = KeyContent::QosNames;
    static std::string format(const Words& names, Syntax /*syntax*/) { return joined(names, ","); }
    static Result<> parse(Words& names, std::string_view text, Syntax syntax);
};

struct QosList {
    static constexpr auto content = KeyContent::QosNames;
    static std::string format(const Words& names, Syntax /*syntax*/) { return joined(names, ","); }
    static Result<> parse(Words& names, std::string_view text, Syntax syntax);
};

struct Level {
    static constexpr auto content = KeyContent::Keyword;
    static std::string format(AdminLevel level, Syntax syntax);
    static Result<> parse(AdminLevel& level, std::string_view text, Syntax syntax);
};

// These two settings each have two members of a Qos.
std::string formatFlags(const Qos& qos, ValueSyntax syntax);
Result<> parseFlags(Qos& qos, std::string_view text, ValueSyntax syntax);
std::string formatPreemption(const Qos& qos, ValueSyntax syntax);
Result<> parsePreemption(Qos& qos, std::string_view text, ValueSyntax syntax);

} // namespace toroid::accountingValues
