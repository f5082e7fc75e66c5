option(CLRESAMPLE_PICTURES "Read and write PNG and JPEG on the command line" ON)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)

# Arrays and their files, which the tests link too.
file(GLOB sources CONFIGURE_DEPENDS data/*.cpp files/*.cpp)
add_library(clresample_cli_files STATIC ${sources})
clresample_target_defaults(clresample_cli_files)
target_include_directories(clresample_cli_files PUBLIC .)
target_link_libraries(clresample_cli_files PUBLIC clresample::clresample
                      PRIVATE clresample_platform)

if(CLRESAMPLE_PICTURES)
  find_package(PNG)
  find_package(JPEG)
  find_path(EXIF_INCLUDE_DIR libexif/exif-data.h)
  find_library(EXIF_LIBRARY exif)
  if(NOT (PNG_FOUND AND JPEG_FOUND AND EXIF_INCLUDE_DIR AND EXIF_LIBRARY))
    message(FATAL_ERROR "Pictures need libpng, libjpeg-turbo and libexif. Install them, or "
                        "configure with -DCLRESAMPLE_PICTURES=OFF for .npy files alone.")
  endif()
  target_sources(clresample_cli_files PRIVATE files/codecs/codec.cpp files/codecs/jpeg.cpp
                 files/codecs/png.cpp)
  target_include_directories(clresample_cli_files SYSTEM PRIVATE ${EXIF_INCLUDE_DIR})
  target_link_libraries(clresample_cli_files PUBLIC PNG::PNG JPEG::JPEG PRIVATE ${EXIF_LIBRARY})
else()
  target_sources(clresample_cli_files PRIVATE files/codecs/none.cpp)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp arguments/*.cpp commands/*.cpp device/*.cpp)
add_executable(clresample_cli ${sources})
clresample_target_defaults(clresample_cli)
target_link_libraries(clresample_cli PRIVATE clresample_cli_files clresample_bench
                      clresample_platform CLI11::CLI11 nlohmann_json::nlohmann_json OpenCL::OpenCL)
if(WIN32)
  # Makes the arguments, and the paths that fopen takes, UTF-8.
  target_sources(clresample_cli PRIVATE ../platform/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
endif()
if(NOT MSVC)
  # Nothing in these is hot, and optimising their templates would slow the first build.
  set_source_files_properties(arguments/parse.cpp report_json.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# Relative search paths let bin/ and lib/ move together, whether built or installed.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(clresample_cli PROPERTIES OUTPUT_NAME clresample BUILD_RPATH_USE_ORIGIN ON)
if(APPLE)
  set_property(TARGET clresample_cli APPEND PROPERTY INSTALL_RPATH "@loader_path/${libraries}")
else()
  set_property(TARGET clresample_cli APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${libraries}")
endif()
install(TARGETS clresample_cli)
