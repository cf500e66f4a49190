//! The C# library's declarations and plain methods, and the generated parts of the Unity package.

mod declarations;
mod methods;
mod names;
mod presets;
mod structs;
mod unity;

use crate::header::Header;
use crate::{Files, Model, Result, c, text};

pub(crate) const SOURCE: &str = "bindings/dotnet/src";
pub(crate) const METHODS: &str = "bindings/dotnet/src/Generated/Methods.g.cs";
pub(crate) const STRUCTS: &str = "bindings/dotnet/src/Generated/Structs.g.cs";
const UNITY: &str = "bindings/unity/package/Runtime";

pub(crate) fn files(model: &Model) -> Result<Files> {
    let header = Header::new(&text(c::HEADER)?)?;
    let declared = declarations::files(&header)
        .map(|(name, code)| (format!("{SOURCE}/Generated/{name}.g.cs"), code));
    let others = [
        (METHODS.into(), methods::code(model, &header)?),
        (format!("{UNITY}/Burst.g.cs"), presets::burst()?),
        unity::options(model, ["QuarrelKind", "Kind", "Kind"])?,
        unity::options(model, ["QuarrelSurface", "Material", "GameHit"])?,
    ];
    Ok(declared.into_iter().chain(others).collect())
}
