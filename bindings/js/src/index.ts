/// <reference lib="esnext.disposable" preserve="true" />

export type { Aim, Mark, Solution, Solutions } from "./aiming.js";
export type * from "./colliders.js";
export type { Instances, Positions } from "./drawing.js";
export { init, type Source } from "./engine.js";
export { type ErrorKind, QuarrelError } from "./error.js";
export * from "./formulas.js";
export type * from "./options.js";
export type { Interception, Moment, Prediction, Runner } from "./prediction.js";
export type { EventType, FlightReport, Segment, ShotEvent, ShotState } from "./records.js";
export type { Forecast, GameHit, Step } from "./rounds.js";
export { Snapshot } from "./snapshot.js";
export type * from "./steering.js";
export type * from "./values.js";
export { type LoadedScene, type Replay, World } from "./world.js";
