// The page of a server. Flet reconnects by itself, but ever more slowly, and says nothing meanwhile.

const PATIENCE_MS = 2000;
let lost = false;
let answeredBefore = false;

window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("close", () => (lost = true));
    this.addEventListener("open", () => (lost = answeredBefore = false));
    this.addEventListener("message", () => drawn.then(() => cover.show(false)), { once: true });
  }
};

/** Load the page afresh if the server turns it away, or answers twice while Flet is still waiting. */
async function watchConnection() {
  if (lost) {
    cover.say("reconnecting");
    cover.bar.hidden = true;
    const asking = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
    const answer = await fetch(document.baseURI, asking).catch(() => null);
    if (lost && answer && (answeredBefore || !answer.ok)) return location.reload();
    answeredBefore = lost && Boolean(answer);
  }
  setTimeout(watchConnection, PATIENCE_MS);
}

const socketPath = new URL("ws", document.baseURI).pathname;
const drawn = startFlutter({ routeUrlStrategy: "path", webSocketEndpoint: socketPath }, 1);
drawn.then(watchConnection, (error) => giveUp("failed", error));
