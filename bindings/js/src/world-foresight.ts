import { type Aim, type Answer, question, type Solutions, solutions } from "./aiming.js";
import type { Shot } from "./options.js";
import { Prediction } from "./prediction.js";
import { Forecast } from "./rounds.js";
import type { Command, Goal } from "./steering.js";
import type { ShotId, TargetId, Vec3 } from "./values.js";
import { raw, WorldShots } from "./world-shots.js";

/** Steering, prediction and aiming, where they take more than a plain call. */
export abstract class WorldForesight extends WorldShots {
  setGoal(shot: ShotId, goal: Goal | null): void {
    raw(this).set_goal(shot, goal);
  }

  goal(shot: ShotId): TargetId | { position: Vec3; velocity: Vec3 } | null {
    return raw(this).goal(shot);
  }

  /** Gives a command to a shot that steers, and returns whether its stage obeys it. */
  command(shot: ShotId, command: Command): boolean {
    return raw(this).command(shot, command);
  }

  /** The `waitTime` of each rocket's station that makes them all burst together. */
  timeSalvo(shots: readonly Shot[], seconds: number): number[] {
    return raw(this).time_salvo(shots, seconds);
  }

  /** What a shot will do if it is fired now, or else at `tick`. It equals the flight, bit for bit. */
  predict(shot: Shot, seconds: number, tick?: number): Prediction {
    return new Prediction(raw(this).predict(shot, seconds, tick));
  }

  /** Predicts `unfired` shots and then `live` ones, against the game's own colliders too. */
  beginPrediction(unfired: readonly Shot[], live: readonly ShotId[], seconds: number): Forecast {
    raw(this).begin_prediction(unfired, live, seconds);
    return new Forecast(() => raw(this));
  }

  /** Finds the launches that pass through a target's centre. Out of reach is no error. */
  aim(aim: Aim): Solutions {
    return solutions(aim, raw(this).aim(question(aim)));
  }

  /** Answers many aims, faster than one by one and with the same bits. */
  aimAll(aims: readonly Aim[]): Solutions[] {
    const answers: Answer[] = raw(this).aim_all(Array.isArray(aims) ? aims.map(question) : aims);
    return aims.map((aim, index) => solutions(aim, answers[index] as Answer));
  }
}
