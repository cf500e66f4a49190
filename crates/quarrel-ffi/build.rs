//! Without an `@rpath` install name, a program on macOS looks for the library where it was built.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libquarrel.dylib");
    }
}
