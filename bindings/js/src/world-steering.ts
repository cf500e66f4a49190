import type { Shot } from "./options.js";
import type { Command, Goal } from "./steering.js";
import type { KindId, ShotId, TargetId, Vec3 } from "./values.js";
import { WorldColliders } from "./world-colliders.js";
import { raw } from "./world-time.js";

/** Orders to the shots that steer. */
export abstract class WorldSteering extends WorldColliders {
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

  stageName(kind: KindId, stage: number): string {
    return raw(this).stage_name(kind, stage);
  }

  /** The `waitTime` of each rocket's station that makes them all burst together. */
  timeSalvo(shots: readonly Shot[], seconds: number): number[] {
    return raw(this).time_salvo(shots, seconds);
  }
}
