
if(NOT TARGET hip::host)
  add_library(hip::host INTERFACE IMPORTED)
  set_target_properties(hip::host PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
    INTERFACE_LINK_LIBRARIES hip::amdhip64)

  # Kernels are ordinary C++ to our headers, so the project's own compiler builds them.
  add_library(hip::device INTERFACE IMPORTED)
  set_target_properties(hip::device PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()

set(HIP_PLATFORM amd)
set(HIP_LIB_INSTALL_DIR "${hip_LIB_INSTALL_DIR}")
foreach(_anyroc_name hip HIP)
  set(${_anyroc_name}_LIBRARY hip::host hip::device)
  set(${_anyroc_name}_LIBRARIES hip::host hip::device)
endforeach()
