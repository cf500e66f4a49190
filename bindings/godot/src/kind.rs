//! The resource that says how a kind of shot flies and looks.

use std::sync::LazyLock;

use godot::classes::{Gradient, Mesh, Texture2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use quarrel::{Arrive, Homing, Kind, Orbit, Response, Rocket, Steer};

use crate::failure::Result;
use crate::options::{Schema, Settings};
use crate::space::Space;

pub fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        let schema = Schema::new("QuarrelKind", Space::Solid).with::<Kind>(&[]);
        let schema = schema.with_table::<Homing>("homing").with_table::<Arrive>("arrive");
        schema.with_table::<Orbit>("orbit").with_table::<Rocket>("rocket")
    });
    &SCHEMA
}

#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct QuarrelKind {
    #[export(flags_3d_physics)]
    sticks_to: u32,

    #[export_group(name = "Look")]
    #[export]
    #[init(val = true)]
    pub drawn: bool,
    #[export]
    pub texture: Option<Gd<Texture2D>>,
    #[export]
    pub mesh: Option<Gd<Mesh>>,
    /// Of a sprite. At zero it follows the texture in 2D, or else the radius.
    #[export]
    pub draw_size: Vector2,
    #[export]
    #[init(val = Color::WHITE)]
    pub color: Color,
    /// Multiplies the colour, over `ramp_time` of a shot's age.
    #[export]
    pub color_ramp: Option<Gd<Gradient>>,
    #[export(range = (0.01, 10.0, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    pub ramp_time: f64,
    /// The columns and rows of a sprite sheet.
    #[export]
    #[init(val = Vector2i::ONE)]
    pub frames: Vector2i,
    #[export(range = (0.0, 60.0, or_greater, suffix = "/s"))]
    #[init(val = 12.0)]
    pub frame_rate: f64,
    #[export(range = (0.0, 1.0, or_greater, suffix = "s"))]
    pub trail_time: f64,

    #[init(val = Settings::new(schema()))]
    pub settings: Settings,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for QuarrelKind {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.settings.leave_out_unset(property);
    }
}

#[godot_api]
impl QuarrelKind {
    #[func]
    fn _get_option(&self, index: i64) -> Variant {
        self.settings.get(index)
    }

    #[func]
    fn _set_option(&mut self, index: i64, value: Variant) {
        self.settings.set(index, &value);
    }
}

impl QuarrelKind {
    pub fn looks_change_with_age(&self) -> bool {
        self.color_ramp.is_some() || self.frames != Vector2i::ONE || self.trail_time > 0.0
    }

    /// Changes whenever the definition does.
    pub fn version(&self) -> (u64, u32, bool) {
        (self.settings.version, self.sticks_to, self.looks_change_with_age())
    }

    pub fn definition(&self) -> Result<Kind> {
        let mut reader = self.settings.reader();
        let mut kind = reader.fill(Kind::new().keeps_age(self.looks_change_with_age()))?;
        let ways = [
            reader.switched::<Homing>("homing")?.map(Steer::from),
            reader.switched::<Arrive>("arrive")?.map(Steer::from),
            reader.switched::<Orbit>("orbit")?.map(Steer::from),
            reader.switched::<Rocket>("rocket")?.map(Steer::from),
        ];
        let mut ways = ways.into_iter().flatten();
        if let Some(way) = ways.next() {
            kind = kind.steer(way);
        }
        if ways.next().is_some() {
            return Err("only one of `homing`, `arrive`, `orbit` and `rocket` may be on".into());
        }
        Ok(if self.sticks_to == 0 {
            kind
        } else {
            kind.on_contact(self.sticks_to, Response::Stick)
        })
    }
}
