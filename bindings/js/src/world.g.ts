// Written by `cargo xtask generate`.

import type { Obstacle, Pose, Region, Target, Waypoints } from "./colliders.js";
import type { Cast, EventType, Material, Runner, Search, ShotChange, Station } from "./options.g.js";
import type { Emitter, Field, Kind, Pattern, Shot } from "./options.js";
import { Owner, memoryOf } from "./owner.js";
import { Prediction } from "./prediction.js";
import { type CastHit, type ColliderState, type Counters, type DebugLine, type FlightReport, type Found, type Interception, type ShotEvent, type ShotState, readEvents } from "./results.g.js";
import type { Snapshot } from "./snapshot.js";
import type { ColliderId, EmitterId, FieldId, KindId, Layers, ObstacleId, ScriptId, ShotId, ShotIds, TargetId, Vec3, Vector } from "./values.js";
import { RawPrediction, RawSnapshot, RawWorld } from "./wasm/quarrel_wasm.js";

export abstract class WorldCalls extends Owner {
  get #raw(): RawWorld {
    return memoryOf(this, RawWorld, "world");
  }

  /**
   * When and where each runner can first touch a predicted shot, earliest first. Those who cannot
   * are left out. A shot that is at rest when its prediction ends waits for them.
   */
  intercept(path: Prediction, runners: readonly Runner[]): Interception[] {
    return this.#raw.intercept(memoryOf(path, RawPrediction, "prediction"), runners);
  }

  /** The first target or obstacle on a straight way, with each where the game last put it. */
  cast(cast: Cast): CastHit | null {
    return this.#raw.cast(cast);
  }

  /**
   * Many casts at once, side by side in SIMD lanes and spread over threads. `hits` gets for each
   * what `cast` gives. If one is refused, `hits` stays as it was.
   */
  castAll(casts: readonly Cast[]): (CastHit | null)[] {
    return this.#raw.cast_all(casts);
  }

  /** Adds a target. */
  addTarget(target: Target): TargetId {
    return this.#raw.add_target(target);
  }

  /** Adds the targets in their order, and returns their ids. If one is refused, none is added. */
  addTargets(targets: readonly Target[]): TargetId[] {
    return this.#raw.add_targets(targets);
  }

  /** Adds an obstacle. */
  addObstacle(obstacle: Obstacle): ObstacleId {
    return this.#raw.add_obstacle(obstacle);
  }

  /** Removes a target or an obstacle. Shots that rest on it wake up. */
  removeCollider(collider: ColliderId): void {
    this.#raw.remove_collider(collider);
  }

  /**
   * Gives a target another radius and, if it is a capsule, another `length` between the centres of
   * its two ends. Its own centre stays where it is. A sphere's length is 0.
   */
  resize(target: TargetId, radius: number, length: number): void {
    this.#raw.resize(target, radius, length);
  }

  /**
   * Sets how many more hits a target or an obstacle absorbs. With none given, it takes any number.
   */
  setAbsorbs(collider: ColliderId, hits: number | null): void {
    this.#raw.set_absorbs(collider, hits);
  }

  /** Teleports a target or an obstacle, which touches nothing on the way, and sets its motion. */
  place(collider: ColliderId, pose: Pose): void {
    this.#raw.place(collider, pose);
  }

  /** Sends a target or an obstacle along a route, from where it is now. */
  follow(collider: ColliderId, waypoints: Waypoints): void {
    this.#raw.follow(collider, waypoints);
  }

  /** Makes the tile at `[column, row]` of a tile grid solid or empty. */
  setTile(obstacle: ObstacleId, tile: readonly [number, number], isSolid: boolean): void {
    this.#raw.set_tile(obstacle, tile, isSolid);
  }

  /**
   * Says what the triangles of a mesh are made of, by their material numbers. A triangle whose
   * number is past the list keeps the obstacle's own material.
   */
  setMaterials(obstacle: ObstacleId, materials: readonly Material[]): void {
    this.#raw.set_materials(obstacle, materials);
  }

  /** Puts a target or an obstacle on other collision layers. On none, nothing touches it. */
  setLayers(collider: ColliderId, layers: Layers): void {
    this.#raw.set_layers(collider, layers);
  }

  /** A target's or an obstacle's state. */
  collider(collider: ColliderId): ColliderState {
    return this.#raw.collider(collider);
  }

  /** All targets and obstacles. */
  colliders(): ColliderState[] {
    return this.#raw.colliders();
  }

  /** The work of the latest tick. */
  get counters(): Counters {
    return this.#raw.counters();
  }

  /**
   * Lists lines that show what is within `radius` of a point: the outlines of the colliders, the
   * fields, the shots' paths in the last tick, and the contacts among the latest events.
   */
  debugLines(center: Vector, radius: number, ticks: number): DebugLine[] {
    return this.#raw.debug_lines(center, radius, ticks);
  }

  /** The tags of a kind's live shots, in the order of their ids, positions and instances. */
  tags(kind: KindId): Float64Array {
    return this.#raw.tags(kind);
  }

  /**
   * The speeds of a kind's live shots in m/s, in the order of their ids, positions and instances.
   */
  speeds(kind: KindId): Float64Array {
    return this.#raw.speeds(kind);
  }

  /**
   * The radii of a kind's live shots in metres, in the order of their ids, positions and instances.
   */
  radii(kind: KindId): Float64Array {
    return this.#raw.radii(kind);
  }

  /** The corners of a shot's tail, from its tip to the shot. There are none if it has no tail. */
  tail(shot: ShotId): Float64Array {
    return this.#raw.tail(shot);
  }

  /**
   * The seconds since the ticks in which a kind's live shots were fired, in the order of their ids,
   * positions and instances. The kind must keep their age.
   */
  ages(kind: KindId): Float64Array {
    return this.#raw.ages(kind);
  }

  /**
   * Compiles the text of a BulletML file, for an emitter to run. A text that the world has already
   * gives the same id again. A fault is refused with its line.
   */
  addScript(text: string): ScriptId {
    return this.#raw.add_script(text);
  }

  /**
   * How many scripts were stopped in the latest call that stepped or advanced, because they took
   * too many steps without a wait, or called themselves too deeply. A bullet whose script is
   * stopped flies on.
   */
  get stoppedScripts(): number {
    return this.#raw.stopped_scripts();
  }

  /** Adds an emitter, whose time starts with the next tick. */
  addEmitter(emitter: Emitter): EmitterId {
    return this.#raw.add_emitter(emitter);
  }

  /**
   * Changes an emitter's position, pattern or anything else, and keeps its place in its schedule: a
   * new rate applies to what is left of the wait for the next volley. Another script starts from
   * its beginning.
   */
  changeEmitter(id: EmitterId, emitter: Emitter): void {
    this.#raw.change_emitter(id, emitter);
  }

  /** Stops an emitter. Its shots fly on. */
  removeEmitter(emitter: EmitterId): void {
    this.#raw.remove_emitter(emitter);
  }

  /** How many emitters are not done yet. */
  get emitterCount(): number {
    return this.#raw.emitter_count();
  }

  /** Makes every shot of `kind` fire `pattern` at each of its events of type `on`. */
  addRelease(kind: KindId, on: EventType, pattern: Pattern): void {
    this.#raw.add_release(kind, on, pattern);
  }

  /**
   * How many shots emitters, scripts and releases could not fire in the latest call that stepped or
   * advanced, because the world had `maxShots` already, or they were past another limit. A volley
   * stops at its first such shot, and so does an emitter's tick.
   */
  get refusedShots(): number {
    return this.#raw.refused_shots();
  }

  /** Adds a field, which shots feel from the next tick on. Those at rest wake if it moves them. */
  addField(field: Field): FieldId {
    return this.#raw.add_field(field);
  }

  /** Changes all about a field but its id. */
  changeField(id: FieldId, field: Field): void {
    this.#raw.change_field(id, field);
  }

  /** Removes a field. Shots that were in it get no event. */
  removeField(id: FieldId): void {
    this.#raw.remove_field(id);
  }

  /** How many fields there are. */
  get fieldCount(): number {
    return this.#raw.field_count();
  }

  /**
   * Lists lines that show the fields within `radius` of a point: their borders, and arrows along
   * their pull or flow in the upright plane through that point.
   */
  fieldLines(center: Vector, radius: number): DebugLine[] {
    return this.#raw.field_lines(center, radius);
  }

  /** Fires a shot, which starts to move in the next tick. */
  fire(shot: Shot): ShotId {
    return this.#raw.fire(shot);
  }

  /**
   * Fires a pattern from the position of `like`, round the direction of its velocity, and returns
   * the ids. The shots have the pattern's kind and speed, and all else from `like`. If one is
   * refused, none is fired.
   */
  firePattern(like: Shot, pattern: Pattern): ShotIds {
    return this.#raw.fire_pattern(like, pattern) as Iterable<number> as ShotIds;
  }

  /**
   * Gives a kind a new definition, also for its live shots. They keep their ids, their motion and
   * what is left of their lifetimes, and the kind keeps its releases.
   */
  changeKind(id: KindId, kind: Kind): void {
    this.#raw.change_kind(id, kind);
  }

  /**
   * Removes a kind, with its names and the emitters and releases that fire it. Its shots end at
   * once, with no event.
   */
  removeKind(kind: KindId): void {
    this.#raw.remove_kind(kind);
  }

  /** Takes away all that a kind's shots release. */
  removeReleases(kind: KindId): void {
    this.#raw.remove_releases(kind);
  }

  /** Changes a kind's time scale from the next tick on. */
  setTimeScale(kind: KindId, timeScale: number): void {
    this.#raw.set_time_scale(kind, timeScale);
  }

  /** All kinds, in the order in which they were added. */
  kinds(): KindId[] {
    return this.#raw.kinds();
  }

  /** The kind that scene text gave this name. Names are a part of snapshots and recordings. */
  findKind(name: string): KindId {
    return this.#raw.find_kind(name);
  }

  /** The name that finds a kind. */
  kindName(kind: KindId): string | null {
    return this.#raw.kind_name(kind);
  }

  /** The target or obstacle that the world's scene gave this name. */
  findCollider(name: string): ColliderId {
    return this.#raw.find_collider(name);
  }

  /** The bit of the collision layer that scene text gave this name. */
  findLayer(name: string): Layers {
    return this.#raw.find_layer(name);
  }

  /** The bit of the layer of shots that scene text gave this name, by which a region picks them. */
  findShotLayer(name: string): Layers {
    return this.#raw.find_shot_layer(name);
  }

  /**
   * Reads a number of a kind's by its key, such as "mass" or "bounce.friction", or one of the
   * designer's own, such as "data.damage". True is 1. It is `null` if that is unset or no number.
   */
  kindNumber(kind: KindId, key: string): number | null {
    return this.#raw.kind_number(kind, key);
  }

  /**
   * Reads a text among the designer's own keys, such as `data.sound`. It is `null` if that is unset
   * or no text.
   */
  kindText(kind: KindId, key: string): string | null {
    return this.#raw.kind_text(kind, key);
  }

  /**
   * Fires a shot as if that had been done `ticks` ago, and flies it up to now against the targets,
   * the obstacles and the wind as they were in each of those ticks. It needs a history of that
   * length. Its owner is not taken back with them.
   */
  fireLate(shot: Shot, ticks: number): Prediction {
    return new Prediction(this.#raw.fire_late(shot, ticks));
  }

  /**
   * As `firePattern`, with each shot fired late. It tells what happened to each, and goes back
   * through the history only once for all.
   */
  firePatternLate(like: Shot, pattern: Pattern, ticks: number): Prediction[] {
    return this.#raw.fire_pattern_late(like, pattern, ticks).map((raw) => new Prediction(raw));
  }

  /**
   * All of a live shot's state, for `importShot`. The bytes are versioned and checksummed. Its tag
   * must be 0, or its alone.
   */
  exportShot(shot: ShotId): Uint8Array {
    return this.#raw.export_shot(shot);
  }

  /** A live shot with this tag, unless the tag is 0. It looks through all shots. */
  shotWithTag(tag: number): ShotId | null {
    return this.#raw.shot_with_tag(tag);
  }

  /** Changes gravity, in m/s², from the next tick on. Up stays as it is. */
  setGravity(gravity: Vector): void {
    this.#raw.set_gravity(gravity);
  }

  /** Gravity, in m/s². */
  get gravity(): Vec3 {
    return this.#raw.gravity();
  }

  /** The unit vector along which heights are measured. */
  get up(): Vec3 {
    return this.#raw.up();
  }

  /** How many of its units a metre is. */
  get unitsPerMeter(): number {
    return this.#raw.units_per_meter();
  }

  /** 2 or 3. */
  get dimensions(): number {
    return this.#raw.dimensions();
  }

  /** Ticks a second. */
  get tickRate(): number {
    return this.#raw.tick_rate();
  }

  /** How many ticks have run, which is also the number of the next. */
  get tick(): number {
    return this.#raw.tick();
  }

  /** Seconds since the world began. */
  get time(): number {
    return this.#raw.time();
  }

  /**
   * Moves a target or an obstacle in a straight line to `position`, touching the shots on its way.
   * That takes the next tick or, if the game advances by frames, the next frame's time. Queries see
   * it there at once.
   */
  moveTo(collider: ColliderId, position: Vector): void {
    this.#raw.move_to(collider, position);
  }

  /** What a live shot will do in the next `seconds`. */
  predictShot(shot: ShotId, seconds: number): Prediction {
    return new Prediction(this.#raw.predict_shot(shot, seconds));
  }

  /** Many predictions at once, spread over threads. Each is as `predict` gives it. */
  predictAll(shots: readonly Shot[], seconds: number): Prediction[] {
    return this.#raw.predict_all(shots, seconds).map((raw) => new Prediction(raw));
  }

  /** Starts to record every call that changes the world, in place of any earlier recording. */
  startRecording(maxBytes: number): void {
    this.#raw.start_recording(maxBytes);
  }

  /** The shots that overlap a region. */
  shotsIn(region: Region): ShotState[] {
    return this.#raw.shots_in(region);
  }

  /** Ends the shots in a region at once, with no event, and returns them as they were. */
  endShotsIn(region: Region): ShotState[] {
    return this.#raw.end_shots_in(region);
  }

  /** Makes one change to all the shots in a region, and returns them as they were. */
  changeShotsIn(region: Region, change: ShotChange): ShotState[] {
    return this.#raw.change_shots_in(region, change);
  }

  /**
   * The nearest target that a search allows, where the game last put it. Sensors are never found.
   */
  nearest(search: Search): Found | null {
    return this.#raw.nearest(search);
  }

  /** Lists the targets that a search allows: nearest first, and each body once. */
  search(search: Search): Found[] {
    return this.#raw.search(search);
  }

  /** Lists what each of many searches finds, in their order. If one is refused, all are. */
  searchAll(searches: readonly Search[]): Found[] {
    return this.#raw.search_all(searches);
  }

  /**
   * Lists the targets that overlap a region, whose layers are here collision layers: nearest to its
   * centre first, and each body once.
   */
  targetsIn(region: Region): Found[] {
    return this.#raw.targets_in(region);
  }

  /** How many more shots fit under `maxShots`. */
  get room(): number {
    return this.#raw.room();
  }

  /**
   * The least tick rate at which this shot starts out accurate in whole steps: one at which drag,
   * damping and spin change its velocity by no more than 5% in a tick. Below it the default stepper
   * takes substeps, which cost time; an engine's stepper is as inaccurate as its engine.
   */
  tickRateNeeded(shot: Shot): number {
    return this.#raw.tick_rate_needed(shot);
  }

  /** A live shot's state. */
  shot(shot: ShotId): ShotState {
    return this.#raw.shot(shot);
  }

  /**
   * Changes a live shot. A new position, velocity, spin or kind wakes a resting one, and frees a
   * stuck one.
   */
  changeShot(shot: ShotId, change: ShotChange): void {
    this.#raw.change_shot(shot, change);
  }

  /**
   * Frees the shots that rest on, or are stuck in, one of the game's own colliders. Call it when
   * that collider moves or goes; for the world's own it happens by itself.
   */
  wakeShotsOn(collider: number): void {
    this.#raw.wake_shots_on(collider);
  }

  /** Ends a shot at once, with no event. */
  removeShot(shot: ShotId): void {
    this.#raw.remove_shot(shot);
  }

  /** How many shots are live, resting ones included. */
  get shotCount(): number {
    return this.#raw.shot_count();
  }

  /**
   * The live shots of a kind, in the order of `positions` and `instances`. That order changes as
   * shots come and go.
   */
  shots(kind: KindId): ShotIds {
    return this.#raw.shots(kind) as Iterable<number> as ShotIds;
  }

  /**
   * The report of a shot that was fired with `report`, while it lives or if it ended in the latest
   * call that stepped or advanced.
   */
  flightReport(shot: ShotId): FlightReport {
    return this.#raw.flight_report(shot);
  }

  /** Makes this the world that the snapshot was taken of, ids included, with no events. */
  restore(snapshot: Snapshot): void {
    this.#raw.restore(memoryOf(snapshot, RawSnapshot, "snapshot"));
  }

  /**
   * Replaces a live rocket's own settings, for the stages that it has yet to enter. So a salvo that
   * is held can be timed at the moment of its launch.
   */
  setStation(shot: ShotId, station: Station): void {
    this.#raw.set_station(shot, station);
  }

  /** The name of a kind's stage, by the number that an event or a shot's state gives. */
  stageName(kind: KindId, stage: number): string {
    return this.#raw.stage_name(kind, stage);
  }

  /**
   * Lets a frame's `seconds` pass, and returns how many ticks that came to. What is left of a tick
   * is carried over, so the frame rate never changes a flight. The frame's moves are spread over
   * that time.
   */
  advance(seconds: number): number {
    return this.#raw.advance(seconds);
  }

  /**
   * How much of a tick `advance` has carried over, from 0 to 1. Draw things this far from their
   * last place to their present one.
   */
  get interpolation(): number {
    return this.#raw.interpolation();
  }

  /** What happened in the latest call that stepped or advanced, by time and then by shot id. */
  events(): ShotEvent[] {
    return readEvents(this.#raw.events());
  }

  /** How many events of that call came after the first `maxEvents`, and were not kept. */
  get droppedEvents(): number {
    return this.#raw.dropped_events();
  }
}
