/// <reference lib="esnext.disposable" preserve="true" />

export type { Aim, Mark, Solution, Solutions } from "./aiming.js";
export type * from "./colliders.js";
export type { Instances, Positions } from "./drawing.js";
export * from "./effects.js";
export { init, type Source } from "./engine.js";
export { type ErrorKind, QuarrelError } from "./error.js";
export * from "./formulas.g.js";
export * from "./formulas.js";
export type * from "./options.g.js";
export type * from "./options.js";
export type { Prediction } from "./prediction.js";
export type * from "./results.g.js";
export type { Forecast, Step } from "./rounds.js";
export * from "./snapshot.js";
export type * from "./steering.js";
export type * from "./values.js";
export { type LoadedScene, type Replay, World } from "./world.js";
