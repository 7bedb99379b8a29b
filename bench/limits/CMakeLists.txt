set(support ${Sinew_SOURCE_DIR}/tests/support)
sinew_sources(bulk_sources ${support}/bulk)
add_library(bulk STATIC ${bulk_sources} ${support}/fbx_binary.c)
sinew_compile(bulk)
target_include_directories(bulk PUBLIC ${Sinew_SOURCE_DIR}/tests)
target_link_libraries(bulk PUBLIC sinew_tools)

add_executable(limits_growth dimensions.c growth.c)
sinew_compile(limits_growth)
target_link_libraries(limits_growth PRIVATE bulk)

add_executable(limits_refusals large.c refusals.c running.c)
sinew_compile(limits_refusals)
target_link_libraries(limits_refusals PRIVATE bulk)

add_executable(limits_commands commands.c dimensions.c running.c)
sinew_compile(limits_commands)
target_link_libraries(limits_commands PRIVATE bulk)
