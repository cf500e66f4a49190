//! A crowd of shots that uses every feature and shape of the engine. Its hash must be the same on
//! every platform, instruction set and thread count, so each new feature gets a part in it.

#[path = "../../quarrel/src/dice.rs"]
mod dice;
mod sheet;
mod steering;

pub use dice::Dice;
use quarrel::glam::{self, DQuat, DVec3};
use quarrel::{
    Bounce, Chain, Curve, DragTable, Emitter, EventType, Field, Hills, Hull, Kind, KindId,
    LiftTable, Mesh, Obstacle, ObstacleId, Orbit, Pattern, Polygon, Pose, Region, Repeat, Response,
    Result, Role, Search, Shot, ShotChange, ShotShape, Target, TargetId, Tiles, Waypoints, World,
    WorldDef,
};
pub use sheet::Sheet;

/// The game's own colliders: a wall, a target, a sensor and a raised floor.
pub const SHEETS: [Sheet; 4] = [
    Sheet { normal: DVec3::X, offset: -30.0, role: Role::Obstacle, layers: 1 },
    Sheet { normal: DVec3::NEG_X, offset: -35.0, role: Role::Target, layers: 1 },
    Sheet { normal: DVec3::NEG_Y, offset: -9.0, role: Role::Sensor, layers: 1 },
    Sheet { normal: DVec3::Y, offset: 6.0, role: Role::Obstacle, layers: 2 },
];

/// The layer of the shots that feel fields.
const IN_FIELDS: u32 = 8;

/// It has every element of BulletML.
pub const SCRIPT: &str = "<bulletml>
    <action label='top'><repeat><times>5 + 4 * $rank</times><action>
        <fireRef label='seed'><param>$rand * 90</param></fireRef><wait>3 * $rand</wait>
    </action></repeat></action>
    <fire label='seed'>
        <direction type='sequence'>$1</direction><bulletRef label='seed'><param>$1 / 30</param></bulletRef>
    </fire>
    <bullet label='seed'><speed>1 + $1</speed><actionRef label='burst'/><action>
        <changeSpeed><speed>0.4</speed><term>14</term></changeSpeed><wait>9</wait>
        <changeDirection><direction type='aim'>0</direction><term>11</term></changeDirection>
    </action></bullet>
    <action label='burst'>
        <accel><horizontal>0.5</horizontal><vertical type='relative'>-1</vertical><term>9</term></accel>
        <wait>20</wait><fire><direction type='relative'>90</direction><bullet/></fire><wait>9</wait><vanish/>
    </action>
</bulletml>";

/// A world, and the game that plays in it.
#[derive(Clone, Debug)]
pub struct Crowd {
    /// The world, with its first shots fired.
    pub world: World,
    /// All its kinds.
    pub kinds: Vec<KindId>,
    targets: Vec<TargetId>,
    crates: Vec<ObstacleId>,
    tiles: Option<ObstacleId>,
    decoy: Option<TargetId>,
    dice: Dice,
}

impl Crowd {
    /// Builds the level in a world made from `def`, and fires so many shots.
    pub fn new(def: WorldDef, shots: u32) -> Result<Self> {
        Self::seeded(def, shots, 1)
    }

    /// As [`Crowd::new`], with a level and a game that differ by the seed.
    pub fn seeded(def: WorldDef, shots: u32, seed: u64) -> Result<Self> {
        let def = def.wind([3.0, 0.0, -2.0]).bounds([-70.0, -20.0, -70.0], [70.0, 60.0, 70.0]);
        let mut world = World::new(def.seed(seed))?;
        let kinds = kinds().into_iter().chain(steering::kinds());
        let kinds = kinds.map(|kind| world.add_kind(kind)).collect::<Result<_>>()?;
        let (targets, crates, tiles, decoy) = Default::default();
        let mut crowd = Self { world, kinds, targets, crates, tiles, decoy, dice: Dice(seed) };
        crowd.build_level()?;
        crowd.add_actors()?;
        crowd.add_emitters()?;
        crowd.add_fields()?;
        (0..shots).try_for_each(|_| crowd.fire())?;
        Ok(crowd)
    }

    /// Plays so many ticks, and returns the world's hash.
    pub fn hash_after(mut self, ticks: u32) -> Result<u64> {
        (0..ticks).try_for_each(|_| self.play_tick())?;
        Ok(self.world.hash())
    }

    /// Fires, changes shots and colliders as a game would, and steps.
    pub fn play_tick(&mut self) -> Result<()> {
        self.meddle()?;
        if self.world.tick() % 4 == 3 {
            return Sheet::step(&SHEETS, &mut self.world);
        }
        self.world.step();
        Ok(())
    }

    /// What the game does between two ticks.
    pub fn meddle(&mut self) -> Result<()> {
        (0..8).try_for_each(|_| self.fire())?;
        self.give_orders()?;
        let Self { world, kinds, targets, crates, tiles, dice, .. } = self;
        if let Some(tiles) = *tiles {
            let tile = [40.0, 6.0].map(|count| dice.between(0.0, count) as usize);
            world.set_tile(tiles, tile, dice.pick(&[false, false, true]))?;
        }
        let (center, change) = (spot(dice), ShotChange::new().kind(dice.pick(kinds)));
        let runner = dice.pick(targets);
        world.move_to(runner, world.collider(runner)?.position + dice.vector(0.3))?;
        let shot = world.shots(dice.pick(kinds))?.next();
        if let Some(shot) = shot {
            let change = ShotChange::new().kind(dice.pick(kinds)).velocity(dice.vector(20.0));
            world.change_shot(shot, change)?;
        }
        match world.tick() % 20 {
            3 => world.set_wind(dice.vector(5.0))?,
            7 => world.place(dice.pick(crates), Pose::at(spot(dice)).velocity(dice.vector(2.0)))?,
            11 => {
                world.remove_collider(crates.remove(0))?;
                crates.push(world.add_obstacle(Obstacle::sphere(spot(dice), 2.0))?);
            }
            1 => drop(world.end_shots_in(&Region::sphere(center, 4.0))?),
            5 => drop(world.reflect_shots_in(&Region::sphere(center, 9.0), change)?),
            9 => drop(world.change_shots_in(&Region::everywhere().layers(2), change)?),
            13 => world.set_time_scale(dice.pick(kinds), dice.pick(&[0.0, 0.4, 1.0, 1.0, 2.5]))?,
            15 => world.follow(dice.pick(crates), &Waypoints::new([center], 9.0))?,
            2 => world.set_gravity(dice.vector(2.0) - DVec3::Y * 9.0)?,
            4 => world.set_absorbs(dice.pick(targets), dice.pick(&[None, Some(1), Some(4)]))?,
            6 | 8 => {
                let limb = dice.pick(targets);
                let turn = DQuat::from_xyzw(0.0, 0.0, dice.between(-1.0, 1.0), 1.0);
                let to = world.collider(limb)?.position + dice.vector(0.5);
                world.pose_all(&[limb], &[to], &[turn])?;
            }
            10 => {
                let tuned = world.kind(kinds[1])?.damping(dice.between(0.0, 0.5));
                world.change_kind(kinds[1], tuned)?;
            }
            12 => {
                if let Some(near) = world.nearest(Search::new(center).sight(1))? {
                    let like = Shot::new(kinds[0], center, near.position - center);
                    world.fire_pattern(like, Pattern::cone(kinds[0], 3, 0.1).speed(60.0))?;
                }
            }
            17 => world.wake_shots_on(3),
            19 => {
                for caught in world.targets_within(center, 12.0, 4)? {
                    let position = world.collider(caught.target)?.position;
                    world.place(caught.target, Pose::at(position).velocity(caught.direction))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn build_level(&mut self) -> Result<()> {
        let Self { world, targets, crates, dice, .. } = self;
        let is_flat = world.dimensions() == 2;
        let hills = Hills::new([120.0, 120.0]).samples([40, if is_flat { 1 } else { 40 }]);
        world.add_obstacle(Obstacle::heightfield(hills.height(5.0).build()?))?;
        world.add_obstacle(Obstacle::plane([0.0, 1.5, 0.0], [0.0, 1.0, 0.0]))?;
        for tag in 0..if is_flat { 2 } else { 12 } {
            let [x, y, z] = dice.vector(1.0).to_array();
            let turn = if is_flat {
                DQuat::from_xyzw(0.0, 0.0, z, 1.0)
            } else {
                DQuat::from_xyzw(x, y, z, 1.0)
            };
            let (a, b) = (spot(dice), spot(dice));
            let cuboid = Obstacle::cuboid(spot(dice), [6.0, 2.0, 4.0]).rotation(turn);
            crates.push(world.add_obstacle(cuboid.tag(tag))?);
            world.add_obstacle(Obstacle::capsule(a, a + dice.vector(6.0), 1.0).layers(2))?;
            let sphere = Target::sphere(spot(dice), 2.0).velocity(dice.vector(4.0));
            targets.push(world.add_target(sphere.acceleration(dice.vector(1.0)).tag(tag))?);
            targets.push(world.add_target(Target::capsule(b, b + dice.vector(3.0), 1.0))?);
            if !is_flat {
                let corners = [(); 4].map(|()| dice.vector(8.0));
                let rock = Mesh::new(corners, [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]])?;
                world.add_obstacle(Obstacle::mesh(rock).position(spot(dice)).rotation(turn))?;
            }
        }
        Ok(())
    }

    /// Patrols, bodies, sensors, odd surfaces and tiles.
    fn add_actors(&mut self) -> Result<()> {
        let Self { world, targets, tiles, dice, .. } = self;
        let repeats = [Repeat::Never, Repeat::Loop, Repeat::BackAndForth];
        for (body, repeat) in (0..).zip(repeats) {
            let at = spot(dice);
            let route =
                Waypoints::new([(); 3].map(|()| at + dice.vector(4.0)), 14.0).repeat(repeat);
            let (head, trunk) = (Target::sphere(at, 1.5), Target::capsule(at, at - DVec3::Y, 2.5));
            for hitbox in [head, trunk] {
                targets
                    .push(world.add_target(hitbox.body(body).layers(4).waypoints(route.clone()))?);
            }
            world.add_target(Target::sphere(at, 7.0).sensor(true).waypoints(route))?;
            let pad = Obstacle::cuboid(spot(dice), [9.0, 1.0, 9.0]);
            world.add_obstacle(pad.restitution_scale(1.6).friction_scale(0.2))?;
        }
        world.add_obstacle(Obstacle::cuboid(spot(dice), [20.0, 9.0, 20.0]).sensor(true))?;
        let depth = f64::from(world.dimensions() - 2);
        let rock = Hull::new([(); 12].map(|()| dice.vector(4.0) * DVec3::new(1.0, 1.0, depth)))?;
        let spin = dice.vector(2.0) * DVec3::new(depth, depth, 1.0);
        world.add_obstacle(
            Obstacle::convex(rock.clone()).position(spot(dice)).angular_velocity(spin),
        )?;
        targets.push(world.add_target(Target::convex(rock).position(spot(dice)))?);
        targets
            .push(world.add_target(Target::cuboid(spot(dice), [3.0; 3]).angular_velocity(spin))?);
        world.add_obstacle(
            Obstacle::cuboid(spot(dice), [15.0, 0.5, 15.0]).one_way(DVec3::Y).resistance(4.0),
        )?;
        targets.push(world.add_target(Target::sphere(spot(dice), 3.0).layers(0))?);
        if world.dimensions() == 2 {
            let dart = Polygon::new([[0.0, 0.0], [9.0, 3.0], [0.0, 6.0], [3.0, 3.0]])?;
            world.add_obstacle(Obstacle::polygon(dart).position(spot(dice)))?;
            let grid = Tiles::new([40, 6], 0.75, |_| dice.pick(&[false, false, true]))?;
            *tiles = Some(world.add_obstacle(Obstacle::tiles(grid).position([-20.0, 6.0]))?);
        }
        Ok(())
    }

    /// They act on one layer of shots, so that the other kinds fly as in a world with none.
    fn add_fields(&mut self) -> Result<()> {
        let Self { world, targets, dice, .. } = self;
        let mut fields = vec![
            Field::point(spot(dice), 400.0),
            Field::vortex(spot(dice), 9.0).falloff(0).velocity(dice.vector(3.0)),
            Field::point(DVec3::Y, -30.0)
                .falloff(1)
                .ride(dice.pick(targets))
                .region(Region::sphere(DVec3::ZERO, 9.0)),
            Field::medium().density(300.0).region(Region::behind(DVec3::Y * 5.0, DVec3::Y)),
        ];
        for _ in 0..7 {
            fields.push(
                Field::uniform(dice.vector(30.0)).region(Region::cuboid(spot(dice), [9.0; 3])),
            );
            fields.push(
                Field::medium().flow(dice.vector(9.0)).region(Region::sphere(spot(dice), 5.0)),
            );
        }
        fields.into_iter().try_for_each(|field| world.add_field(field.layers(IN_FIELDS)).map(drop))
    }

    fn add_emitters(&mut self) -> Result<()> {
        let Self { world, kinds, targets, dice, .. } = self;
        let patterns = [
            Pattern::ring(dice.pick(kinds), 5).offset(0.5),
            Pattern::spiral(dice.pick(kinds), 2, 0.4).axis(dice.vector(1.0)),
            Pattern::fan(dice.pick(kinds), 3, 0.7).inherit_velocity(1.0),
            Pattern::cone(dice.pick(kinds), 4, 0.5).spread(0.1).speed_spread(3.0),
            Pattern::sphere(dice.pick(kinds), 6).speed(25.0),
        ];
        for pattern in patterns {
            let turret = Emitter::new(pattern, spot(dice)).rate(dice.between(2.0, 9.0));
            world.add_emitter(turret.burst(3, 0.4).point_at(dice.pick(targets)))?;
            let gun = Emitter::new(pattern, DVec3::ZERO).rate(70.0).volleys(4);
            world.add_emitter(gun.delay(dice.between(0.0, 2.0)).ride(dice.pick(targets)))?;
        }
        let script = world.add_script(SCRIPT)?;
        for kind in [kinds[0], kinds[7], kinds[11]] {
            let boss = Emitter::new(Pattern::ring(kind, 1).speed(9.0), spot(dice)).script(script);
            world.add_emitter(boss.rate(1.3).point_at(dice.pick(targets)))?;
        }
        let seeker = Pattern::ring(kinds[0], 1).point_at(dice.pick(targets)).radius(0.3);
        world.add_release(kinds[1], EventType::Expire, seeker)?;
        let (sparks, shell) = (Pattern::sphere(kinds[0], 3).spread(0.3), kinds[kinds.len() - 1]);
        world.add_release(shell, EventType::Hit, sparks)?;
        world.add_release(shell, EventType::Expire, sparks.inherit_velocity(0.5))
    }

    fn fire(&mut self) -> Result<()> {
        let shot = self.any_shot();
        self.world.fire(shot).map(drop)
    }

    /// A shot of any kind, with any options.
    pub fn any_shot(&mut self) -> Shot {
        let Self { kinds, targets, dice, .. } = self;
        let speed = dice.pick(&[1.0, 15.0, 90.0]);
        let shot = Shot::new(dice.pick(kinds), spot(dice), dice.vector(speed))
            .spin(dice.vector(60.0))
            .goal(dice.pick(targets))
            .seed(dice.0)
            .tag(dice.0);
        let variants = [
            shot,
            shot.fraction(dice.between(0.0, 0.99)),
            shot.owner(dice.pick(targets)).carrier_velocity(dice.vector(5.0)),
            shot.lifetime(dice.between(0.01, 2.0)).report(true),
            shot.nose(dice.vector(1.0)),
            shot.ignore(3),
            shot.radius(dice.between(0.01, 1.5)).pierce(2).bounce_limit(1).hits(dice.pick(&[
                1,
                6,
                u32::MAX,
            ])),
        ];
        dice.pick(&variants)
    }
}

/// A place near the ground.
fn spot(dice: &mut Dice) -> DVec3 {
    DVec3 { y: dice.between(2.0, 12.0), ..dice.vector(50.0) }
}

fn kinds() -> Vec<Kind> {
    let ball = || Kind::new().radius(0.1).mass(0.4);
    let rolling = Bounce::new(0.4).friction(0.5).ball(true).rolling_resistance(0.2);
    let swell = |most: f64| Curve::new([(0.0, most / 2.0), (0.3, 0.0), (0.5, 0.0), (1.0, most)]);
    vec![
        Kind::new(),
        ball().drag_coefficient(0.4).damping(0.1).lifetime(1.7).hits(1),
        ball().drag_table(DragTable::smooth_sphere()).pierce(2).interpolate(true),
        ball().drag_table(DragTable::by_speed([(5.0, 0.5), (40.0, 0.2)])).max_speed(50.0),
        ball().length(0.6).pitch_coefficient(0.5).drift_coefficient(0.1).angular_damping(2.0),
        ball().lift_coefficient(0.2).spin_decay(0.3).bounce(rolling),
        ball().gravity_scale(2.0).bounce(Bounce::new(0.1).friction(0.9).rest_speed(0.3)),
        Kind::new().bounce(Bounce::new(0.8)).pierce(1),
        ball().on_contact(u32::MAX, Response::Stick).pitch_coefficient(0.5).lifetime(2.2),
        Kind::new().on_contact(5, Response::Stick).on_contact(2, Response::Pierce).pierce(1),
        ball().bounce(Bounce::new(0.6).limit(2)).on_contact(5, Response::Bounce).time_scale(0.5),
        Kind::new().gravity_scale(0.0).turn_curve(swell(3.0)).wave(0.4, 2.5).layers(2),
        ball().speed_curve(swell(2.0)).wave(swell(0.2), 1.0).bounce(rolling).max_distance(25.0),
        Kind::new().penetration(3.0).bounce(Bounce::new(0.7).max_angle(0.4)).lifetime(1.5),
        ball()
            .trigger_radius(1.0)
            .burst_radius(5.0)
            .burst_cover(3)
            .keeps_distance(true)
            .bounce(rolling),
        Kind::new().radius(0.5).intercepts(2).lifetime(0.8),
        Kind::new().radius(0.3).chain(Chain::new(3, 25.0)).lifetime(1.5),
        Kind::new()
            .radius(2.0)
            .on_contact(5, Response::Pierce)
            .rehit_time(0.11)
            .bounce(Bounce::new(0.2))
            .lifetime(1.5),
        ball().shape(ShotShape::Capsule).length(5.0).pierce(1),
        ball().tail_time(0.2).turn_curve(2.0).pierce(2).lifetime(0.7),
        ball().steer(Orbit::new(swell(6.0), 5.0)).pierce(3).lifetime(1.0),
        ball().layers(IN_FIELDS).drag_coefficient(0.4).lifetime(1.5),
        ball()
            .layers(IN_FIELDS)
            .bounce(rolling)
            .lift_table(LiftTable::new([(0.0, 0.0), (1.0, 0.4)]))
            .lifetime(2.0),
        ball().layers(IN_FIELDS).steer(Orbit::new(4.0, 2.0)).lifetime(0.7),
        ball().burst_radius(6.0).lifetime(0.9),
    ]
}
