# The sinew command, and what goes with it.
set(share ${CMAKE_INSTALL_DATAROOTDIR})
install(TARGETS sinew_cli EXPORT Sinew)
set(SINEW_VIEWER_PAGE ${Sinew_BINARY_DIR}/viewer/page.html CACHE FILEPATH "The page that make web built")
install(FILES ${SINEW_VIEWER_PAGE} DESTINATION ${share}/sinew RENAME viewer.html OPTIONAL)
install(FILES docs/graph.schema.json DESTINATION ${share}/sinew)
install(FILES cli/help/shells/bash.sh DESTINATION ${share}/bash-completion/completions RENAME sinew)
install(FILES cli/help/shells/zsh.zsh DESTINATION ${share}/zsh/site-functions RENAME _sinew)
install(FILES cli/help/shells/fish.fish DESTINATION ${share}/fish/vendor_completions.d RENAME sinew.fish)

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT sinew.1 COMMAND sinew_cli --man > sinew.1 DEPENDS sinew_cli VERBATIM)
    add_custom_target(man_page ALL DEPENDS sinew.1)
    install(FILES ${Sinew_BINARY_DIR}/sinew.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(SINEW_BUNDLE)
    install(DIRECTORY ${SINEW_BUNDLE}/bin/ TYPE BIN FILES_MATCHING PATTERN *.dll)
    install(DIRECTORY ${SINEW_BUNDLE}/licences DESTINATION ${manual_folder})
endif()

# A meshoptimizer from .deps goes with the command, which must outlive the checkout.
cmake_path(SET own_dependencies ${Sinew_SOURCE_DIR}/.deps)
cmake_path(IS_PREFIX own_dependencies ${MESHOPT_LIBRARY} meshopt_is_ours)
if(meshopt_is_ours)
    file(REAL_PATH ${MESHOPT_LIBRARY} meshopt_file)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    install(FILES ${meshopt_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/sinew)
    set_target_properties(sinew_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}/sinew")

    # Its licence is the last comment of its header.
    file(READ ${MESHOPT_INCLUDE}/meshoptimizer.h header)
    string(FIND "${header}" "/*" start REVERSE)
    string(SUBSTRING "${header}" ${start} -1 notice)
    string(REGEX REPLACE "\n \\*[ /]?|^/\\*+" "\n" notice "${notice}")
    file(WRITE ${Sinew_BINARY_DIR}/LICENSE.meshoptimizer "meshoptimizer${notice}")
    install(FILES ${Sinew_BINARY_DIR}/LICENSE.meshoptimizer DESTINATION ${manual_folder})
endif()
