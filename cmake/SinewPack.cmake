# sinew_add_pack(<target> SOURCE <graph or model> [OUTPUT <pack>] [HEADER <file.h>] [LIBRARY]
#                [WHOLE] [EXCLUDE_FROM_ALL] [OPTIONS <options of sinew bake>...])
# Bakes a pack as part of the build, each clip in a step of its own. See docs/farms.md.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

set(SINEW_COMMAND "" CACHE FILEPATH "The sinew that bakes packs, if not this build's or package's")

# `tool` is for the build. `tool_now` can run while configuring, or is empty: a sinew that this
# build makes is there only once a pack's step has noted its path.
function(sinew_find_tool note)
    if(SINEW_COMMAND)
        set(tool "${SINEW_COMMAND}")
        set(tool_now "${SINEW_COMMAND}")
    elseif(NOT TARGET Sinew::cli)
        message(FATAL_ERROR "sinew_add_pack needs the sinew command: set SINEW_TOOLS, or SINEW_COMMAND to its path")
    else()
        set(tool "$<TARGET_FILE:Sinew::cli>")
        get_target_property(is_imported Sinew::cli IMPORTED)
        if(is_imported)
            get_target_property(tool_now Sinew::cli LOCATION)
        else()
            file(STRINGS "${note}" tool_now ENCODING UTF-8)
        endif()
    endif()
    set(tool "${tool}" PARENT_SCOPE)
    set(tool_now "${tool_now}" PARENT_SCOPE)
endfunction()

# Sets `clips`, and has CMake run again when a file that decides them changes. They are empty if
# the source cannot be read yet; the pack is then baked whole, and that step says what is wrong.
function(sinew_list_clips folder)
    set(clips "")
    if(tool_now)
        execute_process(COMMAND "${tool_now}" bake ${ARGN} --list -o "${folder}/clips.txt" --json
            RESULT_VARIABLE status OUTPUT_VARIABLE report ERROR_QUIET)
    endif()
    if(tool_now AND status EQUAL 0)
        file(STRINGS "${folder}/clips.txt" clips)
        string(JSON files GET "${report}" files)
        string(JSON count LENGTH "${files}")
        math(EXPR last "${count} - 1")
        foreach(i RANGE ${last})
            string(JSON file GET "${files}" ${i})
            set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
        endforeach()
    endif()
    set(clips "${clips}" PARENT_SCOPE)
    if(NOT tool_now OR NOT status EQUAL 0)
        set(is_unlisted TRUE PARENT_SCOPE)
    endif()
endfunction()

# One run of `sinew bake`. What follows its arguments is more of add_custom_command's.
function(sinew_add_bake output depfile comment)
    add_custom_command(OUTPUT "${output}"
        COMMAND "${tool}" bake -o "${output}" --depfile "${depfile}" --quiet ${ARGN}
        DEPENDS "${tool}" "${source}" DEPFILE "${depfile}" COMMENT "${comment}" VERBATIM)
endfunction()

function(sinew_add_pack target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "LIBRARY;WHOLE;EXCLUDE_FROM_ALL" "SOURCE;OUTPUT;HEADER" OPTIONS)
    if(NOT arg_SOURCE OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "sinew_add_pack(${target}) takes SOURCE <file> [OUTPUT <pack>] [HEADER <file.h>] "
            "[LIBRARY] [WHOLE] [EXCLUDE_FROM_ALL] [OPTIONS ...]")
    endif()
    if(NOT arg_OUTPUT)
        set(arg_OUTPUT "${target}.snp")
    endif()
    get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
    get_filename_component(pack "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(pack_folder "${pack}" DIRECTORY)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.parts")
    set(note "${folder}/tool.txt")
    file(MAKE_DIRECTORY "${folder}" "${pack_folder}")
    if(NOT EXISTS "${note}")
        file(TOUCH "${note}")
    endif()
    sinew_find_tool("${note}")

    set(first "${source}" ${arg_OPTIONS})
    if(arg_LIBRARY)
        list(APPEND first --library)
    endif()
    set(clips "")
    set(is_unlisted FALSE)
    if(NOT arg_WHOLE)
        sinew_list_clips("${folder}" ${first})
    endif()
    # The header is replaced only if it differs, so a changed clip recompiles nothing.
    if(arg_HEADER)
        get_filename_component(header "${arg_HEADER}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
        get_filename_component(draft "${header}" NAME)
        list(APPEND first --header "${folder}/${draft}"
            COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${folder}/${draft}" "${header}" BYPRODUCTS "${header}")
    endif()
    if(is_unlisted) # the next build configures again, and lists them
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${note}")
        file(GENERATE OUTPUT "${folder}/tool-$<CONFIG>.txt" CONTENT "${tool}")
        list(APPEND first COMMAND "${CMAKE_COMMAND}" -E copy "${folder}/tool-$<CONFIG>.txt" "${note}")
    endif()

    if("${clips}" STREQUAL "")
        sinew_add_bake("${pack}" "${folder}/whole.d" "Baking ${target}" ${first})
    else()
        set(timing "${folder}/timing.snp")
        sinew_add_bake("${timing}" "${timing}.d" "Baking the timing of ${target}" --no-poses ${first})
        set(parts "")
        set(number 0) # some file systems would take "walk" and "Walk" for one
        foreach(clip IN LISTS clips)
            string(REPLACE "#" "" name "${clip}")
            math(EXPR number "${number} + 1")
            set(part "${folder}/${number}-${name}.snp")
            sinew_add_bake("${part}" "${part}.d" "Baking clip ${name} of ${target}"
                "${source}" ${arg_OPTIONS} "--clips=${clip}")
            list(APPEND parts "${part}")
        endforeach()
        list(JOIN parts "\n" lines)
        file(GENERATE OUTPUT "${folder}/parts.txt" CONTENT "${lines}\n")
        add_custom_command(OUTPUT "${pack}"
            COMMAND "${tool}" link "${timing}" --parts "${folder}/parts.txt" -o "${pack}" --quiet
            DEPENDS "${timing}" "${folder}/parts.txt" ${parts} COMMENT "Linking ${target}" VERBATIM)
    endif()

    set(all ALL)
    if(arg_EXCLUDE_FROM_ALL)
        set(all "")
    endif()
    add_custom_target(${target} ${all} DEPENDS "${pack}")
endfunction()

cmake_policy(POP)
