// SPDX-License-Identifier: GPL-3.0-only
#pragma once

/// The ids of the pages that other code links to. A page that nothing links to needs no entry here.
namespace toroid::pageId {

inline constexpr const char* welcome = "welcome";
inline constexpr const char* overview = "overview";
inline constexpr const char* machine = "machine";
inline constexpr const char* jobs = "jobs";
inline constexpr const char* nodes = "nodes";
inline constexpr const char* partitions = "partitions";
inline constexpr const char* blocks = "blocks";
inline constexpr const char* reservations = "reservations";
inline constexpr const char* features = "features";
inline constexpr const char* layouts = "layouts";
inline constexpr const char* network = "network";
inline constexpr const char* frontEnds = "frontends";
inline constexpr const char* accounts = "accounts";
inline constexpr const char* history = "history";
inline constexpr const char* experiments = "experiments";

} // namespace toroid::pageId
