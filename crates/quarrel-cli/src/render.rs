//! `quarrel render`.

use std::path::PathBuf;

use quarrel_draw::{Film, Plot};
use quarrel_scene::{Run, Scene};

use crate::failure::{Failure, warn};
use crate::picture::{Format, PictureFile};
use crate::progress::Progress;

const FORMATS: &[(&str, Format)] =
    &[("png", Format::Png), ("svg", Format::Svg), ("gif", Format::Gif), ("wav", Format::Wav)];
const FRAME_SIZE: [u32; 2] = [1280, 720];
const GIF_SIZE: [u32; 2] = [640, 360];
const GIF_FPS: f64 = 20.0;
/// Without `--to`, an animation of a longer run stops after this many seconds.
const GIF_SECONDS: f64 = 60.0;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// A TOML file, or the name of a built-in scene
    scene: PathBuf,
    /// Where to write: a .png or an .svg for a plot, a .gif for an animation, or a .wav
    #[arg(short, long, value_name = "FILE", value_parser = |it: &str| PictureFile::among(it, FORMATS))]
    output: PictureFile,
    /// Draws the frame at this time into the .png, in place of a plot
    #[arg(long, value_name = "SECONDS")]
    at: Option<f64>,
    /// Pixels of a frame [default: 1280x720] or an animation [default: 640x360]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Frames a second of an animation, from 1 to 50 [default: 20]
    #[arg(long)]
    fps: Option<f64>,
    /// When an animation starts [default: 0]
    #[arg(long, value_name = "SECONDS")]
    from: Option<f64>,
    /// When an animation ends [default: with the run, but within 60 seconds]
    #[arg(long, value_name = "SECONDS")]
    to: Option<f64>,
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let edges = text.split_once(['x', 'X', '×']);
    let size = edges.and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    size.ok_or("it must be a width and a height in pixels, as in 640x360")
}

impl Arguments {
    /// Refuses an option that would have no effect on this kind of file.
    fn check(&self) -> Result<(), Failure> {
        let (format, gif) = (self.output.format, "a `.gif`");
        let is_gif = format == Format::Gif;
        let options = [
            ("at", self.at.is_some(), format == Format::Png, "a `.png`"),
            ("size", self.size.is_some(), is_gif || self.at.is_some(), "a `.gif`, or with `--at`"),
            ("fps", self.fps.is_some(), is_gif, gif),
            ("from", self.from.is_some(), is_gif, gif),
            ("to", self.to.is_some(), is_gif, gif),
        ];
        match options.into_iter().find(|&(_, is_given, applies, _)| is_given && !applies) {
            Some((name, .., file)) => {
                Err(Failure::BadInput(format!("`--{name}` is only for {file}")))
            }
            None => Ok(()),
        }
    }
}

pub(crate) fn execute(arguments: &Arguments) -> Result<(), Failure> {
    arguments.check()?;
    let mut run = Run::new(Scene::open(&arguments.scene)?);
    crate::output::spare_inputs(run.scene(), &arguments.output.path)?;
    run.scene().warnings().iter().for_each(warn);
    if arguments.output.format == Format::Wav {
        return crate::wav::write(&mut run, &arguments.output.path);
    }
    let progress = Progress::new(run.scene().ticks());
    let show = move |run: &Run| progress.show(run.world().tick());

    if let Some(at) = arguments.at {
        let mut film = Film::new(run, arguments.size.unwrap_or(FRAME_SIZE)).map_err(bad_option)?;
        let picture = film.picture(at, show).map_err(bad_option)?;
        film.run().warnings().iter().for_each(warn);
        return arguments.output.write_bytes(&picture.to_png());
    }
    if arguments.output.format == Format::Gif {
        let mut film = Film::new(run, arguments.size.unwrap_or(GIF_SIZE)).map_err(bad_option)?;
        let from = arguments.from.unwrap_or(0.0);
        let to = arguments.to.unwrap_or(film.end().min(from + GIF_SECONDS));
        let gif = film.gif(from, to, arguments.fps.unwrap_or(GIF_FPS), show).map_err(bad_option)?;
        film.run().warnings().iter().for_each(warn);
        if arguments.to.is_none() && to < film.end() {
            warn(format_args!("the animation stops at {to} s; `--to` makes it longer"));
        }
        return arguments.output.write_bytes(&gif);
    }
    let plot = Plot::record(&mut run, show);
    run.warnings().iter().for_each(warn);
    arguments.output.write(&plot)
}

/// A film's arguments are named as the options are.
fn bad_option(error: quarrel::Error) -> Failure {
    Failure::BadInput(format!("`--{}` {}", error.field(), error.cause()))
}
