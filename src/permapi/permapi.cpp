// SPDX-License-Identifier: GPL-3.0-only
#include "permapi/permapi.h"

#include "permapi/resource_manager.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <set>
#include <span>
#include <unistd.h>

namespace toroid {
namespace {

/// poe releases what it is given with free().
template <class T>
T* allocateZeroed(std::size_t count = 1)
{
    void* memory = std::calloc(count, sizeof(T)); // NOLINT(bugprone-sizeof-expression): T may be a pointer
    if (memory == nullptr)
        throw std::bad_alloc();
    return static_cast<T*>(memory);
}

/// Turns an error or an exception into the interface's -1 and message, as neither may reach C code.
int callFromC(char** message, const auto& function)
{
    try {
        const Result<int> result = function();
        if (!result && message != nullptr)
            *message = strdup(result.error().message().c_str());
        return result.value_or(-1);
    } catch (const std::exception& exception) {
        if (message != nullptr)
            *message = strdup(exception.what());
        return -1;
    }
}

Result<ResourceManager*> managerOf(rmhandle_t handle)
{
    if (handle == nullptr)
        return fail("the handle is null; call pe_rm_init first");
    return static_cast<ResourceManager*>(handle);
}

/// Returns the request as the variables that `toroidctl pe run` reads.
Environment variablesOfRequest(const job_request_t& request)
{
    const auto& network = request.network_usage;
    Environment variables;
    for (const auto& [name, count] : {std::pair("MP_NODES", request.num_nodes),
                                      {"MP_PROCS", request.total_tasks},
                                      {"MP_TASKS_PER_NODE", request.tasks_per_node}}) {
        if (count > 0)
            variables[name] = std::to_string(count);
    }
    for (const auto& [name, text] : {std::pair<const char*, const char*>("MP_MSG_API", network.protocols),
                                     {"MP_ADAPTER_USE", network.adapter_usage},
                                     {"MP_EUIDEVICE", network.adapter_type},
                                     {"MP_EUILIB", network.mode},
                                     {"MP_INSTANCES", network.instances},
                                     {"MP_DEVTYPE", network.dev_type},
                                     {"MP_TASK_AFFINITY", request.task_affinity},
                                     {"MP_RMPOOL", request.pool}}) {
        if (text != nullptr && *text != '\0')
            variables[name] = text;
    }
    return variables;
}

void describeHosts(const std::vector<ResourceManager::Host>& hosts, job_info_t& info)
{
    info.hosts = allocateZeroed<host_usage_t>(hosts.size() + 1);
    for (const auto& host : hosts) {
        auto& usage = info.hosts[info.host_count++];
        usage.host_name = strdup(host.name.c_str());
        usage.host_address = strdup(host.address.c_str());
        usage.task_count = static_cast<int>(host.tasks.size());
        usage.task_ids = allocateZeroed<int>(host.tasks.size());
        std::ranges::copy(host.tasks, usage.task_ids);
        info.procs += usage.task_count;
    }
}

void describeNetwork(const std::vector<ResourceManager::NetworkTable>& tables, job_info_t& info)
{
    info.protocol = allocateZeroed<char*>(tables.size() + 1);
    info.mode = allocateZeroed<char*>(tables.size() + 1);
    info.devicename = allocateZeroed<char*>(tables.size() + 1);
    info.instance = allocateZeroed<int>(tables.size() + 1);
    std::set<std::string> adapters;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const auto& table = tables[index];
        info.protocol[index] = strdup(table.protocol.c_str());
        info.mode[index] = strdup(table.mode.c_str());
        info.devicename[index] = strdup(table.adapter.c_str());
        info.instance[index] = table.instance;
        info.max_instances = std::max(info.max_instances, table.instance + 1);
        adapters.insert(table.adapter);
    }
    info.instance[tables.size()] = -1;
    info.num_network = static_cast<int>(adapters.size());
}

Result<job_info_t*> describeStep()
{
    const auto hosts = TRY(ResourceManager::hosts());
    const auto tables = TRY(ResourceManager::networkTables());
    const auto variables = ownEnvironment();
    const auto job = parseInteger(variableIn(variables, "SLURM_JOB_ID")).value_or(0);
    const auto step = parseInteger(variableIn(variables, "SLURM_STEP_ID")).value_or(0);

    auto* info = allocateZeroed<job_info_t>();
    info->job_name = strdup(variableIn(variables, "SLURM_JOB_NAME").c_str());
    info->rm_id = strdup(fmt::format("{}.{}", job, step).c_str());
    // job_key need only differ among the steps that run at one time. Job and step share the 31 bits of a positive int.
    constexpr int distinctJobs = 1 << 19;
    constexpr int stepsPerJob = 1 << 12;
    info->job_key = static_cast<int>(job % distinctJobs * stepsPerJob + step % stepsPerJob);
    info->rset_name = "RSET_NONE";
    info->endpoints = 1;
    describeHosts(hosts, *info);
    describeNetwork(tables, *info);
    return info;
}

int jobStateAfter(JobEvent event)
{
    switch (event) {
    case JobEvent::Suspended: return JOB_STATE_PREEMPTED;
    case JobEvent::Resumed: return JOB_STATE_RESUMED;
    case JobEvent::Running: break;
    }
    return JOB_STATE_RUNNING;
}

/// Stores a duplicate of each socket, which poe then owns. After a failure poe won't close any, so those made so far
/// are closed here.
Result<> duplicateForPoe(const std::vector<Descriptor>& sockets, int* duplicates)
{
    for (std::size_t index = 0; index < sockets.size(); ++index) {
        duplicates[index] = fcntl(sockets[index].number(), F_DUPFD_CLOEXEC, 0);
        if (duplicates[index] < 0) {
            auto failure = systemFailure("cannot hand a socket to poe");
            for (int& duplicate : std::span(duplicates, index))
                close(std::exchange(duplicate, -1));
            return failure;
        }
    }
    return {};
}

} // namespace
} // namespace toroid

using namespace toroid;

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): IBM's interface
int pe_rm_init(int* rmapi_version, rmhandle_t* resource_mgr, char* rm_id, char** error_msg)
{
    return callFromC(error_msg, [&]() -> Result<int> {
        if (rm_id != nullptr)
            return fail("Toroid can't restart a job from a checkpoint");
        auto events = TRY(JobEventQueue::open(variableIn(ownEnvironment(), eventFolderVariable)));
        if (ResourceManager::isWithinStep())
            events.add(JobEvent::Running);
        const int descriptor = events.descriptor().number();
        *rmapi_version = RM_API_VERSION;
        *resource_mgr = new ResourceManager(std::move(events));
        return descriptor;
    });
}

int pe_rm_submit_job(rmhandle_t resource_mgr, job_command_t job_cmd, char** error_msg)
{
    return callFromC(error_msg, [&]() -> Result<int> {
        TRY(managerOf(resource_mgr));
        constexpr int formatOfJobRequest = 1;
        if (job_cmd.job_format != formatOfJobRequest || job_cmd.job_command == nullptr)
            return fail("Toroid reads no job command files; use poe's options or sbatch");
        if (ResourceManager::isWithinStep())
            return 0;
        const auto& request = *static_cast<const job_request_t*>(job_cmd.job_command);
        Words taskHosts;
        for (auto* const* name = request.host_names; name != nullptr && *name != nullptr; ++name)
            taskHosts.emplace_back(*name);
        TRY(ResourceManager::restartWithinStep(variablesOfRequest(request), taskHosts));
        return 0;
    });
}

int pe_rm_get_event(rmhandle_t resource_mgr, job_event_t** job_event, int rm_timeout, char** error_msg)
{
    return callFromC(error_msg, [&]() -> Result<int> {
        const auto* manager = TRY(managerOf(resource_mgr));
        if (!ResourceManager::isWithinStep())
            return fail("no job has been submitted");
        const auto event = manager->takeEvent(rm_timeout);
        *job_event = allocateZeroed<job_event_t>();
        (*job_event)->event = event ? JOB_STATE_EVENT : JOB_TIMER_EVENT;
        if (event) {
            auto* state = allocateZeroed<int>();
            *state = jobStateAfter(*event);
            (*job_event)->event_data = state;
        }
        return 0;
    });
}

int pe_rm_free_event(rmhandle_t /*resource_mgr*/, job_event_t** job_event)
{
    if (job_event != nullptr && *job_event != nullptr) {
        std::free((*job_event)->event_data);
        std::free(std::exchange(*job_event, nullptr));
    }
    return 0;
}

int pe_rm_get_job_info(rmhandle_t resource_mgr, job_info_t** job_info, char** error_msg)
{
    return callFromC(error_msg, [&]() -> Result<int> {
        TRY(managerOf(resource_mgr));
        *job_info = TRY(describeStep());
        return 0;
    });
}

int pe_rm_connect(rmhandle_t resource_mgr, rm_connect_param* connect_param, int* rm_sockfds, int rm_timeout,
                  char** error_msg)
{
    return callFromC(error_msg, [&]() -> Result<int> {
        auto* manager = TRY(managerOf(resource_mgr));
        if (connect_param->machine_count < 1 || connect_param->executable == nullptr)
            return fail("name a daemon and at least one machine");
        const Words machines(connect_param->machine_name, connect_param->machine_name + connect_param->machine_count);
        const auto sockets = TRY(manager->connect(machines, connect_param->executable, rm_timeout));
        TRY(duplicateForPoe(sockets, rm_sockfds));
        return 0;
    });
}

int pe_rm_send_event(rmhandle_t /*resource_mgr*/, job_event_t* /*job_event*/, char** /*error_msg*/)
{
    return 0;
}

void pe_rm_free(rmhandle_t* resource_mgr)
{
    delete static_cast<ResourceManager*>(std::exchange(*resource_mgr, nullptr));
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
