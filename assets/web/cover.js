// What covers the page while the app is starting or cannot run, and the start of Flutter beneath it.

/** A value from the browser's storage, which may be empty, damaged or refused. */
function remembered(key, read = JSON.parse) {
  try {
    return read(localStorage.getItem(key));
  } catch {
    return null;
  }
}

const cover = {
  element: document.getElementById("cover"),
  bar: document.querySelector("#cover progress"),
  button: document.querySelector("#cover button"),

  language: [
    // Flutter stores the app's JSON as a JSON string.
    remembered("flutter.tusen.preferences", (stored) => JSON.parse(JSON.parse(stored)).language),
    ...navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]),
    "en",
  ].find((code) => Object.hasOwn(settings.texts, code)),

  /** Say one of the texts above the progress bar. */
  say(name) {
    document.documentElement.lang = this.language;
    document.getElementById("words").textContent = settings.texts[this.language][name];
    this.bar.hidden = false;
    this.button.hidden = true;
    this.show(true);
  },

  /** Say one of the texts above a button, and wait until that is pressed. */
  ask(name, label) {
    this.say(name);
    this.bar.hidden = true;
    this.button.hidden = false;
    this.button.textContent = settings.texts[this.language][label];
    return new Promise((pressed) => (this.button.onclick = pressed));
  },

  /** Move the bar on by a share of the whole start. */
  advance(share) {
    this.bar.value += share;
  },

  show(shown) {
    this.element.hidden = !shown;
    document.querySelector("flutter-view")?.toggleAttribute("inert", shown);
  },
};

async function giveUp(name, error) {
  console.error(error);
  await cover.ask(name, "again");
  location.reload();
}

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/** Start Flet's client with these settings, and wait for its first frame. It takes `share` of the bar. */
async function startFlutter(fletSettings, share) {
  window.flet = { noCdn: true, ...fletSettings };
  const config = {
    canvasKitBaseUrl: new URL("canvaskit/", document.baseURI).href,
    canvasKitVariant: "full",
    // Flutter asks for a fallback font until it gets one, so every such request leads to this font.
    fontFallbackBaseUrl: `${settings.fallbackFont}#`,
  };
  const drawn = new Promise((done) => addEventListener("flutter-first-frame", done, { once: true }));
  await loadScript("flutter.js");
  _flutter.buildConfig = {
    builds: [{ compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" }],
  };
  cover.advance(share * 0.1);
  const loaded = await new Promise((onEntrypointLoaded, failed) => {
    _flutter.loader.load({ config, onEntrypointLoaded }).catch(failed);
  });
  cover.advance(share * 0.4);
  const engine = await loaded.initializeEngine(config);
  cover.advance(share * 0.3);
  await engine.runApp();
  await drawn;
  cover.advance(share * 0.2);
}

// Safari brings a page back from its history with Flutter frozen.
addEventListener("pageshow", (event) => event.persisted && location.reload());
cover.say("starting");
