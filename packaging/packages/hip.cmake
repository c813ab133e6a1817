
get_filename_component(hip_BIN_INSTALL_DIR "${hip_LIB_INSTALL_DIR}/../bin" ABSOLUTE)
foreach(_anyroc_name hip HIP)
  set(${_anyroc_name}_LIBRARY hip::host hip::device)
  set(${_anyroc_name}_LIBRARIES hip::host hip::device)
  set(${_anyroc_name}_LIB_INSTALL_DIR "${hip_LIB_INSTALL_DIR}")
  set(${_anyroc_name}_BIN_INSTALL_DIR "${hip_BIN_INSTALL_DIR}")
  set(${_anyroc_name}_HIPCC_EXECUTABLE "${hip_BIN_INSTALL_DIR}/hipcc")
  set(${_anyroc_name}_HIPCONFIG_EXECUTABLE "${hip_BIN_INSTALL_DIR}/hipconfig")
endforeach()

# The libraries have AMD's interface on every device.
set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)

# enable_language(HIP) looks only along PATH, where it may find a clang++ that needs ROCm.
get_filename_component(_anyroc_clang "${hip_LIB_INSTALL_DIR}/../llvm/bin/clang++" ABSOLUTE)
if(NOT CMAKE_HIP_COMPILER AND "$ENV{HIPCXX}" STREQUAL "" AND EXISTS "${_anyroc_clang}")
  set(CMAKE_HIP_COMPILER "${_anyroc_clang}" CACHE FILEPATH "HIP compiler" FORCE)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/hip-platform.cmake")

if(NOT TARGET hip::host)
  _anyroc_add_platform_target(hip::host hip::amdhip64)

  add_library(hip::device INTERFACE IMPORTED)
  set_target_properties(hip::device PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
  # Any other compiler takes kernels as plain C++, if they need no rewriting.
  get_filename_component(_anyroc_compiler "${CMAKE_CXX_COMPILER}" REALPATH)
  get_filename_component(_anyroc_hipcc "${hip_HIPCC_EXECUTABLE}" REALPATH)
  if(_anyroc_compiler STREQUAL _anyroc_hipcc)
    set_target_properties(hip::device PROPERTIES
      INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-xhip>")
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/hip-commands.cmake")
