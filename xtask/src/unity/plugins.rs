//! The C library as Unity's native plugins.

use std::env::consts::OS;
use std::path::Path;

use super::copy;
use crate::process::{Result, cargo, read, run, tool};

pub(super) struct Plugin {
    /// Within the package's `Plugins` folder.
    pub path: &'static str,
    rust_target: &'static str,
    /// The system that can build it, in Rust's words.
    built_on: &'static str,
    /// Unity's names for the platform and the processor.
    platform: &'static str,
    cpu: &'static str,
    /// The system whose editor loads it, in Unity's words.
    editor: Option<&'static str>,
}

pub(super) const PLUGINS: [Plugin; 7] = [
    Plugin {
        path: "Linux/x86_64/libquarrel.so",
        rust_target: "x86_64-unknown-linux-gnu",
        built_on: "linux",
        platform: "Standalone: Linux64",
        cpu: "x86_64",
        editor: Some("Linux"),
    },
    Plugin {
        path: "Windows/x86_64/quarrel.dll",
        rust_target: "x86_64-pc-windows-msvc",
        built_on: "windows",
        platform: "Standalone: Win64",
        cpu: "x86_64",
        editor: Some("Windows"),
    },
    Plugin {
        path: "macOS/x86_64/libquarrel.dylib",
        rust_target: "x86_64-apple-darwin",
        built_on: "macos",
        platform: "Standalone: OSXUniversal",
        cpu: "x86_64",
        editor: Some("OSX"),
    },
    Plugin {
        path: "macOS/ARM64/libquarrel.dylib",
        rust_target: "aarch64-apple-darwin",
        built_on: "macos",
        platform: "Standalone: OSXUniversal",
        cpu: "ARM64",
        editor: Some("OSX"),
    },
    Plugin {
        path: "iOS/libquarrel.a",
        rust_target: "aarch64-apple-ios",
        built_on: "macos",
        platform: "iPhone: iOS",
        cpu: "ARM64",
        editor: None,
    },
    Plugin {
        path: "Android/arm64-v8a/libquarrel.so",
        rust_target: "aarch64-linux-android",
        built_on: "linux",
        platform: "Android: Android",
        cpu: "ARM64",
        editor: None,
    },
    Plugin {
        path: "WebGL/libquarrel.a",
        rust_target: "wasm32-unknown-emscripten",
        built_on: OS,
        platform: "WebGL: WebGL",
        cpu: "AnyCPU",
        editor: None,
    },
];

/// Builds each plugin that this system can, and whose Rust target is installed.
pub(crate) fn build_plugins() -> Result {
    let sysroot = read(&mut tool("rustc --print sysroot"))?;
    for plugin in PLUGINS.iter().filter(|it| it.built_on == OS) {
        let (path, target) = (plugin.path, plugin.rust_target);
        if Path::new(&sysroot).join("lib/rustlib").join(target).join("lib").exists() {
            plugin.build()?;
        } else {
            println!("{path} is left out: it needs `rustup target add {target}`");
        }
    }
    Ok(())
}

impl Plugin {
    fn build(&self) -> Result {
        let (target, file) = (self.rust_target, self.path.rsplit('/').next().unwrap_or_default());
        let sort = if file.ends_with(".a") { "staticlib" } else { "cdylib" };
        let mut build = cargo("rustc --locked --release --package quarrel-ffi --lib");
        build.args(["--target", target, "--crate-type", sort]);
        if target.starts_with("wasm") {
            build.arg("--no-default-features");
        }
        run(&mut build)?;
        copy(&format!("target/{target}/release/{file}"), &format!("target/plugins/{}", self.path))
    }

    /// The import settings that turn it on for its own platform alone.
    pub(super) fn importer(&self) -> String {
        let entry = |platform: &str, enabled: bool, settings: &str| {
            let enabled = u8::from(enabled);
            format!(
                "  - first:\n      {platform}\n    second:\n      enabled: {enabled}\n      \
                 settings:{settings}\n"
            )
        };
        // Until this version, Unity has Emscripten 3.1.38 at most, which is too old for Rust.
        let is_web = self.rust_target.starts_with("wasm");
        let constraint =
            if is_web { "  defineConstraints:\n  - UNITY_6000_5_OR_NEWER\n" } else { "" };
        let cpu = format!("\n        CPU: {}", self.cpu);
        let system = self.editor.unwrap_or("AnyOS");
        let editor = format!("{cpu}\n        DefaultValueInitialized: true\n        OS: {system}");
        [
            "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n".into(),
            constraint.into(),
            "  platformData:\n".into(),
            entry("Any:", false, " {}"),
            entry("Editor: Editor", self.editor.is_some(), &editor),
            entry(self.platform, true, &cpu),
        ]
        .concat()
    }
}
