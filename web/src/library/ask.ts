// Hands each request to a worker of its own, so that the page never waits and any request can be stopped.
//
// WebAssembly cannot be interrupted, so to stop a request is to end its worker. The module is compiled only
// once, and the worker's script is part of the page's. So a new worker is cheap, and needs no connection.

import { Failure } from "./failure";
import { compiledModule } from "./module";
import type { Errand, Operation, Receipt, Reply, Requests, Result } from "./protocol";
import { inThePagesWords } from "./wording";
import LibraryWorker from "./worker?worker&inline";

const MOST_IDLE_WORKERS = 3;
/** A worker's memory never shrinks, so one that has grown past this is not kept. */
const MOST_IDLE_BYTES = 128 << 20;
/** Most requests that are no longer wanted end within this time, and their worker can be kept. */
const GRACE_MS = 100;

/** A quarter of the device's memory where the browser tells it, and at most a quarter of WebAssembly's 4 GB. */
const megabytes = Math.min(1024, Math.round(((navigator as { deviceMemory?: number }).deviceMemory ?? 4) * 256));

const idle: Worker[] = [];

/** Rejects with a `Failure`. After the signal, the promise is not settled at all unless a reply was nearly there. */
export async function ask<O extends Operation>(
  operation: O,
  request: Requests[O],
  signal?: AbortSignal,
): Promise<Reply<O>> {
  // A worker starts up while the module loads.
  const worker = idle.pop() ?? new LibraryWorker();
  const end = () => worker.terminate();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = () => (timer = setTimeout(end, GRACE_MS));
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    const { reply, bytes } = await send(worker, JSON.stringify({ [operation]: request }));
    if (idle.length < MOST_IDLE_WORKERS && bytes <= MOST_IDLE_BYTES) idle.push(worker);
    else end();
    return unwrap(JSON.parse(reply) as Result<Reply<O>>);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/** A worker that fails is ended, since a trap leaves its memory in an unknown state. */
function send(worker: Worker, request: string): Promise<Receipt> {
  return new Promise((resolve, reject) => {
    const fail = (failure: Failure) => {
      worker.terminate();
      reject(failure);
    };
    const failToLoad = () => {
      fail(new Failure("fault", "the solver could not be loaded. It needs a connection, and WebAssembly"));
    };
    worker.onmessage = ({ data }: MessageEvent<Receipt>) => resolve(data);
    worker.onerror = (event: Event) => {
      event.preventDefault();
      if (event instanceof ErrorEvent) fail(crash(event.message));
      else failToLoad();
    };
    compiledModule().then((module) => {
      worker.postMessage({ module, request, megabytes } satisfies Errand);
    }, failToLoad);
  });
}

function crash(detail: string): Failure {
  const advice = "Try a smaller problem, or the knightsat program";
  return new Failure("limit", `the solver ran out of memory or met a fault, and was restarted (${detail}). ${advice}`);
}

function unwrap<T>(result: Result<T>): T {
  if ("Err" in result) throw new Failure(result.Err.kind, inThePagesWords(result.Err.message));
  return result.Ok;
}
