// Times taps and starts inside the page, by watching Flutter's description of the screen.

window.stopwatch = {
  /** Every text and label that Flutter describes, one a line. */
  words() {
    const nodes = document.querySelectorAll("flt-semantics-host flt-semantics, flt-semantics-host h2");
    return Array.from(nodes, (node) => {
      const own = Array.from(node.childNodes).filter((child) => !child.localName?.startsWith("flt-"));
      return node.getAttribute("aria-label") ?? own.map((child) => child.textContent).join("");
    }).join("\n");
  },

  /** Resolves with the time of the first change to the page after which `holds()`. */
  when(holds) {
    return new Promise((came, failed) => {
      const patience = setTimeout(() => failed(new Error(`No ${holds} in:\n${this.words()}`)), 60000);
      const observer = new MutationObserver(() => {
        const now = performance.now();
        if (!holds()) return;
        observer.disconnect();
        clearTimeout(patience);
        came(now);
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
  },

  shows(pattern) {
    return new RegExp(pattern, "m").test(this.words());
  },

  /** `result` becomes the time from the next lifting of a finger until the pattern shows. */
  arm(pattern) {
    if (this.shows(pattern)) throw new Error(`${pattern} shows before the tap`);
    let lifted;
    const note = (event) => (this.tapped = this.onTheClock((lifted = event.timeStamp)));
    addEventListener("pointerup", note, { capture: true, once: true });
    this.result = this.when(() => this.shows(pattern)).then((shown) => shown - lifted);
  },

  /** `seen` becomes the time at which the pattern shows, to compare with another page's `tapped`. */
  watch(pattern) {
    if (this.shows(pattern)) throw new Error(`${pattern} shows already`);
    this.seen = this.when(() => this.shows(pattern)).then(this.onTheClock);
  },

  onTheClock(time) {
    return Date.now() - performance.now() + time;
  },

  /** Since navigation began: until the pattern shows uncovered, and until the cover's totals were painted. */
  async start(pattern) {
    const usable = await this.when(() => {
      document.querySelector("flt-semantics-placeholder")?.click();
      return document.getElementById("cover")?.hidden && this.shows(pattern);
    });
    return [usable, this.totalsPainted];
  },

  /** Resolves once frames come at the display's own pace again. */
  async rest() {
    const frame = () => new Promise(requestAnimationFrame);
    for (let calm = 0, last = await frame(); calm < 4; ) {
      const now = await frame();
      calm = now - last < 25 ? calm + 1 : 0;
      last = now;
    }
  },
};

new MutationObserver((_, observer) => {
  if (!document.querySelector("#totals dd")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (stopwatch.totalsPainted = performance.now())));
}).observe(document, { subtree: true, childList: true });
