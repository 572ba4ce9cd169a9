// The service worker. With no connection, it serves the files that `src/library/offline.ts` has stored.

/** @param {Request} request */
async function stored(request) {
  return (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? Response.error();
}

addEventListener("fetch", (event) => {
  const fetching = /** @type {Event & { request: Request, respondWith: (reply: Promise<Response>) => void }} */ (event);
  fetching.respondWith(fetch(fetching.request).catch(() => stored(fetching.request)));
});
