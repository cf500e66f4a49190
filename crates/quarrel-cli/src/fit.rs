//! `quarrel fit`.

use std::io::{self, Write};
use std::path::PathBuf;

use quarrel::{Kind, Stepper, WorldDef};
use quarrel_scene::{Fit, FitRow, RangeTable, TableFormat};

use crate::failure::{Failure, warn};
use crate::layout::{rounded, write_json, write_table};

/// The share of the longest range past which a miss earns a warning.
const POOR_FIT: f64 = 0.05;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// A CSV file with columns of angles and ranges
    table: PathBuf,
    /// The muzzle speed in m/s, for rows that have none
    #[arg(long)]
    speed: Option<f64>,
    /// The shot's radius in metres
    #[arg(long)]
    radius: f64,
    /// The shot's mass in kilograms
    #[arg(long, default_value_t = 1.0)]
    mass: f64,
    /// The shot's damping in 1/s
    #[arg(long, default_value_t = 0.0)]
    damping: f64,
    /// Metres from the muzzle down to where the shots land
    #[arg(long, default_value_t = 0.0)]
    height: f64,
    /// In m/s², downward
    #[arg(long, default_value_t = 9.81)]
    gravity: f64,
    /// In kg/m³
    #[arg(long, default_value_t = 1.206)]
    air_density: f64,
    /// Ticks a second
    #[arg(long, default_value_t = 60.0)]
    tick_rate: f64,
    /// The engine whose motion to follow
    #[arg(long, default_value = "quarrel")]
    stepper: StepperName,
    /// The decimal mark, where the file leaves it open
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The heading of the angles
    #[arg(long, value_name = "HEADING")]
    angle_column: Option<String>,
    /// The heading of the ranges
    #[arg(long, value_name = "HEADING")]
    range_column: Option<String>,
    /// The heading of the speeds
    #[arg(long, value_name = "HEADING")]
    speed_column: Option<String>,
    /// Prints JSON instead of the report
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StepperName {
    Quarrel,
    Unity,
    Unity2d,
    Godot,
    #[value(name = "godot_jolt")]
    GodotJolt,
    Rapier,
}

impl Arguments {
    fn format(&self) -> TableFormat {
        let [angle, range, speed] =
            [&self.angle_column, &self.range_column, &self.speed_column].map(Option::as_deref);
        let format = TableFormat::new().columns(angle, range, speed);
        match &self.decimal {
            Some(mark) => format.decimal_comma(mark == "comma"),
            None => format,
        }
    }

    fn world(&self) -> Result<WorldDef, Failure> {
        if self.gravity <= 0.0 {
            return Err(Failure::BadInput("`--gravity` must be above 0".into()));
        }
        let stepper = match self.stepper {
            StepperName::Quarrel => Stepper::Quarrel,
            StepperName::Unity => Stepper::Unity,
            StepperName::Unity2d => Stepper::Unity2d,
            StepperName::Godot => Stepper::Godot,
            StepperName::GodotJolt => Stepper::GodotJolt,
            StepperName::Rapier => Stepper::Rapier,
        };
        let world = WorldDef::default().gravity([0.0, -self.gravity]).stepper(stepper);
        Ok(world.air_density(self.air_density).tick_rate(self.tick_rate))
    }
}

pub(crate) fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let table = RangeTable::load(&arguments.table, &arguments.format())?;
    table.warnings().iter().for_each(warn);
    let Arguments { radius, mass, damping, speed, height, .. } = *arguments;
    let kind = Kind::new().radius(radius).mass(mass).damping(damping);
    let fit = table.fit(&arguments.world()?, &kind, speed, height)?;
    if fit.rows.iter().all(|row| fit.worst_miss > POOR_FIT * row.range) {
        let cause = if fit.drag_coefficient == 0.0 {
            "the shots fall short even with no drag"
        } else {
            "no drag coefficient fits the table well"
        };
        warn(format_args!("{cause}: check the speed, the height and the units"));
    }
    Ok(if arguments.json { write_json(out, &fit) } else { write_report(&fit, out) }?)
}

fn write_report(fit: &Fit, out: &mut impl Write) -> io::Result<()> {
    // Five digits that count, however small it is.
    let places = (4.0 - fit.drag_coefficient.log10().floor()).clamp(0.0, 12.0) as usize;
    let places = if fit.drag_coefficient == 0.0 { 0 } else { places };
    writeln!(out, "drag_coefficient = {:.places$}", fit.drag_coefficient)?;
    let heads = ["angle", "speed", "range", "fitted", "miss"];
    write_table(out, heads, 0, fit.rows.iter().map(row))?;
    let (mean, worst) = (rounded(fit.rms_miss), rounded(fit.worst_miss));
    writeln!(out, "\nmiss: {mean} m root mean square, {worst} m at worst")
}

fn row(row: &FitRow) -> [String; 5] {
    let [range, fitted, miss] =
        [row.range, row.fitted_range, row.miss].map(|it| rounded(it) + " m");
    [rounded(row.angle_deg) + "°", rounded(row.speed) + " m/s", range, fitted, miss]
}
