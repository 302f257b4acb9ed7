// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"

#include <chrono>
#include <span>
#include <vector>

namespace toroid {

struct Message {
    std::string bytes;
    std::vector<Descriptor> descriptors;
};

/// Whole messages over a Unix socket, between two processes of one user.
class Channel {
public:
    /// To the socket of a Listener in that folder.
    static Result<Channel> connect(const std::string& folder);
    /// Makes whoever listens there look up, if anyone does. It never waits.
    static void nudge(const std::string& folder);

    explicit Channel(Descriptor socket)
        : m_socket(std::move(socket))
    {
    }

    [[nodiscard]] int number() const { return m_socket.number(); }
    /// Whether a message, or the end, has come.
    [[nodiscard]] bool hasNews() const { return awaitNews({}); }
    [[nodiscard]] bool awaitNews(std::chrono::milliseconds patience) const;
    [[nodiscard]] Result<> send(std::string_view bytes, std::span<const int> descriptors = {}) const;
    [[nodiscard]] Result<Message> receive() const;

private:
    Descriptor m_socket;
};

class Listener {
public:
    /// The caller holds the folder's lock, so any socket that is there is left over.
    static Result<Listener> open(const std::string& folder);

    [[nodiscard]] int number() const { return m_socket.number(); }
    /// Fails if nobody waits, or another user does. A peer that stalls in a message is given up on after some seconds.
    [[nodiscard]] Result<Channel> accept() const;

private:
    Descriptor m_socket;
};

} // namespace toroid
