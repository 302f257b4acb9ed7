// SPDX-License-Identifier: GPL-3.0-only
#include "config/mcs_settings.h"

#include "base/keywords.h"

namespace toroid {
namespace {

/// The text is a list of flags, and then optionally a colon and groups, as in `enforced,select:physics|biology`.
Result<> readMcsParameters(std::string_view text, McsConfig& mcs)
{
    constexpr auto selections = std::to_array<Keyword<McsConfig::Select>>({
        {McsConfig::Select::OnDemand, "ondemandselect"},
        {McsConfig::Select::Always, "select"},
        {McsConfig::Select::Never, "noselect"},
    });
    const auto colon = text.find(':');
    for (const auto& item : listItems(lowered(text.substr(0, colon)))) {
        if (const auto selection = parseKeyword(selections, item))
            mcs.select = *selection;
        else if (item == "enforced" || item == "ondemand")
            mcs.isEnforced = item == "enforced";
        else if (item != "privatedata")
            return fail("'{}' is not one of ondemand, enforced, noselect, select, ondemandselect, privatedata",
                        excerpt(item));
    }
    if (colon != std::string_view::npos) {
        const auto groups = split(text.substr(colon + 1), '|');
        mcs.groups = Words(groups.begin(), groups.end());
    }
    return {};
}

} // namespace

Result<> readMcsSetting(const Setting& setting, McsConfig& mcs)
{
    constexpr auto plugins = std::to_array<Keyword<McsConfig::Plugin>>({
        {McsConfig::Plugin::None, "mcs/none"},
        {McsConfig::Plugin::Account, "mcs/account"},
        {McsConfig::Plugin::Group, "mcs/group"},
        {McsConfig::Plugin::User, "mcs/user"},
        {McsConfig::Plugin::Label, "mcs/label"},
    });
    if (setting.is("MCSParameters"))
        return readMcsParameters(setting.value, mcs);
    mcs.plugin = setting.value.empty() ? McsConfig::Plugin::None : TRY(parseKeyword(plugins, setting.value));
    return {};
}

} // namespace toroid
