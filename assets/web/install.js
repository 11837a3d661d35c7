// Installing the offline app, and what reaches it from outside: a link, or files from another app.

const PROMPTED = "tusen.prompted";
const POSTPONED = "tusen.install-postponed";
const ICON_LINK_USED = "tusen.icon-link-used";
const PROMPT_MS = 2000;
const ANSWER_MS = 300;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Whose way to the home screen applies: see ui/screens/install.py. An iPad says that it is a Mac. */
function deviceKind() {
  const { userAgent, maxTouchPoints, vendor } = navigator;
  if (/iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1)) return "ios";
  if (/Android/.test(userAgent)) return "android";
  if (/Macintosh/.test(userAgent) && vendor.startsWith("Apple")) return "mac";
  return "v8BreakIterator" in Intl ? "computer" : "other";
}

const installing = {
  state: {
    device: deviceKind(),
    installed: Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches,
    persisted: false,
    can_prompt: false,
    postponed: false,
  },

  change(changes) {
    Object.assign(this.state, changes);
    this.tell?.(["installation", JSON.stringify(this.state)]);
  },

  /** Tell Python the state, now and at each change. Only a browser that asks the person is slow to answer. */
  async report(tell) {
    await Promise.race([persisting, pause(ANSWER_MS)]);
    this.tell = tell;
    this.change({ postponed: Boolean(sessionStorage.getItem(POSTPONED)) });
  },

  /** Ask the browser never to clear the games. One that puts the question to the person asks unbidden only once. */
  async persist(bidden) {
    const prompting = setTimeout(() => localStorage.setItem(PROMPTED, true), PROMPT_MS);
    const asking = bidden || !remembered(PROMPTED) ? navigator.storage?.persist?.() : navigator.storage?.persisted?.();
    const persisted = await asking?.catch(() => false);
    clearTimeout(prompting);
    this.change({ persisted: Boolean(persisted) });
  },

  /** What Python may ask of the page. A browser counts the tap that led here for some seconds. */
  requests: {
    persist: () => installing.persist(true),
    prompt() {
      installing.offer?.prompt();
      installing.change({ can_prompt: false });
    },
    postpone() {
      sessionStorage.setItem(POSTPONED, true);
      installing.change({ postponed: true });
    },
  },
};

const persisting = installing.persist(false);

addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  installing.offer = offer;
  installing.change({ can_prompt: true });
});

// Chromium's installed app shares the tab's storage.
addEventListener("appinstalled", () => {
  installing.change({ installed: true, can_prompt: false });
  installing.persist(true);
});

// Apple's icons have storage of their own, and no link opens in them. So an icon is made to open the address that
// it was added at, with any link in it, and leaves that link out once the app has moved on from it.
if (["ios", "mac"].includes(installing.state.device)) {
  document.querySelector("link[rel=manifest]").href = "manifest-ios.json";
  const launched = installing.state.installed && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const noLink = remembered(ICON_LINK_USED) || location.hash === "#/install";
  if (launched && noLink) history.replaceState(null, "", location.pathname + location.search);
  else if (launched) {
    const link = location.hash;
    const noteUse = () => cover.element.hidden && location.hash !== link && localStorage.setItem(ICON_LINK_USED, true);
    for (const moment of ["pointerup", "visibilitychange", "pagehide"]) addEventListener(moment, noteUse, true);
  }
}

/** Hand Python the files that were opened with the app, or shared to it through the service worker. */
async function receiveFiles(tell) {
  async function handOver(files) {
    const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];
    if (files.length) tell(["files", await Promise.all(files.map(read))]);
  }
  window.launchQueue?.setConsumer(async ({ files }) => handOver(await Promise.all(files.map((file) => file.getFile()))));
  const cacheName = `tusen-shared ${new URL(".", document.baseURI)}`;
  const shared = await window.caches?.match("shared", { cacheName });
  if (!shared) return;
  const files = (await shared.formData()).getAll("files");
  await caches.delete(cacheName);
  await handOver(files);
}

