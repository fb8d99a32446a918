# Installing, and the packages. Every installed file finds the others by a relative path, so the
# tree can be moved.
set(source ${PROJECT_SOURCE_DIR})
set(cmake_dir ${CMAKE_INSTALL_DATADIR}/cmake/Turnwise)
set(pc_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(TARGETS turnwise)
file(GLOB games CONFIGURE_DEPENDS ${source}/config/*/game.ini)
list(TRANSFORM games REPLACE "/game\\.ini$" "")
install(DIRECTORY ${games} ${source}/config/locale DESTINATION ${TURNWISE_DATA_DIR}/games)
install(FILES ${PROJECT_BINARY_DIR}/turnwise.pot DESTINATION ${TURNWISE_DATA_DIR})
install(DIRECTORY ${source}/plugin_api/templates DESTINATION ${TURNWISE_DATA_DIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/web DESTINATION ${TURNWISE_DATA_DIR} OPTIONAL) # ./run web
# What `export` needs. xxHash is compiled in, so no library of an export leads to its notice.
install(DIRECTORY export DESTINATION ${TURNWISE_DATA_DIR})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/export ${PROJECT_BINARY_DIR}/export SYMBOLIC)
find_file(XXHASH_NOTICE NAMES doc/libxxhash-dev/copyright licenses/xxhash/LICENSE PATHS /usr/share)
if(XXHASH_NOTICE)
    configure_file(${XXHASH_NOTICE} ${PROJECT_BINARY_DIR}/licences/xxhash.txt COPYONLY)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION ${TURNWISE_DATA_DIR})
endif()
install(DIRECTORY ${source}/plugin_api/include/ TYPE INCLUDE)

# The manual, with all that it links to. A modder has no checkout to read the plugins in.
install(FILES ${source}/README.md ${source}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${source}/docs ${source}/plugins TYPE DOC
        PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${source}/tests/scenarios DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests)
turnwise_way(to_games ${CMAKE_INSTALL_DOCDIR} ${TURNWISE_DATA_DIR}/games)
turnwise_way(to_headers ${CMAKE_INSTALL_DOCDIR}/plugin_api ${CMAKE_INSTALL_INCLUDEDIR})
file(CREATE_LINK ${to_games} ${CMAKE_CURRENT_BINARY_DIR}/config SYMBOLIC)
file(CREATE_LINK ${to_headers} ${CMAKE_CURRENT_BINARY_DIR}/include SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/config TYPE DOC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/include DESTINATION ${CMAKE_INSTALL_DOCDIR}/plugin_api)

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT turnwise.6 DEPENDS turnwise COMMAND turnwise --man > turnwise.6)
    add_custom_target(man_page ALL DEPENDS turnwise.6)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/turnwise.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
endif()
install(FILES turnwise.bash RENAME turnwise
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES turnwise.zsh RENAME _turnwise
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES turnwise.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

turnwise_way(PC_TO_BIN ${pc_dir} ${CMAKE_INSTALL_BINDIR})
turnwise_way(PC_TO_HEADERS ${pc_dir} ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(turnwise.pc.in turnwise.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/turnwise.pc DESTINATION ${pc_dir})

include(CMakePackageConfigHelpers)
function(write_cmake_package folder TO_BIN TO_HEADERS TO_PLUGIN_HEADERS)
    configure_file(TurnwiseConfig.cmake.in ${folder}/TurnwiseConfig.cmake @ONLY)
    configure_file(${source}/plugin_api/TurnwisePlugin.cmake ${folder}/ COPYONLY)
    write_basic_package_version_file(${folder}/TurnwiseConfigVersion.cmake
                                     COMPATIBILITY SameMajorVersion)
endfunction()
write_cmake_package(${PROJECT_BINARY_DIR} . include public_headers)
turnwise_way(to_bin ${cmake_dir} ${CMAKE_INSTALL_BINDIR})
turnwise_way(to_headers ${cmake_dir} ${CMAKE_INSTALL_INCLUDEDIR})
write_cmake_package(${CMAKE_CURRENT_BINARY_DIR}/cmake ${to_bin} ${to_headers}
                    ${to_headers}/turnwise/plugins)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/cmake/ DESTINATION ${cmake_dir})

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME turnwise-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "Turnwise maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine for turn-based grid games")
set(CPACK_PACKAGE_DESCRIPTION "Every rule is a plugin, every number is in an INI file, and both can be
changed while the game runs. With the bundled games, and all that a modder needs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev, binutils, fontconfig, fonts-paratype, zip")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config, gettext")
include(CPack)
