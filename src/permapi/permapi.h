// SPDX-License-Identifier: GPL-3.0-only
#pragma once

/* The C interface of libpermapi, through which IBM's poe uses Toroid as its resource manager.
 *
 * The names are those of IBM's resource manager interface. This was written without IBM's header, so the order of the
 * members and the values of the constants are Toroid's. For a real poe, build the library with IBM's header in place of
 * this one.
 *
 * A function returns a negative number if it fails, and then sets *error_msg to a text that the caller must free(). */

/* NOLINTBEGIN(readability-identifier-naming, modernize-*, performance-enum-size): this is C, with IBM's names */
#ifdef __cplusplus
extern "C" {
#endif

#define RM_API_VERSION 1300

typedef void* rmhandle_t;

typedef struct {
    char* protocols; /* such as "mpi,lapi" */
    char* adapter_usage; /* "shared" or "dedicated" */
    char* adapter_type; /* "sn_all", "sn_single" or an adapter's name */
    char* mode; /* "US" or "IP" */
    char* instances;
    char* dev_type;
} network_usage_t;

/* A count of -1 and a null text mean that the user gave none. */
typedef struct {
    int num_nodes;
    int tasks_per_node;
    int total_tasks;
    network_usage_t network_usage;
    char* task_affinity;
    char* pool; /* the partition */
    char** host_names; /* one for each task, and then null */
} job_request_t;

typedef struct {
    int job_format; /* 1 if job_command is a job_request_t, and 2 if it names a file */
    void* job_command;
} job_command_t;

typedef struct {
    char* host_name;
    char* host_address;
    int task_count;
    int* task_ids;
} host_usage_t;

/* The caller must free() this structure, and every array and text in it but rset_name. A network table is one
 * combination of protocol, adapter and instance. */
typedef struct {
    char* job_name;
    char* rm_id; /* the step, such as "7.0" */
    int procs; /* the number of tasks */
    int max_instances;
    int job_key; /* differs among the steps that run at one time */
    int check_pointable;
    /* The next four arrays have an entry for each network table. A null ends the first three, and -1 the fourth. */
    char** protocol;
    char** mode;
    char** devicename;
    int* instance;
    int num_network; /* the number of different adapters */
    int host_count;
    host_usage_t* hosts;
    const char* rset_name; /* an AIX resource set; always "RSET_NONE" */
    int endpoints;
} job_info_t;

typedef enum {
    JOB_ERROR_EVENT,
    JOB_STATE_EVENT,
    JOB_TIMER_EVENT,
    JOB_CKPT_IN_PROGRESS,
    JOB_CKPT_COMPLETE
} event_type_t;
enum { JOB_STATE_RUNNING, JOB_STATE_NOTRUN, JOB_STATE_PREEMPTED, JOB_STATE_RESUMED };

typedef struct {
    event_type_t event;
    void* event_data; /* for JOB_STATE_EVENT, an int with the state */
} job_event_t;

typedef struct {
    int machine_count;
    char** machine_name; /* host names or addresses from job_info_t */
    char* executable;
} rm_connect_param;

/* Returns a descriptor that is readable while an event waits. rm_id must be null, as there are no checkpoints. */
int pe_rm_init(int* rmapi_version, rmhandle_t* resource_mgr, char* rm_id, char** error_msg);
/* Does nothing within a step. Outside one it returns only on failure: poe is started again within a new step. */
int pe_rm_submit_job(rmhandle_t resource_mgr, job_command_t job_cmd, char** error_msg);
/* The first event is JOB_STATE_RUNNING. JOB_STATE_PREEMPTED comes two seconds before the job's processes are stopped,
 * and JOB_STATE_RESUMED when they go on. Without an event, the call waits rm_timeout seconds, or for ever if that is
 * negative, and gives JOB_TIMER_EVENT. No timeout counts the time for which the job is stopped. */
int pe_rm_get_event(rmhandle_t resource_mgr, job_event_t** job_event, int rm_timeout, char** error_msg);
int pe_rm_free_event(rmhandle_t resource_mgr, job_event_t** job_event);
int pe_rm_get_job_info(rmhandle_t resource_mgr, job_info_t** job_info, char** error_msg);
/* Starts the daemon on each machine, and stores a socket to its standard input and output in rm_sockfds. */
int pe_rm_connect(rmhandle_t resource_mgr, rm_connect_param* connect_param, int* rm_sockfds, int rm_timeout,
                  char** error_msg);
/* Accepts and ignores poe's reports about checkpoints. */
int pe_rm_send_event(rmhandle_t resource_mgr, job_event_t* job_event, char** error_msg);
/* Waits a few seconds for the daemons to exit, and releases the handle. */
void pe_rm_free(rmhandle_t* resource_mgr);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(readability-identifier-naming, modernize-*, performance-enum-size) */
