# Script: writes the kernel INPUT, with its includes expanded from the folder ROOT, to OUTPUT as
# the bytes of an array initialiser. Comments are dropped, so editing one leaves caches valid.
cmake_minimum_required(VERSION 3.21)

function(expand path result)
  get_property(seen GLOBAL PROPERTY seen_files)
  if(path IN_LIST seen)
    set(${result} "" PARENT_SCOPE)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY seen_files ${path})

  file(READ ${path} text)
  string(REGEX REPLACE " *//[^\n]*|#pragma once" "" text "${text}")
  string(REGEX MATCHALL "#include \"[^\"]+\"" directives "${text}")
  foreach(directive IN LISTS directives)
    string(REGEX REPLACE "#include \"(.+)\"" "\\1" name "${directive}")
    expand(${ROOT}/${name} included)
    string(REPLACE "${directive}" "${included}" text "${text}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

expand(${INPUT} source)
string(REGEX REPLACE "\n[ \n]+" "\n" source "${source}")
string(HEX "${source}" digits)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "${bytes}\n")
