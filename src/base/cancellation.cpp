// SPDX-License-Identifier: GPL-3.0-only
#include "base/cancellation.h"

#include <utility>

namespace toroid {
namespace {

thread_local std::stop_token currentToken;

} // namespace

CancellationScope::CancellationScope(std::stop_token token)
    : m_outerToken(std::exchange(currentToken, std::move(token)))
{
}

CancellationScope::~CancellationScope()
{
    currentToken = std::move(m_outerToken);
}

bool isCancelled()
{
    return currentToken.stop_requested();
}

} // namespace toroid
