include("${CMAKE_CURRENT_LIST_DIR}/SinewTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SinewPack.cmake")
