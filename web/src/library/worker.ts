// Runs the library, one request at a time. A trap is left uncaught, so that the page replaces this worker.

import { initSync, reply } from "../../generated/knightsat_web";
import type { Errand, Receipt } from "./protocol";

self.onmessage = ({ data: { module, request, megabytes } }: MessageEvent<Errand>) => {
  const { memory } = initSync({ module });
  const receipt: Receipt = { reply: reply(request, megabytes), bytes: memory.buffer.byteLength };
  self.postMessage(receipt);
};
