# Script: writes the kernel file INPUT to OUTPUT as the bytes of an array initialiser. Comments are
# dropped, so editing one leaves caches valid.
cmake_minimum_required(VERSION 3.21)

file(READ ${INPUT} source)
string(REGEX REPLACE " *//[^\n]*|#pragma once" "" source "${source}")
string(REGEX REPLACE "\n[ \n]+" "\n" source "${source}")
string(HEX "${source}" digits)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "${bytes}\n")
