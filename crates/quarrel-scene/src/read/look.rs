//! `look`, on a kind, a target or an obstacle, and `[camera]`.

use quarrel::glam::DVec3;
use quarrel::limits::COORDINATE;
use quarrel::{ColliderId, KindId, Shape};

use super::Reader;
use super::table::Table;
use super::value::Value;
use crate::problem::Result;
use crate::{Backdrop, CameraDef, Look, Model, Subject, limits};

const MODELS: [(&str, Model); 11] = [
    ("dot", Model::Dot),
    ("ball", Model::Ball),
    ("shell", Model::Shell),
    ("arrow", Model::Arrow),
    ("missile", Model::Missile),
    ("rocket", Model::Rocket),
    ("craft", Model::Craft),
    ("ship", Model::Ship),
    ("station", Model::Station),
    ("reticle", Model::Reticle),
    ("hidden", Model::Hidden),
];

const BACKDROPS: [(&str, Backdrop); 3] =
    [("sky", Backdrop::Sky), ("space", Backdrop::Space), ("grid", Backdrop::Grid)];

const LEAST_LENGTH: f64 = 1e-3;

impl Reader<'_> {
    /// `kind` has been read and checked.
    pub(super) fn kind_look(&mut self, id: KindId, kind: &Table) -> Result<()> {
        let mut look = read_look(kind.get("look"), |table, look| {
            look.trail = number(table, "trail", 0.0, limits::TRAIL_SECONDS)?;
            Ok(())
        })?;
        let width = 2.0 * kind.optional("radius")?.unwrap_or(0.0);
        let length = kind.optional("length")?.unwrap_or(width);
        let steer = kind.get("steer").and_then(|steer| Table::of(steer).ok());
        let steering = steer.as_ref().map(|it| it.get("type").and_then(|it| it.text().ok()));
        let is_capsule = kind.get("shape").is_some_and(|it| matches!(it.text(), Ok("capsule")));
        (look.radius, look.capsule_length) =
            (width / 2.0, (is_capsule && look.model.is_none()).then_some(length));
        look.size = look.size.or(Some(length.max(width)));
        look.model = look.model.or(match steering {
            Some(Some("arrive")) => Some(Model::Craft),
            Some(Some("rocket")) => Some(Model::Rocket),
            Some(Some("orbit")) => None,
            Some(_) => Some(Model::Missile),
            None if length > 8.0 * width => Some(Model::Arrow),
            None => (length > width).then_some(Model::Shell),
        });
        self.plan.looks.kinds.insert(id, look);
        Ok(())
    }

    pub(super) fn collider_look(&mut self, id: ColliderId, value: Option<Value>) -> Result<()> {
        let shape = self.plan.world.collider(id).map(|collider| collider.shape);
        let look = read_look(value, |table, look| {
            if matches!(shape, Ok(Shape::Heightfield(_))) {
                number(table, "trees", 0.0, limits::TREES.into())?;
                look.trees = table.optional("trees")?.unwrap_or(0);
            }
            Ok(())
        })?;
        self.plan.looks.colliders.extend(value.map(|_| (id, look)));
        Ok(())
    }

    pub(super) fn camera(&mut self, value: Value) -> Result<()> {
        let table = Table::of(value).map_err(|fault| fault.help("head it with `[camera]`"))?;
        let camera = CameraDef {
            position: point(&table, "position")?,
            focus: point(&table, "focus")?,
            fov: number(&table, "fov_deg", 1.0, 150.0)?.map(f64::to_radians),
            size: table.get("size").map(|size| extent(&size)).transpose()?,
            follow: table.get("follow").map(|name| self.subject(&name)).transpose()?,
            orbit: number(&table, "orbit_deg", -360.0, 360.0)?.unwrap_or(0.0).to_radians(),
            backdrop: table.get("backdrop").map(|it| it.choice(&BACKDROPS)).transpose()?,
        };
        table.finish()?;
        let (misfits, dimensions) = match self.plan.world.dimensions() {
            2 => (&["position", "fov_deg", "orbit_deg"][..], 3),
            _ => (&["size"][..], 2),
        };
        if let Some(misfit) = misfits.iter().find_map(|key| table.get(key)) {
            return Err(misfit.fault(format_args!("needs `world.dimensions` to be {dimensions}")));
        }
        if let Some((position, focus)) = camera.position.zip(camera.focus)
            && position.distance(focus) < LEAST_LENGTH
        {
            return Err(table.require("focus")?.fault("must be apart from `position`"));
        }
        self.plan.looks.camera = camera;
        Ok(())
    }

    fn subject(&self, name: &Value) -> Result<Subject> {
        let text = name.text()?;
        if text == "tank" && self.plan.tank.is_some() {
            return Ok(Subject::Tank);
        }
        if self.shots.find(name).is_ok() {
            return Ok(Subject::Shot(text.into()));
        }
        self.colliders.find(name).map(Subject::Collider)
    }
}

/// `read_more` reads the keys that only some owners of a look have.
fn read_look(
    value: Option<Value>,
    read_more: impl FnOnce(&Table, &mut Look) -> Result<()>,
) -> Result<Look> {
    let Some(value) = value else { return Ok(Look::default()) };
    let help = r##"try `{ model = "ball", color = "#ff8040" }`"##;
    let table = Table::of(value).map_err(|fault| fault.help(help))?;
    let mut look = Look {
        model: table.get("model").map(|model| model.choice(&MODELS)).transpose()?,
        color: table.get("color").map(|it| color(&it)).transpose()?,
        size: number(&table, "size", LEAST_LENGTH, COORDINATE)?,
        ..Look::default()
    };
    read_more(&table, &mut look)?;
    table.finish().map(|()| look)
}

fn color(value: &Value) -> Result<[u8; 3]> {
    let color = hexadecimal(value.text()?).and_then(|bytes| bytes.try_into().ok());
    color.ok_or_else(|| value.fault("must be `#` and six hexadecimal digits, as in `#ff8040`"))
}

/// The bytes that `#` and pairs of digits spell.
pub(super) fn hexadecimal(text: &str) -> Option<Vec<u8>> {
    let digit = |pair: &[u8], at: usize| char::from(*pair.get(at)?).to_digit(16);
    let pairs = text.strip_prefix('#')?.as_bytes().chunks(2);
    pairs.map(|pair| Some((digit(pair, 0)? * 16 + digit(pair, 1)?) as u8)).collect()
}

fn within(value: &Value, number: f64, least: f64, most: f64) -> Result<f64> {
    if (least..=most).contains(&number) {
        return Ok(number);
    }
    Err(value.fault(format_args!("must be from {least} to {most}")))
}

fn number(table: &Table, key: &'static str, least: f64, most: f64) -> Result<Option<f64>> {
    table.get(key).map(|value| value.within([least, most])).transpose()
}

fn point(table: &Table, key: &'static str) -> Result<Option<DVec3>> {
    let Some(value) = table.get(key) else { return Ok(None) };
    let point: DVec3 = value.read()?;
    within(&value, point.abs().max_element(), -COORDINATE, COORDINATE).map(|_| Some(point))
}

fn extent(value: &Value) -> Result<[f64; 2]> {
    let [width, height] = value.read()?;
    let checked = |edge| within(value, edge, LEAST_LENGTH, COORDINATE);
    Ok([checked(width)?, checked(height)?])
}
