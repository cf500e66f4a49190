//! What a column's heading says: the quantity, and its unit.

use super::cell::bare;

pub(super) struct Quantity {
    pub name: &'static str,
    words: &'static [&'static str],
    /// The spellings of each unit, and its size. The first is the default.
    units: &'static [(&'static [&'static str], f64)],
}

/// Its place among the [`QUANTITIES`].
pub(super) const SPEED: usize = 2;

/// In degrees, metres and metres a second.
pub(super) const QUANTITIES: [Quantity; 3] = [
    Quantity {
        name: "angle",
        words: &["angle", "angles", "elevation", "elev", "pitch"],
        units: &[
            (&["deg", "degs", "degree", "degrees", "°", "º"], 1.0),
            (&["rad", "radian", "radians"], 180.0 / std::f64::consts::PI),
        ],
    },
    Quantity {
        name: "range",
        words: &["range", "ranges", "distance", "distances", "dist"],
        units: &[
            (&["m", "metre", "metres", "meter", "meters", "px", "pixels", "units"], 1.0),
            (&["km", "kilometres", "kilometers"], 1000.0),
            (&["cm", "centimetres", "centimeters"], 0.01),
            (&["mm", "millimetres", "millimeters"], 0.001),
            (&["ft", "foot", "feet"], 0.3048),
            (&["yd", "yds", "yard", "yards"], 0.9144),
        ],
    },
    Quantity {
        name: "speed",
        words: &["speed", "speeds", "velocity"],
        units: &[
            (&["m/s", "mps", "px/s", "units/s"], 1.0),
            (&["km/h", "kph", "kmh"], 1.0 / 3.6),
            (&["cm/s"], 0.01),
            (&["ft/s", "fps"], 0.3048),
            (&["mph"], 0.44704),
        ],
    },
];

/// What the heading of a muzzle speed may say besides. Any other word, as in `wind speed` or
/// `speed at impact`, makes it some other speed.
const MUZZLE_WORDS: &str = "muzzle launch initial start starting exit release firing throw kick \
    shot projectile bullet shell arrow ball v v0 at in of the";

pub(super) fn is_muzzle_speed(heading: &str) -> bool {
    words(heading.split(['(', '[']).next().unwrap_or_default()).iter().all(|word| {
        QUANTITIES[SPEED].is_name_or_unit(word) || MUZZLE_WORDS.split(' ').any(|it| it == word)
    })
}

/// In lower case. `launchAngle_deg` has three.
pub(super) fn words(heading: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in bare(heading).chars() {
        if (was_lower && letter.is_uppercase()) || matches!(letter, '°' | 'º') {
            spaced.push(' ');
        }
        was_lower = letter.is_lowercase();
        let is_kept = letter.is_alphanumeric() || matches!(letter, '°' | '/');
        spaced.extend(if is_kept { letter } else { ' ' }.to_lowercase());
    }
    // A slash joins a unit, as in `m/s`, or sets one off, as in `range/m`.
    let split = spaced.split_whitespace().flat_map(|word| match word.split_once('/') {
        Some((name, unit)) if !matches!(unit, "s" | "h") => [name, unit],
        _ => [word, ""],
    });
    split.filter(|word| !word.is_empty()).map(String::from).collect()
}

impl Quantity {
    /// 2 for a heading that is only its name and unit, 1 for one that has other words too.
    pub(super) fn likeness(&self, heading: &str) -> u8 {
        let words = words(heading);
        let is_plain = words.iter().all(|word| self.is_name_or_unit(word));
        if words.iter().any(|word| self.is_name(word)) { 1 + u8::from(is_plain) } else { 0 }
    }

    fn is_name(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn is_name_or_unit(&self, word: &str) -> bool {
        self.is_name(word) || self.unit(word).is_some()
    }

    pub(super) fn unit(&self, word: &str) -> Option<f64> {
        self.units.iter().find(|unit| unit.0.contains(&word)).map(|unit| unit.1)
    }

    /// The size of the unit in a heading. What stands in brackets, or last after the quantity's
    /// name or an `in`, is meant as a unit, so it is an error if it is none that we know.
    pub(super) fn unit_in(&self, heading: &str) -> Result<Option<f64>, String> {
        let words = words(heading);
        if let Some(size) = words.iter().find_map(|word| self.unit(word)) {
            return Ok(Some(size));
        }
        match &words[..] {
            [_, .., last] if heading.contains(['(', '[']) => Err(last.clone()),
            [.., name, last] if name == "in" || self.is_name(name) => Err(last.clone()),
            _ => Ok(None),
        }
    }

    pub(super) fn known_units(&self) -> String {
        let names: Vec<_> = self.units.iter().map(|unit| unit.0[0]).collect();
        format!("the units of {} are `{}`", self.name, names.join("`, `"))
    }
}
