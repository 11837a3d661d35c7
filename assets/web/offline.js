// The page of the offline app: one tab at a time, one whole version at a time, and Python beside Flutter.

const LOCK = "tusen-archive";
const DATABASE = "/tusen-scorer";
const TAKE_OVER = "?take-over";
const RELOAD_MS = 1500;
const QUIET_MS = 1000;
const SWITCH_MS = 4000;
const LOOK_MS = 1000;
let python;

/** Each side's name and total, from the file that hosts/offline/in_browser.py keeps in the browser's database. */
function storedTotals() {
  return new Promise((found, onerror) => {
    const opening = Object.assign(indexedDB.open(DATABASE), { onerror });
    // Making the database is left to Python.
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onsuccess = () => found(opening.result);
  }).then((database) => {
    const files = database.transaction("FILE_DATA").objectStore("FILE_DATA");
    const reading = files.get(`${DATABASE}/loading-screen.json`);
    // Or it would end only once this page has had the answer, which a frozen page never does.
    files.transaction.commit();
    database.close();
    return new Promise((onsuccess, onerror) => Object.assign(reading, { onsuccess, onerror }));
  }).then(({ target }) => JSON.parse(new TextDecoder().decode(target.result.contents)));
}

async function showTotals() {
  const sides = (await storedTotals().catch(() => [])).map(([name, total]) => {
    const side = document.createElement("div");
    side.appendChild(document.createElement("dt")).textContent = name;
    side.appendChild(document.createElement("dd")).textContent = total;
    return side;
  });
  document.getElementById("totals").replaceChildren(...sides);
}

/** Each tab has its own copy of the files, so only the one that holds the lock may load them. */
function holdLock() {
  const steal = location.search === TAKE_OVER;
  if (steal) history.replaceState(null, "", location.pathname + location.hash);
  // A page that is reloaded may still hold the lock for a moment.
  const options = steal ? { steal } : { signal: AbortSignal.timeout(RELOAD_MS) };
  return new Promise((held, refused) => {
    const forGood = () => new Promise(() => held());
    navigator.locks.request(LOCK, options, forGood).catch((error) => {
      if (error.name === "SecurityError") refused(new Error("refused"));
      else giveWay();
    });
  });
}

async function giveWay() {
  python?.terminate();
  python = null;
  followOtherTab();
  await cover.ask("elsewhere", "take_over");
  // The hash is the screen to open, and may hold a whole game.
  history.replaceState(null, "", location.pathname + TAKE_OVER + location.hash);
  location.reload();
}

/** Show the other tab's totals, and start here once it has gone for longer than a reload takes. */
async function followOtherTab() {
  for (let freeMs = 0; freeMs <= 2 * RELOAD_MS; await pause(LOOK_MS)) {
    const { held } = await navigator.locks.query();
    freeMs = document.hidden || held.some(({ name }) => name === LOCK) ? 0 : freeMs + LOOK_MS;
    if (!document.hidden) await showTotals();
  }
  location.reload();
}

const tellPython = (message) => python?.postMessage(message);
const gaveWay = () => python === null;
const takenOver = () =>
  new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));

/** The first visit stores the whole app. A later version is switched to only here, before a game is open. */
async function storeApp() {
  const known = await navigator.serviceWorker.getRegistration(".");
  if (known?.active?.scriptURL === new URL("service-worker.js", document.baseURI).href) {
    if (!known.waiting) return;
    // A request to the old version holds the switch back, so the page's icons must have come first.
    await pause(QUIET_MS);
    known.waiting?.postMessage("take over");
    // If the app is showing by the time of the switch, it runs on as it is.
    takenOver().then(() => cover.element.hidden || location.reload());
    return pause(SWITCH_MS);
  }
  cover.say("downloading");
  navigator.serviceWorker.onmessage = ({ data }) => (cover.bar.value = data.fetched);
  const stored = takenOver();
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const worker = registration.installing ?? registration.waiting;
  await new Promise((done, failed) => {
    stored.then(done);
    if (!worker) return done();
    worker.onstatechange = () => worker.state === "redundant" && failed(new Error("Not stored"));
    worker.postMessage("take over");
  });
}

/**
 * Start Python, from its snapshot if there is one. `ready` resolves once it listens for Flutter, and `shown`
 * once the app has drawn a screen.
 */
function startPython(job) {
  const [ready, shown] = [deferred(), deferred()];
  const informed = ready.promise.then(() => installing.report(tellPython));
  let toFlutter;
  const handlers = {
    advance: (share) => cover.advance(share * 0.6),
    upgrading(share) {
      cover.say("upgrading");
      cover.bar.value = share;
    },
    ready: ready.resolve,
    shown: shown.resolve,
    restart: () => run({ ...job, ordinary: true }),
    failure: (message) => shown.reject(new Error(message)),
    ...installing.requests,
  };
  function run(job) {
    python?.terminate();
    python = new Worker("python.js", { type: "module" });
    python.onerror = (event) => handlers.failure(event.message);
    python.onmessage = ({ data }) => (data instanceof Uint8Array ? toFlutter(data) : handlers[data[0]](data[1]));
    python.postMessage(job);
  }
  run(job);
  // WebKit freezes a page that is left, for its Back button. A worker frozen in the middle of a save would keep
  // the database from every later page. A page that does come back is loaded afresh.
  addEventListener("pagehide", ({ persisted }) => persisted && python?.terminate());
  connectFlet(
    (onPacket) => informed.then(() => (toFlutter = onPacket)),
    (packet) => python?.postMessage(packet, [packet.buffer]),
  );
  return { ready: informed, shown: shown.promise };
}

function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

async function start() {
  showTotals();
  if (!navigator.locks) throw new Error("insecure");
  await holdLock();
  await storeApp().catch(() => gaveWay() || cover.ask("not_kept", "go_on"));
  if (gaveWay()) return;
  if (navigator.serviceWorker) navigator.serviceWorker.onmessage = null;
  cover.say("starting");
  cover.bar.value = 0;
  const job = { start: settings.start, environment: settings.environment, version: settings.version };
  const { ready, shown } = startPython(job);
  const [{ fromSnapshot }] = await Promise.all([shown, startFlutter({ pyodide: true }, 0.4, ready)]);
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  if (gaveWay()) return;
  cover.show(false);
  document.documentElement.dataset.python = fromSnapshot ? "snapshot" : "source";
  receiveFiles(tellPython);
  navigator.serviceWorker?.getRegistration(".").then((known) => known?.update()).catch(() => {});
  if (!fromSnapshot) new Worker("python.js", { type: "module" }).postMessage({ ...job, makeSnapshot: true });
}

start().catch((error) => {
  python?.terminate();
  if (!gaveWay()) giveUp(["insecure", "refused"].includes(error.message) ? error.message : "failed", error);
});
