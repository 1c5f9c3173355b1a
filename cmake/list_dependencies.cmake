# Run by CPack. The tarball gets the dependencies that were worked out for the .deb, as `apt satisfy` takes them.
file(GLOB deb ${CPACK_PACKAGE_DIRECTORY}/${CPACK_PACKAGE_NAME}_${CPACK_PACKAGE_VERSION}_*.deb)
if(CPACK_GENERATOR STREQUAL "TGZ" AND deb)
    execute_process(COMMAND dpkg-deb --field ${deb} Depends
        OUTPUT_FILE ${CPACK_TEMPORARY_DIRECTORY}/share/doc/minnow/depends.txt COMMAND_ERROR_IS_FATAL ANY)
endif()
