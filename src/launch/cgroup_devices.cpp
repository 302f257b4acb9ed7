// SPDX-License-Identifier: GPL-3.0-only
#include "launch/cgroup_devices.h"

#include "base/descriptor.h"

#include <bpf/bpf.h>

#include <cstddef>
#include <cstdint>
#include <fcntl.h>
#include <sys/sysmacros.h>
#include <vector>

namespace toroid {
namespace {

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
        Descriptor program(bpf_prog_load(BPF_PROG_TYPE_CGROUP_DEVICE, "toroid_devices", "GPL", m_instructions.data(),
                                         m_instructions.size(), nullptr));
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
    if (bpf_prog_attach(program.number(), group.number(), BPF_CGROUP_DEVICE, BPF_F_ALLOW_MULTI) != 0)
        return systemFailure("can't attach a device filter to " + folder);
    return {};
}

} // namespace toroid
