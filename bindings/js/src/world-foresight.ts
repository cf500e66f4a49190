import { type Aim, type Answer, question, type Solutions, solutions } from "./aiming.js";
import type { Shot } from "./options.js";
import { memoryOf } from "./owner.js";
import { type Interception, Prediction, type Runner } from "./prediction.js";
import { Forecast } from "./rounds.js";
import type { ShotId } from "./values.js";
import { RawPrediction } from "./wasm/quarrel_wasm.js";
import { WorldSteering } from "./world-steering.js";
import { raw } from "./world-time.js";

/** Prediction and aiming. */
export abstract class WorldForesight extends WorldSteering {
  /** What a shot will do if it is fired now, or else at `tick`. It equals the flight, bit for bit. */
  predict(shot: Shot, seconds: number, tick?: number): Prediction {
    return new Prediction(raw(this).predict(shot, seconds, tick));
  }

  /** What a live shot will do. */
  predictShot(shot: ShotId, seconds: number): Prediction {
    return new Prediction(raw(this).predict_shot(shot, seconds));
  }

  predictAll(shots: readonly Shot[], seconds: number): Prediction[] {
    return raw(this)
      .predict_all(shots, seconds)
      .map((raw) => new Prediction(raw));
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

  /** When and where each runner can first touch a predicted shot, earliest first. */
  intercept(path: Prediction, runners: readonly Runner[]): Interception[] {
    return raw(this).intercept(memoryOf(path, RawPrediction, "prediction"), runners);
  }
}
