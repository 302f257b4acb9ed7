// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/shared_folder.h"

#include "launch/slurm_link.h"

#include <thread>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// A piece must pass a slow line within the link's timeout, and a transfer can be cancelled only between two.
constexpr std::size_t transferPieceBytes = std::size_t{4} << 20U;

constexpr const char* createFolderScript = R"sh(
umask 077
case $1 in
'~' | '~/'*) parent=$HOME${1#?} ;;
/*) parent=$1 ;;
*) parent=./$1 ;;
esac
mkdir -p "$parent" && cd "$parent" && mkdir -m 700 "$2" && cd "./$2" && pwd
)sh";

} // namespace

Result<SharedFolder> SharedFolder::createIn(const std::string& parent, SlurmLink& link, OutageListener onOutage)
{
    const auto name = "toroid-" + randomSeparator().substr(1);
    const auto made = TRY(link.run({"sh", "-c", createFolderScript, "sh", parent, name}, {}, {}));
    if (!made.status.isSuccess())
        return fail("cannot make a folder in {}: {}", parent, errorTextOf(made));
    return SharedFolder(std::string(trimmed(made.output)), link, std::move(onOutage));
}

std::string SharedFolder::address() const
{
    return m_link->address().host.empty() ? m_path : fmt::format("{}:{}", m_link->address().host, m_path);
}

Result<std::string> SharedFolder::run(std::string_view script, const Words& arguments, const Progress& progress,
                                      const std::string& input)
{
    Words command{"sh", "-c", fmt::format("set -e; umask 077; cd \"$1\"; shift\n{}", script), "sh", m_path};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const auto giveUpAt = std::chrono::steady_clock::now() + longestClusterOutage;
    auto ran = m_link->run(command, input, {});
    for (auto pause = 1s; !ran; pause = std::min(2 * pause, 60s)) {
        // Repeating a refused login can get an account banned.
        if (m_link->loginState() != SshLogin::Allowed || std::chrono::steady_clock::now() > giveUpAt)
            return fail("cannot reach {}: {}", address(), ran.error().message());
        m_onOutage(ran.error().message());
        TRY(sleepUnlessCancelled(pause, progress));
        ran = m_link->run(command, input, {});
        if (ran)
            m_onOutage({});
    }
    if (!ran->status.isSuccess())
        return fail("{}: {}", address(), errorTextOf(*ran));
    return std::move(ran->output);
}

Result<> SharedFolder::upload(const std::string& name, std::string_view bytes, const Progress& progress)
{
    for (std::size_t piece = 0; piece * transferPieceBytes < bytes.size(); ++piece) {
        TRY(progress.report(0));
        TRY(run(R"(dd of="$1" bs="$2" seek="$3" conv=notrunc status=none)",
                {name, std::to_string(transferPieceBytes), std::to_string(piece)}, progress,
                std::string(bytes.substr(piece * transferPieceBytes, transferPieceBytes))));
    }
    return {};
}

Result<std::string> SharedFolder::download(const std::string& name, const Progress& progress)
{
    std::string bytes;
    for (std::size_t piece = 0; bytes.size() == piece * transferPieceBytes; ++piece) {
        TRY(progress.report(0));
        bytes += TRY(run(R"(dd if="$1" bs="$2" skip="$3" count=1 iflag=fullblock status=none)",
                         {name, std::to_string(transferPieceBytes), std::to_string(piece)}, progress));
    }
    return bytes;
}

Result<> SharedFolder::removeAllBut(const Words& keptNames)
{
    // A task that is just ending may still write a file, or hold one open on NFS.
    constexpr std::string_view script = R"sh(
remove() { rm -rf -- "$1" 2>/dev/null || { sleep 2; rm -rf -- "$1"; }; }
if [ $# = 0 ]; then
    folder=$PWD; cd /; remove "$folder"
else
    for name in *; do case " $* " in *" $name "*) ;; *) remove "$name" ;; esac; done
fi
)sh";
    const auto removed = run(script, keptNames, onlyOnce());
    if (!removed && removed.error().summary == "cancelled")
        return fail("the cluster can't be reached");
    return removed ? Result<>() : tl::make_unexpected(removed.error());
}

Result<> sleepUnlessCancelled(std::chrono::milliseconds length, const Progress& progress)
{
    constexpr auto step = 100ms;
    for (; length > 0ms; length -= step) {
        TRY(progress.report(0));
        std::this_thread::sleep_for(std::min(length, step));
    }
    return progress.report(0);
}

} // namespace toroid
