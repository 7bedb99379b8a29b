# The city, and a pack and a library for each of its rigs. Their clips are too small to bake apart.
add_executable(city EXCLUDE_FROM_ALL main.c)
sinew_compile(city)
target_link_libraries(city PRIVATE sinew)
foreach(rig child fox heron troll)
    sinew_add_pack(city_${rig} SOURCE ${rig}.yaml OUTPUT ${rig}.snp WHOLE EXCLUDE_FROM_ALL)
    sinew_add_pack(city_${rig}_pastimes SOURCE ${rig}_pastimes.yaml OUTPUT ${rig}_pastimes.snp
        LIBRARY WHOLE EXCLUDE_FROM_ALL)
    add_dependencies(city city_${rig} city_${rig}_pastimes)
endforeach()

add_dependencies(tests city)
add_test(NAME examples.city COMMAND city ${CMAKE_CURRENT_BINARY_DIR})
