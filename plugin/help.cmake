# ParaView makes the pages for its Help window from the XML, with an XSLT program and Qt's help
# generator. Sets `build_help` to whether both are there for the package `qt`.

# Debian's Qt5Config.cmake fails outright unless one of the components is found.
find_package(${qt} QUIET COMPONENTS Core Help)
if(qt STREQUAL "Qt6")
  # Qt 6 keeps its programs in a package of their own, and has no xmlpatterns.
  find_package(Qt6ToolsTools QUIET)
  find_program(xsltproc_executable xsltproc)
  set(xslt_program "${xsltproc_executable}")
elseif(TARGET Qt5::qhelpgenerator)
  # Debian's /usr/bin/xmlpatterns is a stub that is there even when the tool is not.
  get_target_property(help_generator Qt5::qhelpgenerator IMPORTED_LOCATION)
  get_filename_component(qt_programs "${help_generator}" DIRECTORY)
  find_program(qt_xmlpatterns_executable xmlpatterns PATHS "${qt_programs}" NO_DEFAULT_PATH)
  set(xslt_program "${qt_xmlpatterns_executable}")
endif()

if(TARGET ${qt}::qhelpgenerator AND xslt_program)
  set(build_help ON)
else()
  set(build_help OFF)
  message(STATUS "No help pages: they need qhelpgenerator, and xmlpatterns (Qt 5) or xsltproc (Qt 6)")
endif()
