# What building the npm package needs. It takes 2 GB, so `./run` installs it into .deps/web only on first need.
name: brazier-web
channels:
  - conda-forge
dependencies:
  - emscripten=3.1.58
  - nodejs=26
