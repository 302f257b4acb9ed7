// SPDX-License-Identifier: GPL-3.0-only
#include "stand_ins.h"

#include <filesystem>

namespace toroid::testing {
namespace {

constexpr const char* preamble = R"sh(node=$here/$SLURMD_NODENAME
note() { echo "$SLURMD_NODENAME $*" >>"$here/calls"; }
if [ -e "$node.dead" ]; then echo "no route to host" >&2; exit 255; fi
)sh";

constexpr const char* intelSyscfg = R"sh(
case "$*" in
*Cluster*) file=$node.numa names="All2All SNC-2 SNC-4 Hemisphere Quadrant" ;;
*) file=$node.mcdram names="Cache Flat" ;;
esac
if [ "$1" = /bcs ]; then note "$*"; else printf '%s\n====\nCurrent Value : %s\n----\nPossible Values\n' "$3" "$(cat "$file")"; fi
number=0
for name in $names; do
    if [ "$1" = /d ]; then echo "$name : 0$number"; elif [ "$5" = "0$number" ]; then echo "$name" >"$file"; fi
    number=$((number + 1))
done
)sh";

constexpr const char* dellSyscfg = R"sh(
case $1 in --SystemMemoryModel*) file=$node.numa ;; --ProcEmbMemMode*) file=$node.mcdram ;; *) exit 2 ;; esac
case $1 in *=*) note "$1"; echo "${1#*=}" >"$file" ;; *) echo "${1#--}=$(cat "$file")" ;; esac
)sh";

/// After a reboot, node_status shows the nodes as off once.
constexpr const char* capmc = R"sh(
kind=${1#?et_}
case $1 in
get_*)
    printf '{"e":0,"err_msg":"","nids":[{}'
    for nid in 1 2 3; do printf ',{"nid":%s,"%s":"%s"}' $nid "$kind" "$(cat "$here/$nid.$kind")"; done
    echo ']}' ;;
set_*) note "$*"; for nid in $(echo "$5" | tr , ' '); do echo "$3" >"$here/$nid.$kind"; done; echo '{"e":0}' ;;
node_status) if rm "$here/off" 2>/dev/null; then echo '{"e":0,"off":[1,2,3]}'; else echo '{"e":0,"ready":[1,2,3]}'; fi ;;
*) note "$*"; touch "$here/off"; echo '{"e":0}' ;;
esac
)sh";

constexpr const char* helper = R"sh(
if [ $# = 0 ]; then echo other; cat "$node.nps"; else note "$1"; echo "$1" >"$node.next"; fi
)sh";

constexpr const char* restart = R"sh(
note restart "$@"
if [ -e "$node.next" ]; then mv "$node.next" "$node.nps"; fi
if [ -e "$node.doomed" ]; then touch "$node.dead"; fi
)sh";

} // namespace

std::string writeScript(const Scratch& scratch, const std::string& name, std::string_view body)
{
    scratch.write(name, fmt::format("#!/bin/sh\nhere='{}'\n{}\n", scratch.folder(), body));
    std::filesystem::permissions(scratch.path(name), std::filesystem::perms::owner_all);
    return scratch.path(name);
}

void writeModeStandIns(const Scratch& scratch)
{
    for (const auto& [name, body] : {std::pair("syscfg", intelSyscfg),
                                     {"dell", dellSyscfg},
                                     {"capmc", capmc},
                                     {"nps", helper},
                                     {"restart", restart}})
        writeScript(scratch, name, std::string(preamble) + body);
    for (const std::string nid : {"1", "2", "3"}) {
        scratch.write("n" + nid + ".numa", "Quadrant\n");
        scratch.write("n" + nid + ".mcdram", "Cache\n");
        scratch.write("n" + nid + ".nps", "nps1\n");
        scratch.write(nid + ".numa_cfg", "quad\n");
        scratch.write(nid + ".mcdram_cfg", "cache\n");
    }
    scratch.write("calls", "");
}

} // namespace toroid::testing
