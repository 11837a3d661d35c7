// Keeps one whole version of the site, with this browser's build of the client. The builder puts `version` and
// `files` above this.

const FAMILY = `tusen ${registration.scope} `;
const CACHE = FAMILY + version;
const TRIES = 3;
const RETRY_MS = 1000;
const addressOf = (file) => new URL(file.name, location).href;

function ownFiles() {
  const own = ownBuild(files.map((file) => file.build));
  return files.filter((file) => (file.build ?? own) === own);
}

/** Whether a response holds the file as it was built. `progress` is told how many bytes have come. */
async function isWhole(file, response, progress) {
  const reader = response.clone().body.getReader();
  const chunks = [];
  for (let chunk, size = 0; (chunk = (await reader.read()).value); ) {
    chunks.push(chunk);
    progress((size += chunk.length));
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob(chunks).arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

/** A file that is here already, from the version before or from a download that broke off, is not fetched. */
async function store(file, progress = () => {}) {
  const cache = await caches.open(CACHE);
  // Chromium keeps compiled WebAssembly only beside the host's own response, which has a URL.
  const isCode = file.type === "application/wasm";
  const earlier = await caches.match(file.name, { ignoreVary: true });
  let response = (await cache.match(file.name)) ?? (isCode && !earlier?.url ? null : earlier);
  if (!response || !(await isWhole(file, response, progress))) {
    response = await fetch(file.name, { cache: "no-store" });
    if (!(await isWhole(file, response, progress))) throw new Error(`${file.name} is not of this version`);
  }
  const asServed = isCode && response.headers.get("Content-Type") === file.type;
  const retyped = async () => new Response(await response.blob(), { headers: { "Content-Type": file.type } });
  await cache.put(file.name, asServed ? response : await retyped());
}

/** A version is used only when all of it is stored. What did arrive is kept for the next attempt. */
async function install() {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const wanted = ownFiles();
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  const size = sum(wanted.map((file) => file.size));
  const arrived = wanted.map(() => 0);
  async function storeOrRetry(file, place) {
    function progress(bytes) {
      arrived[place] = bytes;
      for (const page of pages) page.postMessage({ fetched: sum(arrived) / size });
    }
    for (let tries = 1; ; tries++) {
      try {
        return await store(file, progress);
      } catch (error) {
        if (tries === TRIES) throw error;
        await new Promise((done) => setTimeout(done, tries * RETRY_MS));
      }
    }
  }
  const failure = (await Promise.allSettled(wanted.map(storeOrRetry))).find(({ reason }) => reason);
  if (failure) throw failure.reason;
}

/** Fetch again whatever the browser has cleared. With no network, that waits for the next start. */
async function mend() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  const isLost = (file) => !kept.has(addressOf(file));
  // Finding the build is slow, so it is done only if no build is whole.
  const isWholeBuild = (build) => build && !files.some((file) => (file.build ?? build) === build && isLost(file));
  if (files.some((file) => isWholeBuild(file.build))) return;
  await Promise.allSettled(ownFiles().filter(isLost).map((file) => store(file)));
}

async function activate() {
  // Caches are listed oldest first, and a site after this one is a version that is being installed.
  // Earlier releases also kept bytecode, which can come after it too.
  const family = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  const old = family.filter((name, place) => place < family.indexOf(CACHE) || name.endsWith(" bytecode"));
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The other build is stored only if the page asks for it, as it does when WebGL fails. */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const name = address === registration.scope ? "index.html" : address;
  const stored = () => caches.match(name, { cacheName: CACHE, ignoreVary: true });
  const found = await stored();
  if (found) return found;
  const ofBuild = files.find((file) => file.build && addressOf(file) === address);
  if (ofBuild) await store(ofBuild).catch(() => {});
  return (await stored()) ?? fetch(request);
}

/** What another app shared: a link of this site is opened, and all else waits for `install.js` to import it. */
async function receive(request) {
  const form = await request.formData();
  const files = form.getAll("files").filter((file) => file.name);
  const words = [form.get("text"), form.get("url")].filter(Boolean).join("\n");
  const links = words.split(/\s+/).filter((word) => word.startsWith(`${registration.scope}#`));
  if (!files.length && new Set(links).size === 1) return Response.redirect(links[0], 303);
  if (!files.length && words) files.push(new File([words], "text.txt"));
  const waiting = new FormData();
  for (const file of files) waiting.append("files", file);
  await (await caches.open(`tusen-shared ${registration.scope}`)).put("shared", new Response(waiting));
  return Response.redirect(registration.scope, 303);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "GET") event.respondWith(answer(event.request));
  if (method === "POST" && url === `${registration.scope}shared`) event.respondWith(receive(event.request));
  if (mode === "navigate") event.waitUntil(mend());
});
