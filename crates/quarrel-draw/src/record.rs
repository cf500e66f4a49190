//! Following a run, to keep a bounded sample of what its shots did.

use std::collections::BTreeMap;

use quarrel::glam::DVec3;
use quarrel::{KindId, ShotId};
use quarrel_scene::Run;

use crate::content::{Plot, Series};
use crate::plays::Plays;
use crate::thinned::Thinned;

/// So many named shots get a colour each. Any more are drawn as their kinds.
const MOST_SINGLED: usize = 10;
/// Shared out among the kinds, each of which gets at least one.
const MOST_PATHS: usize = 240;
const MOST_DOTS: usize = 150_000;

struct Track {
    id: ShotId,
    path: Thinned,
}

struct Recorder {
    plot: Plot,
    names: Vec<String>,
    /// By place in `names`.
    singled: BTreeMap<usize, Track>,
    /// For each kind, the shots of least rank so far: a fair sample, each caught at its birth.
    sampled: BTreeMap<KindId, BTreeMap<u64, Track>>,
    quota: usize,
    fired: u64,
}

impl Plot {
    /// Plays a run to its end and plots it. `on_progress` is called every so often on the way.
    pub fn record(run: &mut Run, mut on_progress: impl FnMut(&Run)) -> Self {
        let title = run.scene().name().rsplit(['/', '\\']).next().unwrap_or_default();
        let mut recorder = Recorder {
            plot: Self::new(title, run.scene(), run.world()),
            names: run.shots().take(MOST_SINGLED).map(|shot| shot.name.into()).collect(),
            singled: BTreeMap::new(),
            sampled: BTreeMap::new(),
            quota: MOST_PATHS.div_ceil(run.scene().kinds().count().max(1)),
            fired: 0,
        };
        recorder.plot.plays = run.match_view().map(Plays::new);
        while !run.is_finished() {
            let has_shots = run.world().shot_count() > 0;
            run.step_up_to(if has_shots { 1 } else { u64::MAX });
            if has_shots || run.fired_shots() != recorder.fired {
                recorder.follow(run);
            }
            on_progress(run);
        }
        recorder.finish(run)
    }
}

/// Scatters ids, so that the least ranks are spread evenly over volleys and over time.
fn rank(id: ShotId) -> u64 {
    let stir = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(stir(id.to_bits())))
}

impl Track {
    /// The shot has flown for up to a tick already. It starts at a muzzle if one is that near.
    fn new(run: &Run, id: ShotId, kind: KindId, [position, velocity]: [DVec3; 2]) -> Self {
        let reach = 2.0 * velocity.length() / run.world().tick_rate();
        let muzzles = run.muzzles().filter(|muzzle| muzzle.0 == kind).map(|muzzle| muzzle.1);
        let nearest = muzzles.min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
        let mut path = Thinned::path();
        path.points.extend(nearest.filter(|muzzle| muzzle.distance(position) <= reach));
        Self { id, path }
    }
}

impl Recorder {
    fn follow(&mut self, run: &Run) {
        let world = run.world();
        if let Some((plays, view)) = self.plot.plays.as_mut().zip(run.match_view()) {
            plays.follow(view);
        }
        let has_newborn = std::mem::replace(&mut self.fired, run.fired_shots()) != self.fired;
        for named in run.latest_events() {
            let (event, place) = (named.event, self.place_of(named.shot));
            self.plot.mark(event, place.is_some());
            let motion = [event.position(), event.velocity()];
            if let Some(track) = self.track(run, event.shot(), event.kind(), place, || motion) {
                track.path.push(event.position());
            }
        }
        for (kind, _) in run.scene().kinds().filter(|_| has_newborn) {
            let has_names = run.latest_launches().next().is_some();
            let mut cut = self.cut(kind);
            for id in world.shots(kind).into_iter().flatten() {
                if (has_names || rank(id) < cut)
                    && let Ok(shot) = world.shot(id)
                {
                    let place = self.place_of(run.shot_name(id));
                    self.track(run, id, kind, place, || [shot.position, shot.velocity]);
                    cut = self.cut(kind);
                }
            }
        }
        let sampled = self.sampled.values_mut().flat_map(BTreeMap::values_mut);
        for track in self.singled.values_mut().chain(sampled) {
            if let Ok(shot) = world.shot(track.id) {
                track.path.offer(shot.position);
            }
        }
        // When the last shot ends within a tick, what it struck is shown where it was then.
        let last_event = world.events().last().filter(|_| world.shot_count() == 0);
        let since = last_event.map_or(0.0, |event| world.time() - event.time());
        for figure in &mut self.plot.figures {
            if let Ok(mut state) = world.collider(figure.id) {
                state.position -= state.velocity * since;
                figure.follow(&state);
            }
        }
    }

    fn place_of(&self, name: Option<&str>) -> Option<usize> {
        name.and_then(|name| self.names.iter().position(|it| it == name))
    }

    /// The rank above which a shot of this kind stays out of the sample.
    fn cut(&self, kind: KindId) -> u64 {
        let full = self.sampled.get(&kind).filter(|tracks| tracks.len() >= self.quota);
        full.and_then(BTreeMap::last_key_value).map_or(u64::MAX, |(&rank, _)| rank)
    }

    /// The shot's track, which is begun if it deserves one. `motion` gives position and velocity.
    fn track(
        &mut self,
        run: &Run,
        id: ShotId,
        kind: KindId,
        place: Option<usize>,
        motion: impl FnOnce() -> [DVec3; 2],
    ) -> Option<&mut Track> {
        if let Some(place) = place {
            return Some(self.singled.entry(place).or_insert_with(|| {
                let mut path = Thinned::path();
                path.points.extend(run.shot(&self.names[place]).map(|it| it.launch_position));
                Track { id, path }
            }));
        }
        if rank(id) > self.cut(kind) {
            return None;
        }
        let tracks = self.sampled.entry(kind).or_default();
        tracks.entry(rank(id)).or_insert_with(|| Track::new(run, id, kind, motion()));
        if tracks.len() > self.quota {
            tracks.pop_last();
        }
        tracks.get_mut(&rank(id))
    }

    fn finish(mut self, run: &Run) -> Plot {
        let world = run.world();
        let singled_ids: Vec<_> = self.singled.values().map(|track| track.id).collect();
        for (place, mut track) in self.singled {
            let dots = Vec::from_iter(world.shot(track.id).ok().map(|shot| shot.position));
            dots.iter().for_each(|&end| track.path.push(end));
            let (label, paths) = (self.names[place].clone(), vec![track.path.points]);
            self.plot.series.push(Series { label, is_crowd: false, paths, dots });
        }
        let stride = world.shot_count().div_ceil(MOST_DOTS).max(1) as u64;
        let ball = self.plot.plays.as_ref().map(|plays| plays.now.ball_kind);
        for (kind, name) in run.scene().kinds().filter(|kind| Some(kind.0) != ball) {
            let tracks = self.sampled.remove(&kind).unwrap_or_default().into_values();
            let paths: Vec<_> = tracks.map(|track| track.path.points).collect();
            let ids = world.shots(kind).into_iter().flatten();
            let ids = ids.filter(|id| (rank(*id) >> 20).is_multiple_of(stride));
            let ids = ids.filter(|id| !singled_ids.contains(id));
            let dots: Vec<_> = ids.filter_map(|id| Some(world.shot(id).ok()?.position)).collect();
            if !paths.is_empty() || !dots.is_empty() {
                self.plot.series.push(Series { label: name.into(), is_crowd: true, paths, dots });
            }
        }

        let (fired, live) = (run.fired_shots(), world.shot_count());
        let paths = self.plot.series.iter().map(|it| it.paths.len() as u64).sum::<u64>();
        let notes = [
            Some(format!("{} s at {} Hz", (world.time() * 1e3).round() / 1e3, world.tick_rate())),
            Some(format!("shots fired: {fired}")),
            (paths < fired).then(|| format!("paths drawn: {paths}")),
            (live > 0 && stride == 1).then(|| format!("live at the end, as dots: {live}")),
            (stride > 1).then(|| format!("live at the end: {live}, one in {stride} as a dot")),
        ];
        if let Some(plays) = &self.plot.plays {
            self.plot.title = format!("{}: {}", self.plot.title, plays.score());
            let speed = format!("ball speed: {:.0} {}/s", plays.now.ball_speed, self.plot.unit);
            let kicks = format!("kicks drawn: {}", plays.kicks.len());
            self.plot.notes.splice(0..0, notes[0].iter().cloned().chain([speed, kicks]));
        } else {
            self.plot.notes.splice(0..0, notes.into_iter().flatten());
        }
        self.plot
    }
}
