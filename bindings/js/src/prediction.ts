import { PredictionCalls } from "./prediction.g.js";

/** What a shot will do. Its times count from its start, but its events keep the world's time. */
export class Prediction extends PredictionCalls {}
