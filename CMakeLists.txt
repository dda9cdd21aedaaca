cmake_minimum_required(VERSION 3.19...3.31)
project(winnable LANGUAGES CXX)

option(WINNABLE_STRICT "Treat warnings as errors" OFF)
option(WINNABLE_SANITIZE "Build the modules that `make sanitize` tests, and no other" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Threads REQUIRED)
execute_process(
  COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS solvers/kernel/*.cpp)

# The kernel's part of the solver's version: see solvers/version.py.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS solvers/kernel/*pp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_files})
execute_process(
  COMMAND "${Python_EXECUTABLE}" -I solvers/source_digest.py solvers/kernel
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
set_source_files_properties(solvers/kernel/python/module.cpp
  PROPERTIES COMPILE_DEFINITIONS WINNABLE_SOLVER_VERSION="${version}")

file(GLOB_RECURSE native_sources CONFIGURE_DEPENDS layouts/native/*.cpp)

function(add_module name)
  # Without NOMINSIZE, nanobind would optimise the search for size.
  nanobind_add_module(${name} NOMINSIZE LTO NB_SUPPRESS_WARNINGS ${ARGN})
  if(WINNABLE_STRICT)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  endif()
endfunction()

# Only the kernel has its headers on the path, so the compiled referee cannot use them.
function(add_kernel name)
  add_module(${name} ${sources})
  target_include_directories(${name} PRIVATE solvers/kernel)
  target_link_libraries(${name} PRIVATE Threads::Threads)
  # A fused multiply-add rounds differently, and a fair hint must be the same on every processor.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
  # Much of the compiler's time would go to reading these again for each file.
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <functional> <optional> <span> <stdexcept> <thread> <vector>
    solvers/kernel/model/position.hpp solvers/kernel/support/budget.hpp
    solvers/kernel/support/state_store.hpp)
endfunction()

function(sanitize name sanitizers)
  # With all their calls inlined and instrumented, the [[gnu::flatten]] functions compile slowly.
  target_compile_options(${name} PRIVATE
    -fsanitize=${sanitizers} -g1 -UNDEBUG -Dflatten=noinline ${ARGN})
  target_link_options(${name} PRIVATE -fsanitize=${sanitizers})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

if(WINNABLE_SANITIZE)
  # The files of a folder are compiled as one, so that what they share is instrumented only once.
  # Names in their unnamed namespaces must therefore differ.
  foreach(source IN LISTS sources native_sources)
    get_filename_component(folder "${source}" DIRECTORY)
    file(RELATIVE_PATH folder "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # It uses the names of the Klondike search, and its neighbours have some of the same.
  set_source_files_properties(solvers/kernel/fair/klondike_sampling.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  # UBSan's checks of each pointer would add a third to the tests' time. ASan finds a bad one when
  # it is used, and the one cast that could misalign has a static_assert.
  add_kernel(asan_kernel)
  sanitize(asan_kernel address,undefined -O1 -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
    -fno-sanitize=null,alignment,object-size,pointer-overflow)
  add_kernel(tsan_kernel)
  sanitize(tsan_kernel thread -Og)
  add_module(asan_native ${native_sources})
  sanitize(asan_native address,undefined -O1 -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
else()
  add_kernel(_kernel)
  install(TARGETS _kernel LIBRARY DESTINATION winnable/solvers)
  add_module(_native ${native_sources})
  install(TARGETS _native LIBRARY DESTINATION winnable/layouts)
endif()
