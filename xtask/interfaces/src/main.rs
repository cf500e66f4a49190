//! `interfaces rust|bevy JOB COUNT FRAMES` runs so many frames to warm up, and times as many again.
//! It prints the seconds of the mean and of the worst frame, and the last frame's figure.

mod bevy;

use std::time::Instant;

use interfaces::{Outcome, arena, prepare};

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [driver, job, count, frames] = &arguments[..] else {
        return Err("usage: interfaces rust|bevy JOB COUNT FRAMES".into());
    };
    let (count, frames) = (count.parse()?, frames.parse()?);
    if driver == "bevy" {
        return time(frames, bevy::prepare(job, count)?);
    }
    let mut world = arena()?;
    let mut frame = prepare(&mut world, job, count)?;
    time(frames, || Ok(frame(&mut world)?))
}

fn time(frames: u32, mut frame: impl FnMut() -> Outcome<f64>) -> Outcome<()> {
    (0..frames).try_for_each(|_| frame().map(drop))?;
    let (mut total, mut worst, mut figure) = (0.0, 0.0, 0.0);
    for _ in 0..frames {
        let start = Instant::now();
        figure = frame()?;
        let seconds = start.elapsed().as_secs_f64();
        (total, worst) = (total + seconds, seconds.max(worst));
    }
    println!("{} {worst} {figure}", total / f64::from(frames));
    Ok(())
}
