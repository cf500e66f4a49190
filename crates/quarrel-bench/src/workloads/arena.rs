//! A server that poses bodies, keeps their history and fires late, against one that fires on time.

use quarrel::glam::{Quat, Vec3};
use quarrel::{Kind, KindId, Pattern, Shot, Snapshot, Target, TargetId, World, WorldDef};

use super::Workload;
use crate::fight::Muzzles;
use crate::maps::Map;
use crate::timing::{mean_time, race};
use crate::{Error, Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[Workload::in_map("arena", measure)];

const BODIES: usize = 16;
const HITBOXES: usize = 12;
const PELLETS: usize = 12;
const HISTORY: u64 = 60;
/// Ticks. Each shooter has one of his own, from 3 up to this.
const MOST_LAG: u64 = 10;
const TICKS: u32 = 300;

struct Server {
    world: World,
    kind: KindId,
    /// The middle of each one's walk, and the way that he shoots.
    posts: Vec<(Vec3, Vec3)>,
    hitboxes: Vec<TargetId>,
    poses: (Vec<Vec3>, Vec<Quat>),
    snapshot: Snapshot,
    is_late: bool,
    ended: usize,
}

impl Server {
    fn new(map: &Map, is_late: bool) -> Result<Self> {
        let mut world =
            map.world_like(WorldDef::default().history_ticks(if is_late { HISTORY } else { 0 }))?;
        let kind = world.add_kind(Kind::new().lifetime(0.25))?;
        let muzzles = Muzzles::over_floors(&map.triangles, 1.0, BODIES)?;
        let posts = muzzles.volley(0..BODIES).shots().map(|(from, way, _)| (from, way)).collect();
        let limb = |index| {
            Target::capsule(-0.15 * Vec3::Y, 0.15 * Vec3::Y, 0.08).body((index / HITBOXES) as u64)
        };
        let hitboxes = world.add_targets(&Vec::from_iter((0..BODIES * HITBOXES).map(limb)))?;
        let (snapshot, poses) = (world.snapshot(), Default::default());
        let mut server = Self { world, kind, posts, hitboxes, poses, snapshot, is_late, ended: 0 };
        (0..2 * HISTORY).try_for_each(|_| server.tick())?;
        Ok(server)
    }

    fn tick(&mut self) -> Result<()> {
        let Self {
            world,
            kind,
            posts,
            hitboxes,
            poses: (positions, rotations),
            snapshot,
            is_late,
            ended,
        } = self;
        let (tick, (sine, cosine)) = (world.tick(), (world.time() as f32 * 4.0).sin_cos());
        let (walk, swing) = (Vec3::new(cosine, 0.0, sine), Quat::from_rotation_x(sine));
        positions.clear();
        positions.extend(posts.iter().flat_map(|post| {
            (0..HITBOXES).map(move |limb| {
                post.0 + walk + Vec3::new((limb % 3) as f32, (limb / 3) as f32, 0.0) * 0.2
            })
        }));
        rotations.clear();
        rotations.resize(positions.len(), swing);
        world.pose_all(hitboxes, positions, rotations)?;

        let shooter = tick as usize % BODIES;
        let like = Shot::new(*kind, positions[shooter * HITBOXES], posts[shooter].1)
            .owner(hitboxes[shooter * HITBOXES]);
        let buckshot = Pattern::cone(*kind, PELLETS, 0.1).speed(400.0);
        if *is_late {
            let lag = (3 + shooter as u64 % (MOST_LAG - 2)).min(tick);
            *ended += world
                .fire_pattern_late(like, buckshot, lag)?
                .iter()
                .filter(|it| it.has_ended())
                .count();
        } else {
            world.fire_pattern(like, buckshot)?;
        }
        world.step();
        *ended += world.events().iter().filter(|it| it.ended()).count();
        world.snapshot_into(snapshot);
        Ok(())
    }
}

fn measure(name: &'static str, map: &Map) -> Result<Vec<Row>> {
    let (mut late, mut on_time) = (Server::new(map, true)?, Server::new(map, false)?);
    let times = race(
        7,
        [&mut || mean_time(TICKS, || late.tick()), &mut || mean_time(TICKS, || on_time.tick())],
    )?;
    let [ours, theirs] = [late, on_time].map(|server| server.ended + server.world.shot_count());
    if ours != theirs {
        return Err(Error::Disagreement(format!("{ours} and {theirs} pellets are accounted for")));
    }
    Ok(vec![Row::time(name, times, "tick", "ourselves with no history, on time")])
}
