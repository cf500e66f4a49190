//! The scenes that come with the crate.

/// A scene that needs no file.
///
/// ```
/// # use quarrel_scene::BuiltIn;
/// assert!(BuiltIn::find("cannon").unwrap().text().contains("[[shot]]"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

const SCENES: &[BuiltIn] = &[
    BuiltIn { name: "cannon", text: include_str!("../scenes/cannon.toml") },
    BuiltIn { name: "homing", text: include_str!("../scenes/homing.toml") },
    BuiltIn { name: "arrive", text: include_str!("../scenes/arrive.toml") },
    BuiltIn { name: "soccer", text: include_str!("../scenes/soccer.toml") },
    BuiltIn { name: "salvo", text: include_str!("../scenes/salvo.toml") },
    BuiltIn { name: "barrage", text: include_str!("../scenes/barrage.toml") },
    BuiltIn { name: "boss", text: include_str!("../scenes/boss.toml") },
    BuiltIn { name: "grenades", text: include_str!("../scenes/grenades.toml") },
    BuiltIn { name: "firefight", text: include_str!("../scenes/firefight.toml") },
    BuiltIn { name: "range", text: include_str!("../scenes/range.toml") },
    BuiltIn { name: "pinball", text: include_str!("../scenes/pinball.toml") },
    BuiltIn { name: "golf", text: include_str!("../scenes/golf.toml") },
    BuiltIn { name: "planets", text: include_str!("../scenes/planets.toml") },
    BuiltIn { name: "million", text: include_str!("../scenes/million.toml") },
];

impl BuiltIn {
    /// All of them.
    pub fn all() -> impl Iterator<Item = Self> {
        SCENES.iter().copied()
    }

    /// The one with this name.
    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|scene| scene.name == name)
    }

    /// What the command calls it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// One line on what it shows: the comment that its text opens with.
    pub fn summary(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its TOML.
    pub fn text(self) -> &'static str {
        self.text
    }
}
