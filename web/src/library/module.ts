// Loads and compiles the library, once.

import { XzReadableStream } from "xz-decompress";

import moduleUrl from "../../generated/knightsat_web_bg.wasm.xz?url";
import { keepForOffline } from "./offline";

let compiled: Promise<WebAssembly.Module> | undefined;

/** After a failure, the next call tries again. */
export function compiledModule(): Promise<WebAssembly.Module> {
  return (compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}

async function compile(): Promise<WebAssembly.Module> {
  const { body } = await fetch(moduleUrl);
  if (!body) throw new Error("the module is empty");
  const module = await WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
  // A browser may refuse that, as for a page from plain HTTP. The page then works offline until it is closed.
  if (import.meta.env.PROD) keepForOffline(moduleUrl).catch(() => undefined);
  return module;
}
