// Written by `cargo xtask generate`.

import type { Curve, KindId, Layers, Rotation, ScriptId, TargetId, Vector } from "./values.js";

/** How a particle's colour meets what is behind it. */
export type Blend = "alpha" | "additive";

/** What a shot does that can be seen or heard. */
export type Cue = "launch" | "flight" | "hit" | "bounce" | "expire";

/** Where each cell of a `Heightfield` is split into its two triangles. */
export type Diagonal = "lowToHigh" | "across";

/** What an `Event` is about. It prints as its name in lower case. */
export type EventType = "hit" | "bounce" | "rest" | "expire" | "exit" | "limit" | "stick" | "sense" | "burst" | "stage" | "arrive" | "enter" | "leave" | "intercept";

/** @internal */
export const EVENT_TYPES: readonly EventType[] = ["hit", "bounce", "rest", "expire", "exit", "limit", "stick", "sense", "burst", "stage", "arrive", "enter", "leave", "intercept"];

/** How a particle is placed in space. */
export type Form = "facing" | "stretched" | "flat" | "mesh";

/** What a `DebugLine` shows. */
export type LineSort = "obstacle" | "target" | "sensor" | "path" | "contact" | "field";

/** What a shot does when the target that it steers for is removed. */
export type Lost = "flyOn" | "lastPlace" | "nearest" | "burst";

/** What a craft with one thruster and gyros does. Each allows for gravity. */
export type Maneuver = "brake" | "face" | "cruise" | "intercept" | "pursue";

/** What follows the last waypoint. */
export type Repeat = "never" | "loop" | "backAndForth";

/** What happens to a shot that touches something. See `onContact`. */
export type ContactResponse = "end" | "bounce" | "pierce" | "stick";

/** What a collider is to a shot whose kind has no rule for its layers. */
export type Role = "obstacle" | "target" | "sensor";

/** What a shot is to the targets that it does not bounce off. */
export type ShotShape = "sphere" | "capsule";

/** For how long a shot passes through its owner, and through the rest of that one's body. */
export type SparesOwner = "untilClear" | "untilBounce" | "always";

/** The order in which a tick applies gravity, damping and movement. */
export type Stepper = "quarrel" | "unity" | "unity2d" | "godot" | "rapier" | "godotJolt";

/** A particle's picture: pale, for its colour to tint, and clear at the edges. */
export type Texture = "glow" | "flame" | "smoke" | "spark" | "ring" | "capsule";

/**
 * A question for `aim`. It needs one of `speed`, `time`, `apex`, `angle` and `arrivalSpeed`. Each
 * decides the others, so an aim with two of them is refused.
 */
export interface AimOptions {
  /** Fixes the muzzle speed, without the carrier's (m/s). */
  speed?: number;
  /** Fixes the flight time (s). */
  time?: number;
  /** Fixes the greatest height above the muzzle (m). The shot arrives on its way down. */
  apex?: number;
  /**
   * Asks for a level pass that slides or rolls along the ground, and has this speed when it gets to
   * the target (m/s). Heights are left out of its miss.
   */
  arrivalSpeed?: number;
  /** From the pivot, at the shot's position, to the muzzle, along the muzzle velocity (m). */
  barrel?: number;
  /**
   * The time from now until the shot is fired (s). The target moves on meanwhile, and the shot's
   * position is where the shooter will be then.
   */
  delay?: number;
  /**
   * The longest flight to consider (s). It never reaches past the shot's lifetime. By default the
   * lifetime; with none, 30, or up to 600 for a lob at a far target.
   */
  horizon?: number;
  /** Stops at the earliest direct solution, which is several times as fast. */
  lowOnly?: boolean;
  /**
   * Predicts each solution to see whether it is blocked, and lets obstacles stop the closest
   * attempt. In a world with other colliders it costs more than the aim itself. By default `true`.
   */
  checkObstacles?: boolean;
  /**
   * Adds the solutions that bounce once off a plane, a box, a flat part of a mesh or a wall of
   * tiles. It needs a `speed` and a kind that bounces.
   */
  bank?: boolean;
  /**
   * Aims at the nearest target on these collision layers that has a clear solution, and gives only
   * those. The mark's position is then from that target's centre.
   */
  picks?: Layers;
  /** The farthest target that it picks (m). By default any. */
  range?: number;
  /**
   * A solution is blocked if its shot would pierce, or its burst would catch, a target on these
   * collision layers.
   */
  spares?: Layers;
  /**
   * Fixes the barrel's angle above level, as a club's loft does, and finds the speed (rad, from
   * -1.58 to 1.57).
   */
  angle?: number;
}

/**
 * Steering that stops on the goal, as soon as its acceleration and the kind's `maxSpeed` allow, and
 * then stays with it.
 */
export interface Arrive {
  /** The most acceleration of its own (m/s²). Its top speed is the kind's `maxSpeed`. */
  acceleration: number;
  /** Glides in, no faster than the distance over this time constant (s). */
  ease?: number;
  /**
   * It has arrived within so many metres, and metres a second, of the goal. Raise it for a goal
   * that swerves. By default 0.001.
   */
  tolerance?: number;
}

/** How a kind of shot comes off obstacles: it bounces, then slides or rolls, then rests. */
export interface Bounce {
  /** The fraction of the normal speed that a bounce keeps (from 0 to 1). By default 0.5. */
  restitution?: number;
  /**
   * Coulomb's coefficient: a contact takes this much tangential speed for each unit of normal speed
   * that it changes (from 0 to 1000).
   */
  friction?: number;
  /**
   * A slower rebound stays on the surface, and a slower shot rests once nothing would move it
   * (m/s). At 0 the shot never rests. By default 0.05.
   */
  restSpeed?: number;
  /** Makes friction trade spin and velocity, so that the shot rolls. It needs a radius. */
  ball?: boolean;
  /**
   * A ball's moment of inertia over mass × radius²: 0.4 if it is solid, and ⅔ if it is hollow (from
   * 0.01 to 100). By default 0.4.
   */
  ballInertia?: number;
  /**
   * A rolling ball slows by this fraction of the acceleration that presses it to the surface (from
   * 0 to 1000).
   */
  rollingResistance?: number;
  /** After so many bounces, the next impact is a hit that ends the shot. */
  limit?: number;
  /**
   * A shot bounces only if it comes in at less than this to the surface (rad, from 0 to 1.57). Any
   * other penetrates or ends. By default any.
   */
  maxAngle?: number;
}

/** A question for `cast`: a ray, or a sphere, that goes straight between two points. */
export interface Cast {
  /** Where it starts (m). */
  from: Vector;
  /** Where it stops (m). */
  to: Vector;
  /** Makes it a sphere (m). At 0 it is a ray. */
  radius?: number;
  /** The collision layers that it touches. By default all. */
  hits?: Layers;
  /** A target that it passes through, with the rest of its body: the one who looks or shoots. */
  owner?: TargetId;
  /**
   * Casts among the colliders as they stood so many ticks ago, which needs a history of that
   * length.
   */
  ticksAgo?: number;
}

/**
 * How a shot jumps from target to target. At each hit it turns, at the same speed, toward the
 * nearest body that it has not struck, and leads it. It passes through those that it has struck.
 */
export interface Chain {
  /** The most jumps that a shot makes. */
  count: number;
  /** The farthest that the surface of the next target may be (m). */
  range: number;
}

/** Fires a `Pattern` once, or again and again, each volley at its exact time within a tick. */
export interface EmitterOptions {
  /** Of the muzzle (m). */
  position: Vector;
  /** Volleys a second, without end unless `volleys` is set. By default one volley only. */
  rate?: number;
  /** It is done after so many volleys, and its id goes stale. By default no end. */
  volleys?: number;
  /** After every so many volleys, it waits longer than the rate says. */
  burst?: { volleys: number; pause: number };
  /** The time until the first volley (s). */
  delay?: number;
  /**
   * Makes its position and heading relative to a target, which owns its shots. It is done when that
   * target is removed.
   */
  ride?: TargetId;
  /** Heads each volley at where a target is then, for as long as that exists. */
  pointAt?: TargetId;
  /** The tag of its shots. */
  tag?: number;
  /** Decides its spread and its script's `$rand`, with the world's seed. By default its own. */
  seed?: number;
  /**
   * A BulletML script, which runs in place of each shot of a volley. That shot's heading is then
   * straight down the screen, its speed is what the script's speed of 1 comes to, and `pointAt` is
   * the player.
   */
  script?: ScriptId;
  /** The script's `$rank`. By default 0.5. */
  rank?: number;
}

/** A stage's `Until`s as one table, for scenes and bindings. */
export interface Until {
  /** So long of the stage has passed (s). */
  time?: number;
  /** It comes this near to the goal, or in a maneuver to the lead point (m). */
  nearer?: number;
  /** It is farther away than this (m). */
  farther?: number;
  /** Its speed is below this (m/s). */
  slower?: number;
  /** Its speed is above this (m/s). */
  faster?: number;
  /** It heads within this angle of the goal (rad). */
  aligned?: number;
  /** Its arrive has arrived. */
  arrived?: boolean;
  /** The game sends the command to launch. */
  launch?: boolean;
}

/**
 * A pull, a push or a swirl that shots feel beside gravity, or a medium that takes the place of the
 * air. A shot is in a field's region while its centre is.
 */
export interface FieldOptions {
  /** Of a point, or of a vortex's axis (m). */
  position?: Vector;
  /**
   * A point or a vortex gives this acceleration over distance to the power of its falloff. A
   * negative one repels, or goes the other way round.
   */
  strength?: number;
  /** 0, 1 or 2 (from 0 to 2). By default 2. */
  falloff?: number;
  /**
   * Within this distance the acceleration falls in a straight line to 0 (m). One below the default
   * counts as that. By default the least that a flight can follow.
   */
  core?: number;
  /** What a vortex goes round, right-handed. In 2D it is always z. By default up. */
  axis?: Vector;
  /** Of a uniform field (m/s²). */
  acceleration?: Vector;
  /**
   * Of a medium, which then also buoys shots up by their volume (kg/m³). By default the air's, for
   * a zone of wind.
   */
  density?: number;
  /** The velocity of a medium, in place of the wind (m/s). */
  flow?: Vector;
  /** Only kinds on one of these layers of shots feel it. By default all. */
  layers?: Layers;
  /** It moves at this, with its region, from when it is added or changed (m/s). */
  velocity?: Vector;
  /**
   * Makes its places and directions relative to a target. It is gone when that target is removed.
   */
  ride?: TargetId;
}

/** The first thing that a segment touches among the game's own colliders. */
export interface GameHit {
  /** The index of the segment in this round. */
  segment: number;
  /** The game's own number for the collider. */
  collider: number;
  /** How far along the segment it touches (from 0 to 1). */
  fraction: number;
  /** Out of the collider. */
  normal: Vector;
  /** What the collider is to shots. By default `"obstacle"`. */
  role?: Role;
  /** The layers that the collider is on, for the kind's responses. By default the first. */
  layers?: Layers;
  /** Of the surface at the contact (m/s). */
  surfaceVelocity?: Vector;
  /** How far inside the shot is at the start (m). A shot that bounces is pushed out. */
  depth?: number;
  /**
   * Multiplies the restitution of what bounces off it, up to a restitution of 1 (from 0 to 1000).
   * By default 1.
   */
  restitutionScale?: number;
  /** Multiplies the friction of what bounces or slides on it (from 0 to 1000). By default 1. */
  frictionScale?: number;
  /** What a metre of an obstacle costs a shot that penetrates. By default 1. */
  resistance?: number;
  /** Multiplies the rolling resistance of a ball on it (from 0 to 1000). By default 1. */
  rollingScale?: number;
}

/** Rolling hills from a seed. */
export interface HillsOptions {
  /** The ground lies between 0 and this (m). By default 10. */
  height?: number;
  /** Roughly how far neighbouring hills are apart (m). By default a quarter of the width. */
  wavelength?: number;
  /** Picks the landscape. */
  seed?: number;
}

/** Steering that turns the velocity toward the goal, the short way round, and keeps the speed. */
export interface Homing {
  /** The fastest that it turns (rad/s). A curve is over the time since its stage began. */
  turnRate: Curve;
  /** How long it flies freely before it starts to turn (s). */
  delay?: number;
  /** Heads for where it can meet the goal, and not for where that is now. */
  lead?: boolean;
  /**
   * It turns only while the goal is in a cone ahead that is this wide, from side to side (rad). By
   * default all round.
   */
  view?: number;
  /** It bursts when its centre comes this near to the goal; at 0 it does not (m). */
  burstDistance?: number;
  /**
   * Weaves by up to 1 radian, or 57°, each way, by the shot's seed. It steadies near the goal, and
   * so still hits.
   */
  wobble?: { angle: number; frequency: number };
}

/**
 * The definition of a kind of shot. By default it is a point of 1 kg that feels only gravity, lives
 * for ever, and ends at the first thing it touches.
 */
export interface KindOptions {
  /**
   * A shot collides as a sphere of this radius, and the air acts on π × radius², so a kind with
   * drag or lift must have one (m).
   */
  radius?: number;
  /** The mass of a shot (kg). By default 1. */
  mass?: number;
  /** From tip to tip: for lift and attitude, and of a capsule (m). By default twice the radius. */
  length?: number;
  /** A faster shot is slowed to this at once (m/s). By default none, but 100 for a rocket. */
  maxSpeed?: number;
  /**
   * Multiplies the world's gravity (from -1000 to 1000). By default 1, but 0 for a kind that
   * steers.
   */
  gravityScale?: number;
  /** The rate at which velocity decays (1/s). */
  damping?: number;
  /** The constant Cd in the drag ½ ρ u² · πr² · Cd. */
  dragCoefficient?: number;
  /** The c in the spin lift c · l · ρ · 2πr² · (ω × u); 0.785 suits a cylinder. */
  liftCoefficient?: number;
  /** The rate at which spin decays (1/s). */
  spinDecay?: number;
  /**
   * Gives the shot a nose that the air swings, with the moment ρ u² · volume · α times this.
   * Positive turns the nose into the wind, as on an arrow.
   */
  pitchCoefficient?: number;
  /**
   * Gives the shot a nose, and makes spin about it push sideways with a force of the lift law's
   * size. Positive sends right-handed spin to the right; in left-handed axes, give the opposite
   * spin.
   */
  driftCoefficient?: number;
  /** The moment of inertia that resists the nose's swing (kg·m²). By default a solid cylinder's. */
  inertia?: number;
  /** The rate at which the nose's swing decays (1/s). */
  angularDamping?: number;
  /**
   * Seconds that pass for its shots in each second of the world: below 1 is slow motion, and 0
   * freezes them (from 0 to 100). Their velocities, lifetimes and curves are all in their own time.
   * By default 1.
   */
  timeScale?: number;
  /**
   * Multiplies how far a shot moves, by its age (from 0 to 1000). Its velocity reads as it would
   * without, so a shot that is brought to a stop keeps its heading.
   */
  speedCurve?: Curve;
  /**
   * Turns the velocity at this rate, by the shot's age: about up, or in 2D from +x toward +y
   * (rad/s, from -6283.19 to 6283.18).
   */
  turnCurve?: Curve;
  /** Swings a shot to each side of its path, first to the side that a positive turn goes. */
  wave?: { amplitude: Curve; frequency: number };
  /** The length of path after which a shot expires (m). */
  maxDistance?: number;
  /**
   * Makes events tell the length of the path so far (8 bytes more). A `maxDistance` or a
   * `penetration` does so too.
   */
  keepsDistance?: boolean;
  /** Lift that changes with the spin ratio, in place of `liftCoefficient`. */
  liftTable?: { bySpinRatio: Curve };
  /** The age at which a shot expires (s). */
  lifetime?: number;
  /** How many targets a shot passes through before one stops it. */
  pierce?: number;
  /** Makes shots bounce off obstacles, where they would end. */
  bounce?: Bounce;
  /** The collision layers that its shots touch. By default all. */
  hits?: Layers;
  /**
   * The layers that its shots are on, by which a region picks them. They are apart from the
   * collision layers. By default the first.
   */
  layers?: Layers;
  /**
   * When a shot ends by a hit or expires, each target within this of it gets a burst event (m). One
   * that it struck gets a hit first, unless the kind steers and bursts on contact.
   */
  burstRadius?: number;
  /**
   * Keeps each shot's last position (12 bytes more), and draws its instances straight from there,
   * also where a call keeps no events.
   */
  interpolate?: boolean;
  /** What a shot that steers does when its target is removed. By default `"flyOn"`. */
  whenLost?: Lost;
  /** For how long its shots pass through their owner. By default `"untilClear"`. */
  sparesOwner?: SparesOwner;
  /** The collision layers of the targets that its burst catches. */
  burstLayers?: Layers;
  /**
   * A shot that finds its own goal takes none that is farther off than this (m). By default any.
   */
  seekRange?: number;
  /** A shot that finds its own goal takes none that an obstacle on these collision layers hides. */
  seekSight?: Layers;
  /** Keeps the time at which each shot was fired (16 bytes more), for ages. */
  keepsAge?: boolean;
  /**
   * How much of obstacles a shot can go through, as thickness times resistance (m). It leaves each
   * at its speed times the root of the share of this that is then left.
   */
  penetration?: number;
  /**
   * A shot bursts when the surface of a target that it may hit comes this near to its centre (m).
   */
  triggerRadius?: number;
  /** The collision layers of the obstacles that shield from its burst. */
  burstCover?: Layers;
  /** Its shots shoot down those whose kinds are on these layers of shots, and end too. */
  intercepts?: Layers;
  /** Where a target would stop a shot, it turns toward another instead. */
  chain?: Chain;
  /**
   * A shot that stays in a body which it passes through hits that again at this interval, and never
   * sooner (s). By default only once it has been clear.
   */
  rehitTime?: number;
  /** What a shot is to targets. To obstacles it is always a sphere. By default `"sphere"`. */
  shape?: ShotShape;
  /** The path that a shot has flown in so long touches targets too, as a curved laser does (s). */
  tailTime?: number;
  /** Reserves memory for so many live shots, so that firing them does not allocate. */
  capacity?: number;
}

/** Where sounds are heard from. */
export interface Listener {
  /** Where it hears from. */
  position?: Vector;
  /** It shifts pitches, and does not move the listener. */
  velocity?: Vector;
  /** The direction of its right ear. By default +x. */
  right?: Vector;
  /** Multiplies all that it hears (from 0 to 100). By default 1. */
  volume?: number;
  /** Multiplies the speeds in Doppler's law: 0 for no shift (from 0 to 10). By default 1. */
  doppler?: number;
  /** In the world's units. By default 343. */
  speedOfSound?: number;
  /** Makes sound take time to reach it. */
  delay?: boolean;
}

/** What to aim at: a `TargetId`, a point, or a point that moves. */
export interface MarkOptions {
  /** Of the point to aim at (m/s). On a target, it is added to the target's own. */
  velocity?: Vector;
  /** Of the point to aim at (m/s²). On a target, it is added to the target's own. */
  acceleration?: Vector;
}

/**
 * What a surface is made of: how it changes the bounce of what strikes it. Targets, obstacles, the
 * triangles of a mesh and the game's own hits have one.
 */
export interface Material {
  /**
   * Multiplies the restitution of what bounces off it, up to a restitution of 1 (from 0 to 1000).
   * By default 1.
   */
  restitutionScale?: number;
  /** Multiplies the friction of what bounces or slides on it (from 0 to 1000). By default 1. */
  frictionScale?: number;
  /** What a metre of an obstacle costs a shot that penetrates. By default 1. */
  resistance?: number;
  /** Multiplies the rolling resistance of a ball on it (from 0 to 1000). By default 1. */
  rollingScale?: number;
}

/**
 * Steering that circles the goal, from the bearing at which the shot was fired: about up, or in 2D
 * from +x toward +y. A shot with no goal circles its owner. It never hits what it circles.
 */
export interface Orbit {
  /** Of the circle (m). A curve is over the time since its stage began. */
  radius: Curve;
  /**
   * How fast it goes round (rad/s, from -6283.19 to 6283.18). A curve is over the time since its
   * stage began.
   */
  rate: Curve;
}

/** One volley: shots of one kind, laid out round a heading. */
export interface PatternOptions {
  /** The kind of its shots. */
  kind: KindId;
  /** Shots in a volley. */
  count: number;
  /**
   * The heading's turn about the axis from each volley to the next: on a ring, a spiral (rad, from
   * -6.29 to 6.28).
   */
  twist?: number;
  /** At the muzzle (m/s). By default 10. */
  speed?: number;
  /** Each shot's speed is changed at random by up to this, either way (m/s). */
  speedSpread?: number;
  /** Each shot's direction is changed at random by up to this (rad, from 0 to 3.14). */
  spread?: number;
  /** How far from the muzzle, along its own direction, each shot starts (m). */
  offset?: number;
  /**
   * The fraction of the velocity of what fires it that is added to each shot's (from -1000 to
   * 1000).
   */
  inheritVelocity?: number;
  /**
   * The heading: a ring's first shot, or the middle of a fan or a cone. By default +x; for a
   * release, out of the obstacle that the shot touched, or else along its velocity.
   */
  direction?: Vector;
  /** What rings, fans and twists turn about in 3D. In 2D it is always z. By default up. */
  axis?: Vector;
  /**
   * A shot's own radius, for what it touches (m). The air still acts on its kind's. By default
   * unchanged.
   */
  radius?: number;
  /**
   * How many targets it passes through in all, in place of its kind's number. By default unchanged.
   */
  pierce?: number;
  /**
   * How often it bounces in all, in place of its kind's limit. The kind must bounce. By default
   * unchanged.
   */
  bounceLimit?: number;
  /** The collision layers that it touches, in place of its kind's. By default unchanged. */
  hits?: Layers;
  /** Heads each volley at where a target is then, for as long as that exists. */
  pointAt?: TargetId;
}

/** Where a target or an obstacle is now, and how it moves from here on. */
export interface PoseOptions {
  /** It keeps moving until the game says otherwise (m/s). */
  velocity?: Vector;
  /** Gravity does not act on colliders (m/s²). */
  acceleration?: Vector;
  /** Turns the shape about its position (rad). By default as it is. */
  rotation?: Rotation;
  /** It keeps turning about its position, right-handed about this axis (rad/s). In 2D that is z. */
  angularVelocity?: Vector;
}

/** Picks the shots that overlap a shape and are on certain layers. */
export interface RegionOptions {
  /** Picks only shots whose kind is on one of these layers. By default all. */
  layers?: Layers;
}

/**
 * A craft with one thruster and gyros that leaves its station, stops, turns, waits, and flies to
 * meet its goal. Its kind's `maxSpeed` is 100 m/s by default.
 */
export interface Rocket {
  /** The force of its thruster, so set the kind's `mass` (N). */
  thrust: number;
  /** The limit of its gyros (rad/s). By default π. */
  turnRate?: number;
  /** How long it has full thrust straight ahead, unarmed (s). By default 1. */
  boostTime?: number;
  /** How long it holds before the cruise (s). */
  waitTime?: number;
  /** How far from the lead point the cruise ends (m). By default 1000. */
  terminalDistance?: number;
  /** Once armed, it bursts this near to its goal (m). By default 5. */
  burstDistance?: number;
  /** The proportional gain of the cruise. By default 6. */
  kp?: number;
  /** The derivative gain of the cruise. By default 480. */
  kd?: number;
  /** In its last stage it points straight at the lead point. */
  classicTerminal?: boolean;
  /** The time after which braking and turning each end, done or not (s). */
  timeout?: number;
}

/** Someone who waits, then runs from a standstill straight to wherever the shot will be. */
export interface Runner {
  /** Of its feet, when the prediction starts (m). */
  position: Vector;
  /** Its top speed (m/s). */
  speed: number;
  /** How fast it gains speed (m/s²). By default at top speed at once. */
  acceleration?: number;
  /** The level distance from which it can touch the shot's centre (m). */
  reach?: number;
  /** The greatest height of the shot's centre above its feet (m). By default any. */
  reachHeight?: number;
  /** The time before it starts to run (s). It touches what comes within reach meanwhile. */
  reactionTime?: number;
}

/** A question for `nearest` and `search`: which targets are round a point. */
export interface Search {
  /** Where it looks from (m). */
  center: Vector;
  /** The farthest that a target's surface may be (m). By default any. */
  range?: number;
  /** The collision layers of the targets. By default all. */
  layers?: Layers;
  /** The most targets to list. By default all. */
  count?: number;
  /** The middle of the cone that `view` gives. */
  direction?: Vector;
  /**
   * A target's centre must be in a cone that is this wide, from side to side (rad). By default all
   * round.
   */
  view?: number;
  /** Leaves out each target whose centre an obstacle on these collision layers hides. */
  sight?: Layers;
  /** A target to leave out, with the rest of its body: the one who looks. */
  owner?: TargetId;
}

/** A shot that is about to be fired. */
export interface ShotOptions {
  /** Its kind. */
  kind: KindId;
  /** Of the muzzle (m). */
  position: Vector;
  /** At the muzzle (m/s). */
  velocity: Vector;
  /** The shooter's own velocity, which is added to the muzzle velocity (m/s). */
  carrierVelocity?: Vector;
  /** Right-handed (rad/s). Only kinds with lift, a nose or a rolling ball keep it. */
  spin?: Vector;
  /** Where a kind with a nose points at first. By default along its velocity, or up. */
  nose?: Vector;
  /** How far into the next tick it is fired, from 0 up to but without 1. */
  fraction?: number;
  /** The age at which it expires: a fuse (s). By default its kind's. */
  lifetime?: number;
  /** A target that it passes through for as long as its kind says. */
  owner?: TargetId;
  /** One of the game's own colliders that it never hits, such as its shooter's. */
  ignore?: number;
  /** The game's own number for it, which its events carry. */
  tag?: number;
  /**
   * Keeps a flight report. Such a shot flies the same path, but takes the slow way through every
   * tick.
   */
  report?: boolean;
  /** Keeps a rocket ready, at its velocity, until it is launched. */
  held?: boolean;
  /** With the world's seed, decides its wobble. */
  seed?: number;
  /**
   * A shot's own radius, for what it touches (m). The air still acts on its kind's. By default
   * unchanged.
   */
  radius?: number;
  /**
   * How many targets it passes through in all, in place of its kind's number. By default unchanged.
   */
  pierce?: number;
  /**
   * How often it bounces in all, in place of its kind's limit. The kind must bounce. By default
   * unchanged.
   */
  bounceLimit?: number;
  /** The collision layers that it touches, in place of its kind's. By default unchanged. */
  hits?: Layers;
  /** It never hits a target or an obstacle with this tag, such as the turret that it starts in. */
  ignoreTag?: number;
}

/** What `changeShot` sets. All else stays as it is. */
export interface ShotChange {
  /**
   * The shot keeps its id and what is left of its lifetime; its curves and range start anew, and
   * its script ends. By default as it is.
   */
  kind?: KindId;
  /** Teleports the shot: it touches nothing on the way (m). By default as it is. */
  position?: Vector;
  /** Its new velocity (m/s). By default as it is. */
  velocity?: Vector;
  /** Its new spin (rad/s). By default as it is. */
  spin?: Vector;
  /** Where a kind with a nose points. By default as it is. */
  nose?: Vector;
  /** The time from now until it expires; infinity for never (s). By default as it is. */
  lifetime?: number;
  /** A target that it passes through for as long as its kind says. By default as it is. */
  owner?: TargetId;
  /** The game's own number for it. By default as it is. */
  tag?: number;
  /** The target that it steers for, if its kind steers. By default as it is. */
  goal?: TargetId;
  /**
   * A shot's own radius, for what it touches (m). The air still acts on its kind's. By default
   * unchanged.
   */
  radius?: number;
  /**
   * How many targets it passes through in all, in place of its kind's number. By default unchanged.
   */
  pierce?: number;
  /**
   * How often it bounces in all, in place of its kind's limit. The kind must bounce. By default
   * unchanged.
   */
  bounceLimit?: number;
  /** The collision layers that it touches, in place of its kind's. By default unchanged. */
  hits?: Layers;
}

/** A synthesised sound, and how loudly it is played. Carried by a shot, it loops. */
export interface SoundOptions {
  /** Multiplies the samples (from 0 to 100). By default 1. */
  volume?: number;
  /** Multiplies the speed of playing (from 0.1 to 10). By default 1. */
  pitch?: number;
  /** Within it the gain is 1, and beyond it this over the distance. By default 10. */
  minDistance?: number;
}

/** One part of a flight: its steering, its thrust, and what ends it. See `Steer`. */
export interface StageOptions {
  /** A force along the nose, or along the velocity of a shot that has none (N). */
  thrust?: number;
  /** It bursts when its centre comes this near to the goal; at 0 it does not (m). */
  burstDistance?: number;
  /**
   * Armed, a contact that ends the shot is a burst. Unarmed, it is a hit with no burst radius: a
   * dud. By default as for any shot.
   */
  armed?: boolean;
  /** It obeys the command to detonate. By default `true`. */
  detonable?: boolean;
}

/** One rocket's own settings, in place of its kind's. Those that are not set stay the kind's. */
export interface Station {
  /** How long it boosts (s). By default its kind's. */
  boostTime?: number;
  /** How long it holds before the cruise (s). By default its kind's. */
  waitTime?: number;
  /** The proportional gain of the cruise. By default its kind's. */
  kp?: number;
  /** The derivative gain of the cruise. By default its kind's. */
  kd?: number;
  /** Once armed, it bursts this near to its goal (m). By default its kind's. */
  burstDistance?: number;
}

/** How a kind steers. `Homing`, `Arrive`, `Orbit` and `Rocket` convert to one. */
export interface SteerOptions {
  /**
   * Gives a shot with stages a nose, and gyros that turn it at most so fast (rad/s). By default
   * half a turn a second if a stage has a maneuver.
   */
  turnRate?: number;
}

/** Something that shots aim at, chase and hit. A hit ends the shot unless it pierces. */
export interface ColliderOptions {
  /** It keeps moving until the game says otherwise (m/s). */
  velocity?: Vector;
  /** Gravity does not act on colliders (m/s²). */
  acceleration?: Vector;
  /** Turns the shape about its position (rad). By default as it is. */
  rotation?: Rotation;
  /** It keeps turning about its position, right-handed about this axis (rad/s). In 2D that is z. */
  angularVelocity?: Vector;
  /**
   * The collision layers that it is on. A shot touches it if its kind hits one of them. On none, it
   * can only be aimed at. By default the first.
   */
  layers?: Layers;
  /** The game's own number for it, which events carry. */
  tag?: number;
  /** Makes it report each shot once, with a sense event, and stop none. */
  sensor?: boolean;
  /**
   * Multiplies the restitution of what bounces off it, up to a restitution of 1 (from 0 to 1000).
   * By default 1.
   */
  restitutionScale?: number;
  /** Multiplies the friction of what bounces or slides on it (from 0 to 1000). By default 1. */
  frictionScale?: number;
  /** What a metre of an obstacle costs a shot that penetrates. By default 1. */
  resistance?: number;
  /** Multiplies the rolling resistance of a ball on it (from 0 to 1000). By default 1. */
  rollingScale?: number;
  /** Makes a sensor report a shot each time that it comes in, and not only the first. */
  eachEntry?: boolean;
  /**
   * After so many hits it lets shots pass, also later ones of the same tick. Bounces and bursts do
   * not count. By default no limit.
   */
  absorbs?: number;
  /** Only shots that come from this side touch it. The direction turns with it. */
  oneWay?: Vector;
}

/** Points that a target or an obstacle goes through at a steady speed, from where it stands. */
export interface WaypointsOptions {
  /** Its steady speed (m/s). */
  speed: number;
  /** What follows the last point. By default `"never"`. */
  repeat?: Repeat;
}

/** What a `World` is made from. */
export interface WorldSettings {
  /** Ticks a second (from 1 to 10000). By default 60. */
  tickRate?: number;
  /** The acceleration of free fall (m/s²). By default 9.81 along −y. */
  gravity?: Vector;
  /** Which way heights are measured. By default against gravity, or +y without it. */
  up?: Vector;
  /**
   * 3 or 2 (from 2 to 3). In 2D, shapes have no end in z and collisions ignore it. By default 3.
   */
  dimensions?: number;
  /** The velocity of the air (m/s). */
  wind?: Vector;
  /** The density of the air at height 0 (kg/m³). By default 1.206. */
  airDensity?: number;
  /** Kinematic viscosity, for drag tables by Reynolds number (m²/s). By default 1.5e-5. */
  airViscosity?: number;
  /** Makes the air's density fall with height. */
  airThins?: boolean;
  /** Whose order of operations a tick follows. By default `"quarrel"`. */
  stepper?: Stepper;
  /** Decides all that is random in the world. */
  seed?: number;
  /** Firing is refused while so many shots are live. By default 16 million. */
  maxShots?: number;
  /** A call keeps so many events, and counts the later ones as dropped. By default 1,048,576. */
  maxEvents?: number;
  /** Remembers so many ticks of the colliders and the wind, to fire late. */
  historyTicks?: number;
  /** Reserves memory for so many events in one call, so that ticks need not allocate. */
  eventCapacity?: number;
  /**
   * How many of the world's units a metre is, for a game in pixels (from 0.001 to 10000). All
   * lengths are then in those units, but densities and viscosity stay in metres. It scales the air,
   * the default gravity and rest speed, and aim's tolerance. By default 1.
   */
  unitsPerMeter?: number;
}
