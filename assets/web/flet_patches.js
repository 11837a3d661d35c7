// All of the page that changes Flet's client or relies on its private parts, each with its reason.
// The server's share is hosts/flet_patches.py. tests/hosts/test_flet_patches.py fails when Flet changes.

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

const FLUTTER_BUILDS = {
  wasm: {
    compileTarget: "dart2wasm",
    renderer: "skwasm",
    mainWasmPath: "main.dart.wasm",
    jsSupportRuntimePath: "main.dart.mjs",
  },
  js: { compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" },
};

/** Only the JavaScript build can draw without WebGL. Where it is not stored, it may be out of reach. */
async function buildToStart() {
  const own = ownBuild(settings.builds);
  if (own === "js" || !graphics.failing()) return own;
  const asked = ["main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"].map((name) => fetch(name));
  return Promise.all(asked).then((answers) => (answers.every(({ ok }) => ok) ? "js" : own), () => own);
}

/**
 * Start Flet's client with these settings, and wait for its first frame. It takes `share` of the bar.
 * Flet's own page cannot report progress, and would fetch its renderer and fonts from other hosts.
 * After that frame it draws none until `pythonReady` has resolved, since its spinner would slow Python.
 */
async function startFlutter(fletSettings, share, pythonReady) {
  // The WebAssembly build fails on a setting that is missing.
  const usual = { pyodide: false, multiView: false, noCdn: true, webSocketEndpoint: "/ws", routeUrlStrategy: "hash" };
  window.flet = { ...usual, ...fletSettings };
  const config = {
    canvasKitBaseUrl: new URL("canvaskit/", document.baseURI).href,
    canvasKitVariant: "full",
    canvasKitForceCpuOnly: graphics.failing(),
    // Flutter asks for a fallback font until it gets one, so every such request leads to this font.
    fontFallbackBaseUrl: `${settings.fallbackFont}#`,
  };
  const drawn = new Promise((done) => addEventListener("flutter-first-frame", done, { once: true }));
  const [build] = await Promise.all([buildToStart(), loadScript("flutter.js")]);
  _flutter.buildConfig = { builds: [FLUTTER_BUILDS[build]] };
  cover.advance(share * 0.1);
  const loaded = await new Promise((onEntrypointLoaded, failed) => {
    _flutter.loader.load({ config, onEntrypointLoaded }).catch(failed);
  });
  cover.advance(share * 0.4);
  const engine = await loaded.initializeEngine(config);
  cover.advance(share * 0.3);
  await engine.runApp();
  await drawn;
  if (pythonReady) holdFramesUntil(pythonReady);
  if (navigator.standalone) keepToSafeArea();
  cover.advance(share * 0.2);
}

function holdFramesUntil(released) {
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => (released.then(() => request(draw)), 0);
  released.then(() => (window.requestAnimationFrame = request));
}

// The client fetches the Rive animation player from a CDN at every start. Its script is left with no address.
const scriptAddress = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src");
Object.defineProperty(HTMLScriptElement.prototype, "src", {
  ...scriptAddress,
  set(address) {
    if (!String(address).includes("/@rive-app/")) scriptAddress.set.call(this, address);
  },
});

/**
 * Join the client to our own Python worker, since Flet's fetches packages from the network.
 * `send` gets each packet for Python. `listen` gets the function for Python's packets, and returns a promise
 * that Python is ready.
 */
function connectFlet(listen, send) {
  window.jsConnect = async (_, __, onPacket) => void (await listen(onPacket));
  window.jsSend = async (_, packet) => void send(packet);
  window.jsDisconnect = async () => {};
}

/** Call `opened` with each socket that the client makes, which it otherwise tells nothing about. */
function onFletSocket(opened) {
  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      opened(this);
    }
  };
}

/**
 * Keep the app clear of an iPhone's home bar and notch, which reach into a page on the home screen.
 * Flutter's SafeArea does nothing on the web (flutter/flutter#84833), so Flutter is given a smaller window.
 */
function keepToSafeArea() {
  // iOS tells the insets only to a page that asks for the whole screen, and Flutter has just replaced that tag.
  document.querySelector("meta[name=viewport]").content += ", viewport-fit=cover";
  const { body, documentElement } = document;
  for (const side of ["top", "right", "bottom", "left"]) body.style[side] = `env(safe-area-inset-${side})`;
  // On iOS, Flutter measures its window by these two.
  for (const size of ["clientWidth", "clientHeight"]) {
    Object.defineProperty(documentElement, size, { get: () => body[size] });
  }
  new ResizeObserver(() => visualViewport.dispatchEvent(new Event("resize"))).observe(body);
}

/**
 * Flutter never draws again once its WebGL context is lost, as in a phone's sleep, yet still takes taps
 * (flutter/flutter#190192). So the page is covered at once, and loaded afresh when it is next in view.
 */
const graphics = {
  KEY: "tusen.graphics-lost",
  SOON_MS: 20_000,

  losses: () => JSON.parse(sessionStorage.getItem(graphics.KEY)) ?? [],

  /** Whether the last two losses came so close together that this page had better draw without WebGL. */
  failing() {
    try {
      const [last, before] = this.losses();
      return last - before < this.SOON_MS && Date.now() - last < this.SOON_MS;
    } catch {
      return false;
    }
  },

  async startAfresh() {
    cover.say("starting");
    // Nothing may uncover the blind page.
    cover.show = () => {};
    while (document.hidden) await new Promise((done) => addEventListener("visibilitychange", done, { once: true }));
    try {
      sessionStorage.setItem(this.KEY, JSON.stringify([Date.now(), this.losses()[0] ?? 0]));
    } finally {
      location.reload();
    }
  },
};

const contextLost = new Promise((lost) => {
  for (const Canvas of [HTMLCanvasElement, window.OffscreenCanvas].filter(Boolean)) {
    const { getContext } = Canvas.prototype;
    Canvas.prototype.getContext = function (kind, ...options) {
      // A context with no options is only Flutter's probe for WebGL.
      if (kind.startsWith("webgl") && options.length) this.addEventListener("webglcontextlost", lost);
      return getContext.call(this, kind, ...options);
    };
  }
});
contextLost.then(() => graphics.startAfresh());

// Flet opens the file dialog from an input that is in no document, which WebKit collects while the dialog is
// open. The chosen files then reach nobody.
HTMLInputElement.prototype.click = function () {
  if (this.type === "file" && !this.isConnected) {
    document.getElementById("file-dialog")?.remove();
    document.body.append(Object.assign(this, { id: "file-dialog" }));
  }
  HTMLElement.prototype.click.call(this);
};

/**
 * WebKit keeps the screen awake only if asked during a tap, and Flet asks once, when Python says so.
 * This remembers what Python wants, and asks again at each tap until the browser agrees.
 */
function insistOnWakeLock() {
  const { toggle } = Wakelock;
  let wanted = false;
  Wakelock.toggle = (enable) => toggle((wanted = enable));
  // With no Wake Lock API, as on plain HTTP, a playing video keeps the screen on.
  const held = () => noSleep.nativeEnabled || noSleep.noSleepVideo?.paused === false;
  for (const tap of ["pointerup", "touchend", "keyup"]) {
    addEventListener(tap, () => wanted && !held() && toggle(true).catch(() => {}), true);
  }
}
document.addEventListener("load", ({ target }) => target.src?.endsWith("/no_sleep.js") && insistOnWakeLock(), true);

// Flutter listens for keys on the window, so it would take them through the cover.
addEventListener("keydown", (event) => cover.element.hidden || event.stopImmediatePropagation(), true);

// Enter goes to the app and also presses the button that Tab has reached. Typing ends that (ui/shell/focus.py),
// but Python's word comes too late for a quick typist, so the page takes the focus off the button at once.
let tabbed = false;
addEventListener("keydown", ({ key }) => {
  const typed = /^(\S|Backspace)$/.test(key);
  if (tabbed && typed && !document.activeElement.matches("input, textarea")) document.activeElement.blur();
  tabbed = key === "Tab" || (tabbed && !typed);
}, true);

// Safari brings a page back from its history with Flutter frozen.
addEventListener("pageshow", (event) => event.persisted && location.reload());
