add_subdirectory(data)
add_subdirectory(time)
add_subdirectory(stacks)

# The page's script and style are bundled in the build folder, so the source tree gets no node_modules.
set(web "${CMAKE_CURRENT_BINARY_DIR}/web")
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*.ts web/*.css)
set(manifests "${PROJECT_SOURCE_DIR}/package.json" "${PROJECT_SOURCE_DIR}/package-lock.json")
file(MAKE_DIRECTORY "${web}")

add_custom_command(
  OUTPUT "${web}/node_modules/.package-lock.json"
  COMMAND "${CMAKE_COMMAND}" -E copy ${manifests} .
  COMMAND "${NPM}" ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  WORKING_DIRECTORY "${web}"
  DEPENDS ${manifests}
  COMMENT "Installing esbuild and uPlot"
  VERBATIM)
add_custom_command(
  OUTPUT "${web}/assets.cpp"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf source
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/web" source
  COMMAND node_modules/.bin/esbuild script=source/main.ts style=source/style/main.css --outdir=. --bundle --minify
          --format=iife --target=chrome111,firefox113,safari16.4 --log-level=warning
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  WORKING_DIRECTORY "${web}"
  DEPENDS "${web}/node_modules/.package-lock.json" ${web_sources} embed.cmake
  COMMENT "Bundling the HTML report's script and style"
  VERBATIM)

apdkit_library(importer_html importer_html_stacks)
target_sources(importer_html PRIVATE "${web}/assets.cpp")
