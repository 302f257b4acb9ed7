// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"

#include <chrono>
#include <vector>

namespace toroid {

/// Turns signals into something to wait for beside other descriptors. They are blocked while it lives, and no
/// program that is started inherits that.
class SignalQueue {
public:
    explicit SignalQueue(std::initializer_list<int> numbers);
    SignalQueue(const SignalQueue&) = delete;
    SignalQueue& operator=(const SignalQueue&) = delete;
    ~SignalQueue();

    /// Until a signal comes, one of the descriptors has news, or the time is up. Gives the signals that came.
    [[nodiscard]] std::vector<int> wait(const std::vector<int>& descriptors, std::chrono::milliseconds longest) const;

private:
    std::vector<int> m_numbers;
    Descriptor m_queue;
};

} // namespace toroid
