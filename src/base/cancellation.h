// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <stop_token>

namespace toroid {

/// While this lives, isCancelled() on its thread follows the token. It is for work that plays a cluster forward, which
/// may be many calls away from whoever no longer wants it. Scheduling passes never ask, so no decision depends on it.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token);
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;
    ~CancellationScope();

private:
    std::stop_token m_outer;
};

bool isCancelled();

} // namespace toroid
