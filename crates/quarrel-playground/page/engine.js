// The WebAssembly module: fetching it, and handing it a scene.

import { Source } from "./quarrel_playground.js";

/** @param {(bytes: number) => void} onProgress */
export async function compile(onProgress) {
  const response = await fetch("quarrel_playground_bg.wasm");
  if (!response.ok) {
    throw new Error(`its download has failed with status ${response.status}`);
  }
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      onProgress(bytes);
      controller.enqueue(chunk);
    },
  });
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body?.pipeThrough(counter), { headers }),
  );
}

/** The call that takes it frees it. @param {import("./work.js").Work} work */
export function sourceOf({ name, text, files }) {
  const source = new Source(name, text);
  for (const [file, bytes] of files) {
    source.add(file, bytes);
  }
  return source;
}
