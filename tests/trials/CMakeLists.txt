# The stage and the judges make one unit and the cast another, which holds every type of Agent.
file(GLOB stage CONFIGURE_DEPENDS stage/*.cpp promises/*.cpp trial.cpp log.cpp replay.cpp)
file(GLOB cast CONFIGURE_DEPENDS cast/*.cpp)
add_library(wits_trial_parts OBJECT ${stage} ${cast})
set_source_files_properties(${stage} PROPERTIES UNITY_GROUP stage)
set_source_files_properties(${cast} PROPERTIES UNITY_GROUP cast)
set_target_properties(wits_trial_parts PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(wits_trial_parts PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(wits_trial_parts PUBLIC wits_library Threads::Threads)
if(TARGET wits_recast)
    target_link_libraries(wits_trial_parts PUBLIC wits_recast)
    target_compile_definitions(wits_trial_parts PRIVATE WITS_TRIALS_HAVE_RECAST)
endif()

add_executable(trials main.cpp)
target_link_libraries(trials PRIVATE wits_trial_parts)
# In 31011 a guard dies as it opens a door.
add_test(NAME "a sample of the drawn trials keeps every promise"
         COMMAND trials --threads 1 0-99 31011)

add_executable(wits_trial_tests tests.cpp)
target_link_libraries(wits_trial_tests PRIVATE wits_trial_parts wits_test_support)
doctest_discover_tests(wits_trial_tests)
