//! Pictures of a run at chosen times, and animations of it.

mod gif;
mod palette;

use std::fmt;

use quarrel::Error;
use quarrel_fx::Player;
use quarrel_scene::Run;

use self::gif::Gif;
use self::palette::Census;
use crate::{Camera, DrawList, Frame, Image, Painter, limits};

/// So many frames, spread over an animation, choose its colours.
const PROOFS: u32 = 16;
/// A larger picture gets fewer samples a pixel, to bound memory.
const MOST_SAMPLES: u32 = 40_000_000;

fn require(holds: bool, field: &'static str, cause: fmt::Arguments) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid(field, cause)) }
}

/// A run in front of its scene's camera, with no window or GPU. It only goes forward.
///
/// ```
/// use quarrel_draw::Film;
/// use quarrel_scene::{Run, Scene};
///
/// let mut film = Film::new(Run::new(Scene::open("grenades")?), [96, 54])?;
/// assert!(film.picture(1.5, |_| {})?.to_png().starts_with(b"\x89PNG"));
/// assert!(film.gif(2.0, 2.5, 10.0, |_| {})?.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Film {
    run: Run,
    painter: Painter,
    effects: Player,
    camera: Camera,
    size: [u32; 2],
    /// The latest moment shown, which is in the run's last tick.
    time: f64,
}

impl Film {
    /// For pictures of this width and height, in pixels.
    pub fn new(run: Run, size: [u32; 2]) -> Result<Self, Error> {
        let most = limits::PICTURE_EDGE;
        let fits = size.iter().all(|edge| (1..=most).contains(edge));
        require(fits, "size", format_args!("must be 1 to {most} pixels each way"))?;
        let (painter, camera, time) = (Painter::new(&run), Camera::of(&run), run.world().time());
        Ok(Self { effects: run.scene().effects(), run, painter, camera, size, time })
    }

    /// The run, as far as it has been played.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// When the run ends, in seconds.
    pub fn end(&self) -> f64 {
        self.run.scene().ticks() as f64 / self.run.world().tick_rate()
    }

    /// The frame at so many seconds. `on_tick` is called on the way there.
    pub fn picture(&mut self, at: f64, mut on_tick: impl FnMut(&Run)) -> Result<Image, Error> {
        self.check_time("at", at)?;
        Ok(self.expose(at, 3, &mut on_tick))
    }

    /// The bytes of a GIF that loops, with a frame at `from` and every 1 / `fps` seconds before
    /// `to`. The span is played twice, first to choose the colours; `on_tick` sees both.
    pub fn gif(
        &mut self,
        from: f64,
        to: f64,
        fps: f64,
        mut on_tick: impl FnMut(&Run),
    ) -> Result<Vec<u8>, Error> {
        let frames = self.count_frames(from, to, fps)?;
        let time_of = |frame: u32| from + f64::from(frame) / fps;
        self.play(from, &mut on_tick);
        let (mut proof, mut census) = (self.clone(), Census::new());
        for frame in (0..frames).rev().step_by(frames.div_ceil(PROOFS) as usize).rev() {
            census.count(&proof.expose(time_of(frame), 2, &mut on_tick));
        }
        let mut gif = Gif::new(self.size, census.palette(), fps);
        (0..frames).for_each(|frame| gif.add(&self.expose(time_of(frame), 2, &mut on_tick)));
        Ok(gif.finish())
    }

    fn check_time(&self, field: &'static str, time: f64) -> Result<(), Error> {
        let (now, end) = (self.time, self.end());
        // A duration is rounded to whole ticks, and must still be a time that can be asked for.
        let is_within = time >= now && time <= end + 0.5 / self.run.world().tick_rate();
        require(is_within, field, format_args!("must be from {now} to {end} s, when the run ends"))
    }

    fn count_frames(&self, from: f64, to: f64, fps: f64) -> Result<u32, Error> {
        let fastest = limits::FRAME_RATE;
        require(
            (1.0..=fastest).contains(&fps),
            "fps",
            format_args!("must be from 1 to {fastest}"),
        )?;
        self.check_time("from", from)?;
        self.check_time("to", to)?;
        require(to >= from, "to", format_args!("must not be before the start, at {from} s"))?;
        let frames = ((to - from) * fps - 1e-6).ceil().max(1.0);
        let pixels = u64::from(self.size[0] * self.size[1]);
        let most = (limits::ANIMATION_PIXELS / pixels).min(limits::FRAMES.into());
        let cause = format_args!(
            "must be sooner: {frames} frames are past the limit of {most} at this size"
        );
        require(frames <= most as f64, "to", cause).map(|()| frames as u32)
    }

    fn play(&mut self, time: f64, on_tick: &mut dyn FnMut(&Run)) {
        let rate = self.run.world().tick_rate();
        while (self.run.world().tick() as f64) < time * rate - 1e-6 && !self.run.is_finished() {
            self.run.step();
            self.painter.follow(&self.run);
            self.effects.watch(self.run.world());
            self.camera.advance(&self.run, 1.0 / rate);
            on_tick(&self.run);
        }
        self.time = time;
    }

    fn expose(&mut self, time: f64, samples: u32, on_tick: &mut dyn FnMut(&Run)) -> Image {
        self.play(time, on_tick);
        let share = 1.0 - (self.run.world().time() - time) * self.run.world().tick_rate();
        self.effects.draw(time.min(self.run.world().time()));
        let frame = Frame::new(&self.run, &self.camera, self.size);
        let frame = frame.effects(&self.effects).interpolation(share);
        let mut list = DrawList::default();
        self.painter.draw(&frame, &mut list);
        list.rasterize(samples.min((MOST_SAMPLES / (self.size[0] * self.size[1])).isqrt()))
    }
}
