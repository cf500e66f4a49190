/** What worlds, kinds, shots and emitters are made from, besides their declared options. */

import type { Region } from "./colliders.js";
import type {
  ContactResponse,
  EmitterOptions,
  FieldOptions,
  KindOptions,
  PatternOptions,
  ShotOptions,
  Station,
  WorldSettings,
} from "./options.g.js";
import type { Goal, Steer } from "./steering.js";
import type { Corners, Layers, Numbers } from "./values.js";

export interface WorldOptions extends WorldSettings {
  /** Shots end on leaving this box, with an `exit` event. */
  bounds?: Corners;
}

type DragPoints = readonly (readonly [at: number, coefficient: number])[];

/** By default a point of 1 kg that feels only gravity, and ends at the first thing it touches. */
export interface Kind extends KindOptions {
  /** A drag coefficient that changes with speed or spin. */
  dragTable?:
    | "smoothSphere"
    | { bySpeed: DragPoints }
    | { byReynolds: DragPoints }
    | { bySpinRatio: DragPoints };
  /** What a contact does, on all layers or by layer. */
  onContact?: ContactResponse | readonly { layers: Layers; response: ContactResponse }[];
  steer?: Steer;
}

export interface Shot extends ShotOptions {
  /** What it steers for. */
  goal?: Goal;
  /** A rocket's own settings. */
  station?: Station | string;
}

/** Many shots that are alike but for their positions, velocities and tags. */
export interface Volley extends Omit<Shot, "position" | "velocity"> {
  positions: Numbers;
  velocities: Numbers;
  /** Numbers for each shot in `positions` and in `velocities`; 3 by default. */
  stride?: 2 | 3;
  tags?: Numbers;
}

/** One volley, laid out round a heading. `angle` is from side to side. */
export type Pattern = ({ type: "ring" | "sphere" } | { type: "fan" | "cone"; angle: number }) &
  PatternOptions;

export interface Emitter extends EmitterOptions {
  pattern: Pattern;
}

/** A pull, a push or a swirl that shots feel beside gravity, or a medium in place of the air. */
export interface Field extends FieldOptions {
  type: "point" | "uniform" | "vortex" | "medium";
  /** Where it acts. By default that is everywhere. */
  region?: Region;
}
