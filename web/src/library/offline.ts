/** Stores the page's files in place of those of an older build, for `public/offline.js` to serve with no connection. */
export async function keepForOffline(moduleUrl: string) {
  const folder = new URL(".", location.href).href;
  const parts = [
    ...document.querySelectorAll<HTMLScriptElement | HTMLLinkElement>("script[src], link[rel=stylesheet]"),
  ];
  const urls = [location.pathname, moduleUrl, ...parts.map((part) => ("src" in part ? part.src : part.href))];
  const files = urls.map((url) => new Request(url, { cache: "force-cache" }));
  const cache = await caches.open(`knightsat ${folder}`);
  await cache.addAll(files);
  const isOld = (stored: Request) => files.every(({ url }) => url !== stored.url);
  await Promise.all((await cache.keys()).filter(isOld).map((stored) => cache.delete(stored)));
  await navigator.serviceWorker.register("offline.js");
}
