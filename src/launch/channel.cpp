// SPDX-License-Identifier: GPL-3.0-only
#include "launch/channel.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace toroid {
namespace {

constexpr std::uint32_t maxMessageSize = 1U << 28U;
constexpr std::size_t maxDescriptors = 3;

/// A socket address holds only about 100 bytes, so the folder is named by the short path /proc/self/fd/N.
Result<Descriptor> openSocketIn(const std::string& folder, int flags,
                                int (*connectOrBind)(int, const sockaddr*, socklen_t))
{
    const auto directory = TRY(Descriptor::open(folder, O_PATH | O_DIRECTORY));
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format("/proc/self/fd/{}/socket", directory.number())
        .copy(static_cast<char*>(address.sun_path), sizeof address.sun_path - 1);
    Descriptor endpoint(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
    if (!endpoint || connectOrBind(endpoint.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return systemFailure(folder + "/socket");
    return endpoint;
}

Result<> requireSameUser(const Descriptor& endpoint)
{
    ucred peer{};
    socklen_t size = sizeof peer;
    if (getsockopt(endpoint.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid())
        return fail("Access/permission denied: the cluster is another user's");
    return {};
}

/// The header of a message: its size, and the file descriptors that are passed with it.
struct FrameHeader {
    std::uint32_t size = 0;
    iovec sizeBuffer{&size, sizeof size};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(maxDescriptors * sizeof(int))> control{};
    msghdr header{
        .msg_iov = &sizeBuffer, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

} // namespace

Result<Channel> Channel::connect(const std::string& folder)
{
    auto endpoint = TRY(openSocketIn(folder, 0, ::connect));
    TRY(requireSameUser(endpoint));
    return Channel(std::move(endpoint));
}

void Channel::wake(const std::string& folder)
{
    std::ignore = openSocketIn(folder, SOCK_NONBLOCK, ::connect);
}

bool Channel::waitReadable(std::chrono::milliseconds timeout) const
{
    pollfd pollEntry{number(), POLLIN, 0};
    return poll(&pollEntry, 1, static_cast<int>(timeout.count())) > 0;
}

Result<> Channel::send(std::string_view bytes, std::span<const int> descriptors) const
{
    if (bytes.size() > maxMessageSize || descriptors.size() > maxDescriptors)
        return fail("the message is too large");
    FrameHeader frame{.size = static_cast<std::uint32_t>(bytes.size())};
    frame.header.msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
    if (auto* descriptorMessage = CMSG_FIRSTHDR(&frame.header)) {
        descriptorMessage->cmsg_len = CMSG_LEN(descriptors.size_bytes());
        descriptorMessage->cmsg_level = SOL_SOCKET;
        descriptorMessage->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(descriptorMessage), descriptors.data(), descriptors.size_bytes());
    }
    auto sent = TEMP_FAILURE_RETRY(sendmsg(number(), &frame.header, MSG_NOSIGNAL));
    for (; sent >= 0 && !bytes.empty(); bytes.remove_prefix(std::max<long>(sent, 0)))
        sent = TEMP_FAILURE_RETRY(::send(number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0)
        return systemFailure("cannot send");
    return {};
}

Result<Message> Channel::receive() const
{
    FrameHeader frame;
    const auto count = TEMP_FAILURE_RETRY(recvmsg(number(), &frame.header, MSG_WAITALL | MSG_CMSG_CLOEXEC));
    Message message;
    if (const auto* descriptorMessage = count > 0 ? CMSG_FIRSTHDR(&frame.header) : nullptr) {
        std::vector<int> numbers((descriptorMessage->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        std::memcpy(numbers.data(), CMSG_DATA(descriptorMessage), numbers.size() * sizeof(int));
        message.descriptors = {numbers.begin(), numbers.end()};
    }
    if (count != sizeof frame.size || frame.size > maxMessageSize)
        return fail("the other side has gone");
    message.bytes.resize(frame.size);
    for (std::span<char> unfilledBytes = message.bytes; !unfilledBytes.empty();) {
        const auto receivedCount = TEMP_FAILURE_RETRY(recv(number(), unfilledBytes.data(), unfilledBytes.size(), 0));
        if (receivedCount <= 0)
            return fail("the other side has gone");
        unfilledBytes = unfilledBytes.subspan(receivedCount);
    }
    return message;
}

Result<Listener> Listener::open(const std::string& folder)
{
    unlink((folder + "/socket").c_str());
    Listener listener;
    listener.m_socket = TRY(openSocketIn(folder, SOCK_NONBLOCK, bind));
    if (listen(listener.number(), SOMAXCONN) != 0)
        return systemFailure(folder + "/socket");
    return listener;
}

Result<Channel> Listener::accept() const
{
    Descriptor endpoint(accept4(number(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!endpoint)
        return systemFailure("cannot accept");
    TRY(requireSameUser(endpoint));
    const timeval timeout{.tv_sec = 5};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
        setsockopt(endpoint.number(), SOL_SOCKET, option, &timeout, sizeof timeout);
    return Channel(std::move(endpoint));
}

} // namespace toroid
