# A project of its own, which bakes its props with an installed inertia:
#   cmake -S examples/baked_assets -B build-assets -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build build-assets
cmake_minimum_required(VERSION 3.22)
project(baked_assets LANGUAGES NONE)

include(BakeAssets.cmake)

bake_assets(props FROM props TO baked MAX_ERROR 1% OPTIONS --density 500 --exclude UCX_*)
