name: Release libraries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, so that the library asks for an older glibc.
          - os: ubuntu-24.04
            targets: aarch64-linux-android wasm32-unknown-emscripten
          - os: windows-latest
            targets: x86_64-pc-windows-msvc
          - os: macos-latest
            targets: x86_64-apple-darwin aarch64-apple-darwin aarch64-apple-ios
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add ${{ matrix.targets }}
      - run: cargo xtask prefix
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - name: Test the library from C#, and compare its hash with Rust's
        run: |
          dotnet build --configuration Release --output target/tests bindings/dotnet/tests
          find target/release -maxdepth 1 \( -name '*.dll' -o -name '*.dylib' -o -name '*.so' \) \
            -exec cp {} target/tests \;
          dotnet target/tests/Quarrel.Tests.dll
          cargo run --quiet --release --package quarrel --example scenario >target/rust.txt
          dotnet target/tests/Quarrel.Tests.dll scenario | tr -d '\r' | diff target/rust.txt -
      - name: Build Unity's plugins
        env:
          # Players' machines may lack the Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
          # Newer phones have pages of 16 KiB.
          CARGO_TARGET_AARCH64_LINUX_ANDROID_RUSTFLAGS: -C link-arg=-Wl,-z,max-page-size=16384
        run: |
          ndk="${ANDROID_NDK_HOME:-}/toolchains/llvm/prebuilt/linux-x86_64/bin"
          CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="$ndk/aarch64-linux-android23-clang" cargo xtask plugins
      - uses: actions/upload-artifact@v4
        with:
          name: quarrel-${{ runner.os }}-${{ runner.arch }}
          path: target/prefix
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: plugins-${{ runner.os }}
          path: target/plugins
          if-no-files-found: error

  unity:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: plugins-*
          merge-multiple: true
          path: target/plugins
      - run: rustup update stable && cargo xtask unity
      - uses: actions/upload-artifact@v4
        with:
          name: quarrel-unity
          path: target/unity
          if-no-files-found: error

  godot-library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && cargo xtask godot-addon
        env:
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - name: Add Intel's code to the Mac's library
        if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --locked --release --manifest-path bindings/godot/Cargo.toml \
            --target-dir target/godot/build --target x86_64-apple-darwin
          lipo -create -output target/godot/addons/quarrel/bin/libquarrel_godot.dylib \
            target/godot/build/{,x86_64-apple-darwin/}release/libquarrel_godot.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ runner.os }}
          path: target/godot/addons
          if-no-files-found: error

  godot:
    needs: godot-library
    runs-on: ubuntu-latest
    steps:
      # One at a time, since each has the files that all systems share.
      - uses: actions/download-artifact@v5
        with: { name: godot-Windows, path: project/addons }
      - uses: actions/download-artifact@v5
        with: { name: godot-macOS, path: project/addons }
      - uses: actions/download-artifact@v5
        with: { name: godot-Linux, path: project/addons }
      - uses: actions/upload-artifact@v4
        with:
          name: quarrel-godot
          path: project
          if-no-files-found: error
