//! One BulletML script, in Quarrel and in a program of libbulletml's, which the system provides.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use quarrel::glam::DVec2;
use quarrel::{Emitter, Kind, KindId, Pattern, Target, World, WorldDef};
use tempfile::TempDir;

use crate::{Error, Result};

const RANK: f64 = 0.625;
/// Frames.
pub(crate) const LIFE: u32 = 120;
/// Far off, since the aim of a bullet that passes the player turns on the least rounding.
const PLAYER: [f64; 2] = [310.0, 4000.0];
/// Pixels.
const TOLERANCE: f64 = 0.05;

fn failed(error: impl std::fmt::Display) -> Error {
    Error::Setup(format!("libbulletml needs `c++` and the library's headers: {error}"))
}

pub(crate) struct Ours {
    pub world: World,
    kind: KindId,
}

impl Ours {
    pub(crate) fn new(script: &str) -> Result<Self> {
        let mut world =
            World::new(WorldDef::default().dimensions(2).gravity([0.0, 0.0]).up([0.0, -1.0]))?;
        world.set_threads(1);
        let kind = world.add_kind(Kind::new().lifetime(f64::from(LIFE) / 60.0))?;
        let player = world.add_target(Target::sphere(PLAYER, 1.0).layers(0))?;
        let boss = Emitter::new(Pattern::ring(kind, 1).speed(60.0), [0.0, 0.0]).point_at(player);
        let script = world.add_script(script)?;
        world.add_emitter(boss.script(script).rank(RANK))?;
        Ok(Self { world, kind })
    }

    /// Each of `theirs` must have a bullet of ours to itself.
    pub(crate) fn check(&self, theirs: &[DVec2]) -> Result<()> {
        let ours =
            self.world.instances(self.kind, 1.0)?.map(|it| it.position.truncate().as_dvec2());
        let mut ours: Vec<_> = ours.collect();
        if ours.len() != theirs.len() {
            return Err(Error::Disagreement(format!(
                "{} bullets against {}",
                ours.len(),
                theirs.len()
            )));
        }
        ours.sort_by(|a, b| a.x.total_cmp(&b.x));
        for place in theirs {
            let [first, end] =
                [-TOLERANCE, TOLERANCE].map(|gap| ours.partition_point(|it| it.x < place.x + gap));
            let nearest = (first..end)
                .min_by(|&a, &b| place.distance(ours[a]).total_cmp(&place.distance(ours[b])));
            let found = nearest.filter(|&it| place.distance(ours[it]) <= TOLERANCE);
            ours[found.ok_or_else(|| Error::Disagreement(format!("no bullet is at {place}")))?].y =
                f64::MAX;
        }
        Ok(())
    }
}

/// The folder in which the program has been built.
pub(crate) struct Peer(TempDir);

pub(crate) struct Theirs(Child, BufReader<ChildStdout>);

impl Peer {
    pub(crate) fn build() -> Result<Self> {
        let folder = tempfile::tempdir().map_err(failed)?;
        std::fs::write(folder.path().join("peer.cpp"), include_str!("../../peers/bulletml.cpp"))
            .map_err(failed)?;
        let arguments = "-O2 -w peer.cpp -l:libbulletml.a -o peer".split(' ');
        let output =
            Command::new("c++").args(arguments).current_dir(&folder).output().map_err(failed)?;
        if output.status.success() {
            Ok(Self(folder))
        } else {
            Err(failed(String::from_utf8_lossy(&output.stderr)))
        }
    }

    pub(crate) fn start(&self, script: &str) -> Result<Theirs> {
        let file = self.0.path().join("script.xml");
        std::fs::write(&file, script).map_err(failed)?;
        let mut command = Command::new(self.0.path().join("peer"));
        command.arg(file).args([RANK, LIFE.into(), PLAYER[0], PLAYER[1]].map(|it| it.to_string()));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(failed)?;
        let output = child.stdout.take().ok_or_else(|| failed("it has no output"))?;
        Ok(Theirs(child, BufReader::new(output)))
    }
}

impl Theirs {
    /// The nanoseconds that so many frames take, and where the bullets then are.
    pub(crate) fn run(&mut self, frames: u32) -> Result<(f64, Vec<DVec2>)> {
        let mut line = String::new();
        self.0
            .stdin
            .iter_mut()
            .try_for_each(|input| writeln!(input, "{frames}"))
            .map_err(failed)?;
        self.1.read_line(&mut line).map_err(failed)?;
        let numbers: std::result::Result<Vec<f64>, _> =
            line.split_whitespace().map(str::parse).collect();
        let numbers = numbers.map_err(failed)?;
        let (&time, places) = numbers.split_first().ok_or_else(|| failed("it has stopped"))?;
        Ok((time, places.chunks_exact(2).map(DVec2::from_slice).collect()))
    }
}

impl Drop for Theirs {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        _ = self.0.wait();
    }
}

#[cfg(test)]
mod agreement;
