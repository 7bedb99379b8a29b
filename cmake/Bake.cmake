# libsinew-bake, the builder and the baker: needs only a C compiler and libc.
sinew_sources(bake_sources src/scene src/bake src/document src/builder)

add_library(sinew_bake_objects OBJECT ${bake_sources})
sinew_compile(sinew_bake_objects)
set_target_properties(sinew_bake_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(sinew_bake_objects PRIVATE $<$<BOOL:${SINEW_SHARED}>:SN_BUILDING_SHARED>)

sinew_library(sinew_bake STATIC bake sinew-bake $<TARGET_OBJECTS:sinew_bake_objects>)
target_link_libraries(sinew_bake PUBLIC sinew)
if(SINEW_SHARED)
    # The baker runs kernels that libsinew does not export, so this one holds the runtime as well.
    sinew_library(sinew_bake_shared SHARED bake_shared sinew-bake
        $<TARGET_OBJECTS:sinew_bake_objects> $<TARGET_OBJECTS:sinew_objects>)
endif()
