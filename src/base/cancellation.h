// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <stop_token>

namespace toroid {

/// While this object exists, isCancelled() on the same thread reports whether `token` was stopped, so the token needn't
/// be passed through every call. Forward simulations call isCancelled(). Scheduling passes never do, so cancelling
/// can't change a decision.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token);
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;
    ~CancellationScope();

private:
    std::stop_token m_outerToken;
};

bool isCancelled();

} // namespace toroid
