// Which build of Flet's client this browser runs. The page and the service worker both ask.

/** The quicker WebAssembly build needs Chromium, with garbage collection in WebAssembly and with WebGL. */
function ownBuild(offered) {
  const withStruct = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]);
  const able = () =>
    "v8BreakIterator" in Intl && WebAssembly.validate(withStruct) && new OffscreenCanvas(1, 1).getContext("webgl2");
  return offered.includes("wasm") && able() ? "wasm" : "js";
}

