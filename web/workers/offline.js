// The service worker: after one visit, every file of the page comes from the phone.

/** The build fills these in. Its folder is named after its contents, so versions never mix. */
const RELEASE = { folder: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const current = `${scope}${RELEASE.folder}/`;

async function install() {
  const cache = await caches.open(current);
  const kept = (await cache.keys()).map((request) => request.url); // by `worker.js`
  const others = RELEASE.files.filter((file) => !kept.includes(scope + file));
  await cache.addAll(others.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(scope) && name !== current) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const kept = await caches.match(address, { cacheName: current, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
