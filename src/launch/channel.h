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

/// Sends and receives whole messages over a Unix socket, between two processes of the same user.
class Channel {
public:
    /// Connects to the Listener in that folder.
    static Result<Channel> connect(const std::string& folder);
    /// Wakes the process that listens in that folder, if any, by connecting to it. This never blocks.
    static void wake(const std::string& folder);

    explicit Channel(Descriptor socket)
        : m_socket(std::move(socket))
    {
    }

    /// The socket's file descriptor.
    [[nodiscard]] int number() const { return m_socket.number(); }
    /// Whether a message has arrived or the other side has closed the connection.
    [[nodiscard]] bool isReadable() const { return waitReadable({}); }
    [[nodiscard]] bool waitReadable(std::chrono::milliseconds timeout) const;
    [[nodiscard]] Result<> send(std::string_view bytes, std::span<const int> descriptors = {}) const;
    [[nodiscard]] Result<Message> receive() const;

private:
    Descriptor m_socket;
};

/// Accepts connections on the Unix socket named `socket` in a folder.
class Listener {
public:
    /// Replaces any existing socket. The caller holds the folder's lock, so such a socket must be stale.
    static Result<Listener> open(const std::string& folder);

    /// The socket's file descriptor.
    [[nodiscard]] int number() const { return m_socket.number(); }
    /// Fails if no connection is pending or the peer is another user. The channel times out after a few seconds if the
    /// peer stalls in the middle of a message.
    [[nodiscard]] Result<Channel> accept() const;

private:
    Descriptor m_socket;
};

} // namespace toroid
