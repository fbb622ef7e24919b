# What building and running Brazier needs. `./run` installs it into .deps/build.
name: brazier
channels:
  - conda-forge
dependencies:
  - ccache=4.14
  - cli11=2.7
  - cmake=4.4
  - draco=1.5.7
  - fast_float=8.1
  - glfw=3.5
  - glm=1.0
  - gtest=1.18
  - libboost-headers=1.91
  - libhwy=1.4
  - libjpeg-turbo=3.2
  - libpng=1.6
  - libvulkan-loader=1.4
  - libwebp=1.6
  - mesa-lavapipe=26.2
  - meshoptimizer=1.0
  - mold=2.40
  - ninja=1.13
  - rapidjson=1.1.0.post20250205
  - webgpu-headers=0.0.0.2024.11.12
  - wgpu-native=27.0.4
  - zlib=1.3
