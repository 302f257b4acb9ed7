# Links nothing of the engine, so it can't borrow the allocator's mistakes.
add_library(schedule_checker STATIC schedule_checker.cpp)

add_library(engine_fixtures STATIC
    block_audit.cpp facility_audit.cpp fixtures.cpp journal_audit.cpp local_cluster.cpp private_slurm.cpp
    random_commands.cpp shared_clusters.cpp stand_ins.cpp)
target_link_libraries(engine_fixtures PUBLIC toroid_backends schedule_checker)
