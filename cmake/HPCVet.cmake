# Adds a build target that runs hpcvet on the sources of other targets.
#
#   include(HPCVet)
#   hpcvet_add_check(<name> TARGETS <target>... [ALL]
#                    [OPTIONS <option>...] [LINK_OPTIONS <option>...])
#
# Each source file is checked by a rule of its own, so the build tool checks again
# only what changed. The findings of all files are printed on every build of <name>.
# OPTIONS say what to check, such as -strict. LINK_OPTIONS say how to report it,
# such as -fail-on=error. HPCVET_EXECUTABLE names the program.

include_guard(GLOBAL)
cmake_policy(VERSION 3.20)

find_program(HPCVET_EXECUTABLE hpcvet DOC "The hpcvet program")

function(hpcvet_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "TARGETS;OPTIONS;LINK_OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_TARGETS)
    message(FATAL_ERROR "hpcvet_add_check(${name}) needs TARGETS, and takes only ALL, OPTIONS and LINK_OPTIONS besides")
  endif()
  if(NOT HPCVET_EXECUTABLE)
    message(FATAL_ERROR "hpcvet was not found: put it on the PATH, or set HPCVET_EXECUTABLE")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "hpcvet needs a compile database, which only the Ninja and Makefile generators write")
  endif()

  set(sources "")
  set(generators "")
  foreach(target IN LISTS arg_TARGETS)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(build_folder ${target} BINARY_DIR)
    get_target_property(listed ${target} SOURCES)
    foreach(source IN LISTS listed)
      string(TOLOWER "${source}" lower)
      if(source MATCHES "\\$<" AND NOT source MATCHES "^\\$<TARGET_OBJECTS:")
        message(WARNING "hpcvet does not check ${source} of ${target}: it is a generator expression")
      elseif(lower MATCHES "\\.(c|cc|cp|cpp|cxx|c\\+\\+|cppm|ccm|cxxm|c\\+\\+m|ixx|cu|hip|f|for|ftn|fpp|f77|f90|f95|f03|f08|f18|f23|cuf)$")
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE path)
        if(NOT EXISTS "${path}")
          # It is generated. Make knows the rule for it only in the target's own folder.
          cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${build_folder}" NORMALIZE OUTPUT_VARIABLE path)
          if(NOT build_folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
            list(APPEND generators ${target})
          endif()
        endif()
        list(APPEND sources "${path}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES sources)

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.hpcvet")
  set(results "")
  foreach(source IN LISTS sources)
    string(SHA1 key "${source}")
    string(SUBSTRING "${key}" 0 12 key)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${CMAKE_SOURCE_DIR}" OUTPUT_VARIABLE shown)
    set(result "${folder}/${key}.results")
    add_custom_command(
      OUTPUT "${result}"
      COMMAND "${HPCVET_EXECUTABLE}" ${arg_OPTIONS} -p "${CMAKE_BINARY_DIR}"
              -save "${result}" -depfile "${result}.d" "${source}"
      DEPENDS "${source}" "${HPCVET_EXECUTABLE}"
      DEPFILE "${result}.d"
      COMMENT "hpcvet ${shown}"
      VERBATIM)
    list(APPEND results "${result}")
  endforeach()

  # A file holds the list, which can be longer than a command line.
  list(JOIN results "\n" lines)
  file(WRITE "${folder}/list" "${lines}\n")
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all}
    COMMAND "${HPCVET_EXECUTABLE}" link ${arg_LINK_OPTIONS} "@${folder}/list"
    DEPENDS ${results}
    COMMENT "hpcvet link"
    USES_TERMINAL VERBATIM)
  if(generators)
    add_dependencies(${name} ${generators})
  endif()
endfunction()
