#!/usr/bin/env bash
# Usage: consume.sh WAY CHECKOUT NVCC CMAKE. The demo's output comes last, so any failure before it shows.
set -euo pipefail
way=$1 checkout=$2 nvcc=$3 cmake=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$checkout"/tests/package/consumer/* "$checkout/examples/demo.cu" .
mkdir source
cp -r "$checkout"/{CMakeLists.txt,cmake,include} source

case $way in
nvcc)
  "$nvcc" -I source/include demo.cu second.cu -o demo
  ;;
find_package)
  "$cmake" -S source -B packaging -DCUDAToolkit_ROOT="$(dirname "$nvcc")/.."
  "$cmake" --build packaging --target package
  tar -xf packaging/argand-*.tar.gz
  mv argand-* moved
  rm -r source packaging
  ;;
FetchContent)
  git -C source init --quiet --initial-branch=main
  git -C source add .
  git -C source -c user.name=test -c user.email=test@example.com commit --quiet --message=argand
  ;;
esac

if [[ $way != nvcc ]]; then
  "$cmake" -S . -B build -DWAY="$way" -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_CUDA_COMPILER="$nvcc"
  "$cmake" --build build --verbose | tee log
  if grep -E -e '-Wall|-Wextra|-Werror|extended-lambda|relaxed-constexpr' log; then
    echo "a flag of argand's own reached the consumer"
    exit 1
  fi
  mv build/demo .
fi
./demo
