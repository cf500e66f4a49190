/** How kinds steer. */

import type {
  Arrive,
  Homing,
  Maneuver,
  Orbit,
  Rocket,
  StageOptions,
  SteerOptions,
  Until,
} from "./options.g.js";
import type { Moving, TargetId, Vector } from "./values.js";

export type Goal = TargetId | Vector | Moving;

export interface Gains {
  kp: number;
  kd: number;
}

export type Stage = (
  | { type?: "coast" }
  | ({ type: "homing" } & Homing)
  | ({ type: "arrive" } & Arrive)
  | ({ type: "orbit" } & Orbit)
  | { type: "maneuver"; maneuver: Maneuver }
) &
  StageOptions & { name: string; gains?: Gains; until?: Until };

export type Steer =
  | ({ type: "homing" } & Homing)
  | ({ type: "arrive" } & Arrive)
  | ({ type: "orbit" } & Orbit)
  | ({ type: "rocket" } & Rocket)
  | ({ type: "stages"; stages: readonly Stage[] } & SteerOptions);

/** `Target` is followed by a position and a velocity: six numbers, with commas between. */
export type Command = "MissileLaunch" | "Detonate" | `Target,${string}`;
