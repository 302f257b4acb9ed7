// SPDX-License-Identifier: GPL-3.0-only
// A stand-in for IBM's poe: poe PROGRAM [-nodes N] [-procs N] [-host NODE]. It prints what the library tells it, starts
// the daemon `pmd` on one node after another, and copies each daemon's output. With the program `events`, it prints the
// job's changes of state instead, until the job has been resumed.
#include "permapi/permapi.h"

#include <array>
#include <cstdlib>
#include <dlfcn.h>
#include <iostream>
#include <poll.h>
#include <stdexcept>
#include <string>
#include <sys/socket.h>
#include <unistd.h>
#include <vector>

namespace {

class Poe {
public:
    explicit Poe(const char* libraryPath)
        : m_library(libraryPath != nullptr ? dlopen(libraryPath, RTLD_NOW) : nullptr)
    {
        if (m_library == nullptr)
            throw std::runtime_error("cannot load the library that MP_RMLIB names");
        int version = RM_API_VERSION;
        m_events = check(function<decltype(pe_rm_init)>("pe_rm_init")(&version, &m_handle, nullptr, &m_message));
    }
    Poe(const Poe&) = delete;
    Poe& operator=(const Poe&) = delete;
    ~Poe()
    {
        if (m_info != nullptr)
            freeJobInfo();
        function<decltype(pe_rm_free)>("pe_rm_free")(&m_handle);
    }

    void submit(std::vector<std::string> words)
    {
        std::array<char*, 2> hosts{};
        job_request_t request{.num_nodes = -1, .tasks_per_node = -1, .total_tasks = -1, .host_names = hosts.data()};
        for (std::size_t index = 1; index + 1 < words.size(); index += 2) {
            if (words[index] == "-nodes")
                request.num_nodes = std::stoi(words[index + 1]);
            else if (words[index] == "-procs")
                request.total_tasks = std::stoi(words[index + 1]);
            else if (words[index] == "-host")
                hosts.front() = words[index + 1].data();
        }
        check(function<decltype(pe_rm_submit_job)>("pe_rm_submit_job")(m_handle, {1, &request}, &m_message));
    }

    void awaitStart()
    {
        pollfd entry{m_events, POLLIN, 0};
        if (poll(&entry, 1, 0) != 1 || nextState(0) != JOB_STATE_RUNNING || poll(&entry, 1, 0) != 0
            || nextState(0) != -1)
            throw std::runtime_error("the start must be reported exactly once");
    }

    int printEvents()
    {
        std::cout << "running " << getpid() << '\n' << std::flush;
        for (int state = JOB_STATE_RUNNING; state != JOB_STATE_RESUMED;) {
            state = nextState(-1);
            std::cout << (state == JOB_STATE_PREEMPTED ? "preempted\n"
                          : state == JOB_STATE_RESUMED ? "resumed\n"
                                                       : "other\n")
                      << std::flush;
        }
        return EXIT_SUCCESS;
    }

    /// Returns 3 if a daemon printed nothing, which is how this poe learns of a failure.
    int run(const std::string& program)
    {
        check(function<decltype(pe_rm_get_job_info)>("pe_rm_get_job_info")(m_handle, &m_info, &m_message));
        std::cout << "step " << m_info->rm_id << " has " << m_info->procs << " tasks\n";
        for (int table = 0; m_info->instance[table] >= 0; ++table)
            std::cout << m_info->protocol[table] << ' ' << m_info->mode[table] << ' ' << m_info->devicename[table]
                      << ' ' << m_info->instance[table] << '\n';
        bool hasSilentDaemon = false;
        for (int index = 0; index < m_info->host_count; ++index) {
            auto& host = m_info->hosts[index];
            std::cout << host.host_name << ' ' << host.host_address;
            for (int task = 0; task < host.task_count; ++task)
                std::cout << ' ' << host.task_ids[task];
            const auto output = outputOfDaemon(index % 2 == 0 ? host.host_address : host.host_name, program);
            std::cout << '\n' << output;
            hasSilentDaemon = hasSilentDaemon || output.empty();
        }
        return hasSilentDaemon ? 3 : EXIT_SUCCESS;
    }

private:
    template <class Function>
    Function* function(const char* name) const
    {
        return reinterpret_cast<Function*>(dlsym(m_library, name));
    }

    int check(int result)
    {
        if (result >= 0)
            return result;
        const std::string message = m_message;
        std::free(m_message);
        throw std::runtime_error(message);
    }

    /// Returns -1 for a timeout.
    int nextState(int timeoutSeconds)
    {
        job_event_t* event = nullptr; // NOLINT(misc-const-correctness): the library writes it
        check(function<decltype(pe_rm_get_event)>("pe_rm_get_event")(m_handle, &event, timeoutSeconds, &m_message));
        const int state = event->event == JOB_STATE_EVENT ? *static_cast<int*>(event->event_data) : -1;
        function<decltype(pe_rm_free_event)>("pe_rm_free_event")(m_handle, &event);
        return state;
    }

    std::string outputOfDaemon(char* machine, const std::string& program)
    {
        std::string daemon = "pmd";
        rm_connect_param parameters{1, &machine, daemon.data()};
        int connection = -1;
        check(function<decltype(pe_rm_connect)>("pe_rm_connect")(m_handle, &parameters, &connection, -1, &m_message));
        const auto line = program + '\n';
        send(connection, line.data(), line.size(), MSG_NOSIGNAL);
        std::string output;
        for (char byte = 0; read(connection, &byte, 1) == 1;)
            output += byte;
        close(connection);
        return output;
    }

    void freeJobInfo()
    {
        for (char** texts : {m_info->protocol, m_info->mode, m_info->devicename}) {
            for (char* const* text = texts; *text != nullptr; ++text)
                std::free(*text);
            std::free(static_cast<void*>(texts));
        }
        for (int index = 0; index < m_info->host_count; ++index) {
            std::free(m_info->hosts[index].host_name);
            std::free(m_info->hosts[index].host_address);
            std::free(m_info->hosts[index].task_ids);
        }
        std::free(m_info->hosts);
        std::free(m_info->instance);
        std::free(m_info->job_name);
        std::free(m_info->rm_id);
        std::free(m_info);
    }

    void* m_library;
    rmhandle_t m_handle = nullptr;
    int m_events = -1;
    job_info_t* m_info = nullptr;
    char* m_message = nullptr;
};

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        Poe poe(secure_getenv("MP_RMLIB"));
        if (secure_getenv("PE_RM_BATCH") == nullptr)
            poe.submit(words);
        poe.awaitStart();
        return words.at(0) == "events" ? poe.printEvents() : poe.run(words.at(0));
    } catch (const std::exception& exception) {
        std::cerr << "poe: " << exception.what() << '\n';
        return EXIT_FAILURE;
    }
}
