//! `quarrel.h`, made from the source of `quarrel-ffi`.

use crate::{Files, Model, Result, in_workspace};

pub(crate) const HEADER: &str = "crates/quarrel-ffi/include/quarrel.h";

pub(crate) fn header(_: &Model) -> Result<Files> {
    let library = in_workspace("crates/quarrel-ffi");
    let config = cbindgen::Config::from_file(library.join("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(library.join("src/lib.rs"));
    let mut declarations = Vec::new();
    builder.generate().map_err(|error| error.to_string())?.write(&mut declarations);
    let declarations = String::from_utf8_lossy(&declarations);
    let defaults: String = declarations.lines().filter_map(default_function).collect();
    Ok(vec![(HEADER.into(), format!("{}\n{defaults}\n#endif\n", declarations.trim_end()))])
}

/// A struct that can grow cannot be returned from the library, which does not know the caller's
/// size for it. So each `quarrel_init_…` gets a twin that is compiled into the caller.
fn default_function(line: &str) -> Option<String> {
    let (name, arguments) = line.strip_prefix("QuarrelStatus quarrel_init_")?.split_once('(')?;
    let (definition, _) = arguments.split_once(' ')?;
    Some(format!(
        "\n/** A `{definition}` with every default. */\n\
         static inline {definition} quarrel_default_{name}(void) {{\n    \
             {definition} def;\n    \
             quarrel_init_{name}(&def, sizeof def);\n    \
             return def;\n\
         }}\n"
    ))
}
