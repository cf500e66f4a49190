//! A rocket's own settings and the commands that it takes, and both as lines of text.

use std::str::FromStr;

use glam::DVec3;

use crate::check::{self, Short};
use crate::codec::{stored, stored_as};
use crate::error::{Error, Result};
use crate::limits;

use super::stage::{LONGEST_STAGE, MOST_GAIN};
use crate::options::Declared;

/// The ticks of a station's line are these many to the second, whatever the world's are.
const LINE_TICK_RATE: f64 = 60.0;

options! {
    /// One rocket's own settings, in place of its kind's. Those that are not set stay the kind's.
    ///
    /// As text it is `boost ticks,wait ticks,kp,kd,burst distance`, a tick being 1/60 s.
    ///
    /// ```
    /// # use quarrel::*;
    /// let station: Station = "60,120,5,50,10".parse()?;
    /// assert_eq!(station.wait(), Some(2.0));
    /// assert_eq!("60,120,5".parse::<Station>().unwrap_err().field(), "station");
    /// # Ok::<(), Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Default)]
    pub struct Station {
        /// How long it boosts.
        boost_time: Option<f32>, or "its kind's", in "s" => within(0.0, LONGEST_STAGE);
        /// How long it holds before the cruise.
        wait_time: Option<f32>, or "its kind's", in "s" => within(0.0, LONGEST_STAGE);
        /// The proportional gain of the cruise.
        kp: Option<f32>, or "its kind's" => within(0.0, MOST_GAIN);
        /// The derivative gain of the cruise.
        kd: Option<f32>, or "its kind's" => within(0.0, MOST_GAIN);
        /// Once armed, it bursts this near to its goal.
        burst_distance: Option<f32>, or "its kind's", in "m" => distance();
    }
    set on Station[];
}

struct StoredStation {
    values: [f32; 5],
    is_set: [bool; 5],
}

stored! { struct StoredStation { values, is_set } }

stored_as! {
    impl Station:
        |it| StoredStation {
            values: it.settings().map(Option::unwrap_or_default),
            is_set: it.settings().map(|it| it.is_some()),
        },
        |it: StoredStation| Station::of(std::array::from_fn(|at| it.is_set[at].then_some(it.values[at])));
}

impl Station {
    /// One that changes nothing.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn of([boost_time, wait_time, kp, kd, burst_distance]: [Option<f32>; 5]) -> Self {
        Self { boost_time, wait_time, kp, kd, burst_distance }
    }

    /// The settings that it has, in the order of its text, with times in seconds.
    // For the bindings. An array cannot grow, so users are not promised it.
    #[doc(hidden)]
    #[inline]
    pub fn settings(&self) -> [Option<f32>; 5] {
        [self.boost_time, self.wait_time, self.kp, self.kd, self.burst_distance]
    }

    /// Its seconds of wait, if it sets them.
    pub fn wait(&self) -> Option<f64> {
        self.wait_time.map(f64::from)
    }

    #[inline]
    pub(crate) fn sets_any(&self) -> bool {
        self.settings().iter().any(Option::is_some)
    }

    /// The kind's `settings`, with this station's in their place.
    pub(crate) fn over(&self, settings: [f32; 5]) -> Result<[f32; 5]> {
        self.check_ranges().map_err(|error| error.about("`station`"))?;
        Ok(std::array::from_fn(|at| self.settings()[at].unwrap_or(settings[at])))
    }
}

impl FromStr for Station {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let (ticks, far) = (LONGEST_STAGE * LINE_TICK_RATE, limits::COORDINATE);
        let parts = [
            ("boost ticks", 0.0, ticks),
            ("wait ticks", 0.0, ticks),
            ("kp", 0.0, MOST_GAIN),
            ("kd", 0.0, MOST_GAIN),
            ("burst distance", 0.0, far),
        ];
        let [boost, wait, kp, kd, burst] = numbers("station", split("station", line)?, parts)?;
        let timed = Self::new().boost_time(boost / LINE_TICK_RATE).wait_time(wait / LINE_TICK_RATE);
        Ok(timed.kp(kp).kd(kd).burst_distance(burst))
    }
}

/// An order to a shot that steers. See [`World::command`](crate::World::command).
///
/// ```
/// # use quarrel::*;
/// assert_eq!("MissileLaunch".parse(), Ok(Command::Launch));
/// assert!("Target,900,0,0,0,0,fast".parse::<Command>().unwrap_err().cause().contains("vz"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// `MissileLaunch`: ends a stage that waits for it, such as a held rocket's `ready`.
    Launch,
    /// `Target,x,y,z,vx,vy,vz`: makes a moving point the goal. A rocket ignores it while `ready`.
    Target {
        /// Metres.
        position: DVec3,
        /// Metres a second.
        velocity: DVec3,
    },
    /// `Detonate`: bursts the shot. A rocket obeys it only in `cruise` and `terminal`.
    Detonate,
}

stored! { enum Command { 0 Launch, 1 Target { position, velocity }, 2 Detonate } }

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut parts = split("command", line)?;
        match parts.next().unwrap_or_default() {
            word if word.eq_ignore_ascii_case("MissileLaunch") => {
                numbers("command", parts, []).map(|[]| Self::Launch)
            }
            word if word.eq_ignore_ascii_case("Detonate") => {
                numbers("command", parts, []).map(|[]| Self::Detonate)
            }
            word if word.eq_ignore_ascii_case("Target") => {
                let place = |name| (name, -limits::COORDINATE, limits::COORDINATE);
                let rate = |name| (name, -limits::SPEED, limits::SPEED);
                let names =
                    [place("x"), place("y"), place("z"), rate("vx"), rate("vy"), rate("vz")];
                let [x, y, z, vx, vy, vz] = numbers("command", parts, names)?;
                let (position, velocity) = (DVec3::new(x, y, z), DVec3::new(vx, vy, vz));
                check::rate("command", crate::math::Vector::of(velocity))?;
                Ok(Self::Target { position, velocity })
            }
            other => Err(Error::invalid(
                "command",
                format_args!("must be MissileLaunch, Target or Detonate, not {}", quoted(other)),
            )),
        }
    }
}

/// The parts of a line, as it is typed or as it is copied from a spreadsheet's row.
fn split<'a>(field: &'static str, line: &'a str) -> Result<impl Iterator<Item = &'a str>> {
    const COMMAS: [char; 2] = [',', '，'];
    let is_padding = |it: char| it.is_whitespace() || "\"'“”\u{feff}\u{200b}".contains(it);
    let line = line.trim_matches(is_padding);
    let line = line.trim_end_matches(|it| is_padding(it) || it == ';' || COMMAS.contains(&it));
    let separators = match (line.contains(COMMAS), line.contains(';')) {
        (true, true) => {
            return Err(Error::invalid(field, "has both `;` and `,`: write decimals with a point"));
        }
        (true, false) => COMMAS,
        (false, true) => [';'; 2],
        (false, false) => ['\t'; 2],
    };
    Ok(line.split(separators).map(move |part| part.trim_matches(is_padding)))
}

/// Reads one number for each name and range, and no more.
fn numbers<'a, const N: usize>(
    field: &'static str,
    mut parts: impl Iterator<Item = &'a str>,
    names: [(&str, f64, f64); N],
) -> Result<[f64; N]> {
    let mut values = [0.0; N];
    for (value, (name, least, most)) in values.iter_mut().zip(names) {
        let Some(part) = parts.next() else {
            let all = names.map(|(name, ..)| name).join(",");
            return Err(Error::invalid(field, format_args!("lacks its {name}: it needs {all}")));
        };
        let number = part.replace('−', "-").parse().ok();
        *value = number.filter(|it| (least..=most).contains(it)).ok_or_else(|| {
            let (least, most, part) = (Short(least), Short(most), quoted(part));
            let cause =
                format!("must have a number from {least} to {most} as its {name}, not {part}");
            Error::invalid(field, cause)
        })?;
    }
    match parts.next() {
        Some(extra) => {
            Err(Error::invalid(field, format_args!("has a part too many: {}", quoted(extra))))
        }
        None => Ok(values),
    }
}

/// The start of a user's text, with control characters escaped.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(32).collect::<String>())
}
