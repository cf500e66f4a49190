//! Runs the Rust examples of the manual, as doc tests. Those of `docs/bevy.md` run with the plugin.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    aiming: "docs/aiming.md",
    arcade: "docs/arcade.md",
    characters: "docs/characters.md",
    effects: "docs/effects.md",
    fields: "docs/fields.md",
    formulas: "docs/formulas.md",
    levels: "docs/levels.md",
    netcode: "docs/netcode.md",
    patterns: "docs/patterns.md",
    prediction: "docs/prediction.md",
    recipes: "docs/recipes.md",
    recipes_arcade: "docs/recipes-arcade.md",
    recipes_shooter: "docs/recipes-shooter.md",
    recipes_throwing: "docs/recipes-throwing.md",
    shooters: "docs/shooters.md",
    steering: "docs/steering.md",
    storage: "docs/storage.md",
}
