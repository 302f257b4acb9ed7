// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/page_list.h"

/// Declares and calls the function that describes a page, so that the list needs no #include for the page.
#define TOROID_PAGE(function)       \
    [] {                            \
        extern PageInfo function(); \
        return function();          \
    }()

namespace toroid {

std::vector<PageInfo> allPages()
{
    // clang-format off
    return {
        TOROID_PAGE(welcomePageInfo),
        TOROID_PAGE(overviewPageInfo),
        TOROID_PAGE(machinePageInfo),
        TOROID_PAGE(jobsPageInfo),
        TOROID_PAGE(schedulePageInfo),
        TOROID_PAGE(nodesPageInfo),
        TOROID_PAGE(partitionsPageInfo),
        TOROID_PAGE(blocksPageInfo),
        TOROID_PAGE(reservationsPageInfo),
        TOROID_PAGE(featuresPageInfo),
        TOROID_PAGE(layoutsPageInfo),
        TOROID_PAGE(networkPageInfo),
        TOROID_PAGE(frontEndsPageInfo),
        TOROID_PAGE(accountsPageInfo),
        TOROID_PAGE(reportsPageInfo),
        TOROID_PAGE(historyPageInfo),
        TOROID_PAGE(experimentsPageInfo),
        TOROID_PAGE(configurationPageInfo),
    };
    // clang-format on
}

} // namespace toroid
