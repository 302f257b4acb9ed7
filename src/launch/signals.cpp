// SPDX-License-Identifier: GPL-3.0-only
#include "launch/signals.h"

#include <csignal>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

namespace toroid {
namespace {

sigset_t makeSignalSet(const std::vector<int>& numbers)
{
    sigset_t set;
    sigemptyset(&set);
    for (const int number : numbers)
        sigaddset(&set, number);
    return set;
}

} // namespace

SignalQueue::SignalQueue(std::initializer_list<int> numbers)
    : m_numbers(numbers)
{
    // SIGCHLD must not be ignored, or children can't be waited for. Other ignored signals stay ignored, so nohup works.
    std::ignore = signal(SIGCHLD, SIG_DFL);
    std::erase_if(m_numbers, [](int number) {
        struct sigaction current{};
        return sigaction(number, nullptr, &current) == 0 && current.sa_handler == SIG_IGN;
    });
    const auto set = makeSignalSet(m_numbers);
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
    m_queue = Descriptor(signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC));
}

SignalQueue::~SignalQueue()
{
    // Discard pending signals, which would take effect once unblocked.
    std::ignore = wait({}, {});
    const auto set = makeSignalSet(m_numbers);
    pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

std::vector<int> SignalQueue::wait(const std::vector<int>& descriptors, std::chrono::milliseconds timeout) const
{
    std::vector<pollfd> pollEntries{{m_queue.number(), POLLIN, 0}};
    for (const int descriptor : descriptors)
        pollEntries.push_back({descriptor, POLLIN, 0});
    poll(pollEntries.data(), pollEntries.size(), static_cast<int>(std::max<std::int64_t>(timeout.count(), 0)));
    std::vector<int> receivedSignals;
    for (signalfd_siginfo info{}; read(m_queue.number(), &info, sizeof info) == sizeof info;)
        receivedSignals.push_back(static_cast<int>(info.ssi_signo));
    return receivedSignals;
}

} // namespace toroid
