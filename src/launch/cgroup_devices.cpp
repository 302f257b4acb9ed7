// SPDX-License-Identifier: GPL-3.0-only
#include "launch/cgroup_devices.h"

#include "base/descriptor.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <fcntl.h>
#include <linux/bpf.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <vector>

namespace toroid {
namespace {

/// The arguments of a bpf() system call. The kernel refuses them unless every unused byte is zero.
struct BpfCall {
    BpfCall() { std::memset(&arguments, 0, sizeof arguments); }
    int run(bpf_cmd command) { return static_cast<int>(syscall(SYS_bpf, command, &arguments, sizeof arguments)); }

    bpf_attr arguments{};
};

/// A BPF program that denies some character devices and allows all other devices. The kernel passes a
/// bpf_cgroup_dev_ctx in register 1, and takes the answer from register 0.
class DeviceProgram {
public:
    explicit DeviceProgram(std::span<const dev_t> deniedDevices)
    {
        loadMember(kindRegister, offsetof(bpf_cgroup_dev_ctx, access_type));
        loadMember(majorRegister, offsetof(bpf_cgroup_dev_ctx, major));
        loadMember(minorRegister, offsetof(bpf_cgroup_dev_ctx, minor));
        // The lower 16 bits of access_type say whether it is a block or a character device. The upper ones say whether
        // it is read, written or created, and are dropped because all three are denied.
        add(BPF_ALU | BPF_AND, kindRegister, 0xFFFF);
        for (const dev_t device : deniedDevices) {
            // Each jump skips this device's remaining tests and the two instructions of answer().
            skipUnlessEqual(kindRegister, BPF_DEVCG_DEV_CHAR, 4);
            skipUnlessEqual(majorRegister, major(device), 3);
            skipUnlessEqual(minorRegister, minor(device), 2);
            answer(false);
        }
        answer(true);
    }

    [[nodiscard]] Result<Descriptor> load() const
    {
        BpfCall call;
        call.arguments.prog_type = BPF_PROG_TYPE_CGROUP_DEVICE;
        call.arguments.insns = reinterpret_cast<std::uintptr_t>(m_instructions.data());
        call.arguments.insn_cnt = static_cast<std::uint32_t>(m_instructions.size());
        call.arguments.license = reinterpret_cast<std::uintptr_t>("GPL");
        std::string_view("toroid_devices").copy(call.arguments.prog_name, BPF_OBJ_NAME_LEN - 1);
        Descriptor program(call.run(BPF_PROG_LOAD));
        if (!program)
            return systemFailure("can't load a device filter");
        return program;
    }

private:
    static constexpr unsigned kindRegister = BPF_REG_2;
    static constexpr unsigned majorRegister = BPF_REG_3;
    static constexpr unsigned minorRegister = BPF_REG_4;

    bpf_insn& add(unsigned operation, unsigned destination, unsigned constant)
    {
        auto& instruction = m_instructions.emplace_back();
        instruction.code = static_cast<std::uint8_t>(operation);
        instruction.dst_reg = destination & 0xFU; // The field has four bits.
        instruction.imm = static_cast<std::int32_t>(constant);
        return instruction;
    }

    void loadMember(unsigned destination, std::int16_t offset)
    {
        auto& instruction = add(BPF_LDX | BPF_MEM | BPF_W, destination, 0);
        instruction.src_reg = BPF_REG_1;
        instruction.off = offset;
    }

    void skipUnlessEqual(unsigned testedRegister, unsigned constant, std::int16_t instructionCount)
    {
        add(BPF_JMP | BPF_JNE, testedRegister, constant).off = instructionCount;
    }

    void answer(bool isAllowed)
    {
        add(BPF_ALU64 | BPF_MOV, BPF_REG_0, isAllowed ? 1 : 0);
        add(BPF_JMP | BPF_EXIT, BPF_REG_0, 0);
    }

    std::vector<bpf_insn> m_instructions;
};

} // namespace

bool canFilterDevices()
{
    return DeviceProgram({}).load().has_value();
}

Result<> denyDevices(const std::string& folder, std::span<const dev_t> devices)
{
    const auto group = TRY(Descriptor::open(folder, O_RDONLY | O_DIRECTORY));
    const auto program = TRY(DeviceProgram(devices).load());
    BpfCall call;
    call.arguments.target_fd = static_cast<std::uint32_t>(group.number());
    call.arguments.attach_bpf_fd = static_cast<std::uint32_t>(program.number());
    call.arguments.attach_type = BPF_CGROUP_DEVICE;
    call.arguments.attach_flags = BPF_F_ALLOW_MULTI;
    if (call.run(BPF_PROG_ATTACH) != 0)
        return systemFailure("can't attach a device filter to " + folder);
    return {};
}

} // namespace toroid
