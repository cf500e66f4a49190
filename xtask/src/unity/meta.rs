//! Unity's `.meta` files. Scenes refer to a script by the GUID in its one, which must never change.

use std::collections::BTreeSet;

use super::entries;
use super::plugins::PLUGINS;
use crate::process::{Result, text, workspace, write};

/// Each entry that Unity imports, and the name of its `.meta` file.
fn assets(package: &str) -> Result<Vec<(String, String)>> {
    let imported = |it: &String| !it.ends_with(".meta") && !it.ends_with("~/");
    let assets = entries(package)?.into_iter().filter(imported);
    Ok(assets.map(|it| (format!("{}.meta", it.trim_end_matches('/')), it)).collect())
}

/// Writes those that are missing. One that exists is kept, so move it along with its file.
pub(crate) fn add_metas(package: &str) -> Result {
    for (meta, asset) in assets(package)? {
        if !workspace().join(package).join(&meta).exists() {
            let head = format!("fileFormatVersion: 2\nguid: {:032x}\n", guid(&asset));
            write(&format!("{package}/{meta}"), head + &importer(&asset))?;
        }
    }
    Ok(())
}

pub(super) fn check(package: &str) -> Result {
    let metas: BTreeSet<_> = assets(package)?.into_iter().map(|(meta, _)| meta).collect();
    let found = entries(package)?.into_iter().filter(|it| it.ends_with(".meta")).collect();
    if let Some(meta) = metas.difference(&found).next() {
        return Err(format!("{package}/{meta} is missing: run `cargo xtask generate`"));
    }
    if let Some(meta) = found.difference(&metas).next() {
        return Err(format!("{package}/{meta} belongs to no file"));
    }
    let mut guids = BTreeSet::new();
    for meta in metas {
        let content = text(&format!("{package}/{meta}"))?;
        let guid = content.lines().find_map(|line| line.strip_prefix("guid: "));
        if !guid.is_some_and(|guid| guid.len() == 32 && guids.insert(guid.to_owned())) {
            return Err(format!("{package}/{meta} has no GUID of its own"));
        }
    }
    Ok(())
}

/// The 128-bit FNV-1a hash of the path, so that every assembly of the package gives the same.
fn guid(asset: &str) -> u128 {
    let (basis, prime) = (0x6c62272e07bb014262b821756295c58d, (1 << 88) + 0x13b);
    let path = format!("{asset} in com.quarrel.engine");
    path.bytes().fold(basis, |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(prime))
}

fn importer(asset: &str) -> String {
    if let Some(plugin) = PLUGINS.iter().find(|it| asset.strip_prefix("Plugins/") == Some(it.path))
    {
        return plugin.importer();
    }
    let importer = match asset.rsplit_once('.').map(|(_, extension)| extension) {
        _ if asset.ends_with('/') => "folderAsset: yes\nDefault",
        Some("cs") => "Mono",
        Some("asmdef") => "AssemblyDefinition",
        Some("json") => "PackageManifest",
        _ => "Default",
    };
    format!("{importer}Importer:\n  externalObjects: {{}}\n")
}
