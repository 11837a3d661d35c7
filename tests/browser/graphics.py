"""Taking a page's WebGL context away, as a phone does in its sleep."""

LOSE_AT_NEXT_FRAME = """(() => {
  const { prototype } = WebGL2RenderingContext;
  const { clear } = prototype;
  prototype.clear = function (...parts) {
    prototype.clear = clear;
    setTimeout(() => this.getExtension("WEBGL_lose_context").loseContext());
    return clear.apply(this, parts);
  };
  window.beforeTheLoss = true;
})()"""
"""Flutter's canvas need not be in the document, so its context is caught as it draws."""

NOT_CHROMIUM = "delete Intl.v8BreakIterator"
"""Makes a page take the JavaScript build, as WebKit and Firefox do."""
