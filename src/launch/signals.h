// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"

#include <chrono>
#include <vector>

namespace toroid {

/// Receives signals through a signalfd, so that they can be waited for together with other descriptors. The signals are
/// blocked while this object lives; startProcess() unblocks them for new programs.
class SignalQueue {
public:
    explicit SignalQueue(std::initializer_list<int> numbers);
    SignalQueue(const SignalQueue&) = delete;
    SignalQueue& operator=(const SignalQueue&) = delete;
    ~SignalQueue();

    /// Waits until a signal arrives, a descriptor is readable or the timeout passes. Returns the signals received.
    [[nodiscard]] std::vector<int> wait(const std::vector<int>& descriptors, std::chrono::milliseconds timeout) const;

private:
    std::vector<int> m_numbers;
    Descriptor m_queue;
};

} // namespace toroid
