// The page of a server. While it has no contact it says so and takes no taps: see hosts/server/connection.py.

const TICK_MS = 500;
const RETRY_MS = 2000;
let quietMs = null; // Counted in ticks, so that a page that was itself busy does not blame the server.
let lost = false;
let asking = false;
let answeredBefore = false;

function loseContact() {
  lost = true;
  cover.say("reconnecting");
  cover.bar.hidden = true;
}

async function regainContact() {
  await drawn;
  if (lost || asking) return;
  cover.show(false);
  cover.element.classList.add("over-app");
}

async function tellOfRefusedTaps() {
  asking = true;
  await cover.ask("taps_refused", "go_on");
  asking = false;
  regainContact();
}

onFletSocket((socket) => {
  socket.addEventListener("close", loseContact);
  socket.addEventListener("message", (event) => {
    quietMs = 0;
    if (typeof event.data !== "string") return;
    event.stopImmediatePropagation();
    if (event.data === settings.tapsRefused) return tellOfRefusedTaps();
    socket.send(event.data);
    if (lost && asking) tellOfRefusedTaps();
    lost = answeredBefore = false;
    if (!cover.element.hidden) regainContact();
  });
});

/** Load the page afresh if the server turns it away, or answers twice while Flet is still waiting. */
async function retry() {
  if (lost) {
    const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(RETRY_MS) };
    const answer = await fetch(document.baseURI, request).catch(() => null);
    if (lost && answer && (answeredBefore || !answer.ok)) return location.reload();
    answeredBefore = lost && Boolean(answer);
  }
  setTimeout(retry, RETRY_MS);
}

setInterval(() => {
  if (quietMs !== null && !lost && (quietMs += TICK_MS) > settings.silenceMs) loseContact();
}, TICK_MS);

// For notice.html, which leads here from the bare address. A cookie would also go to this computer's other ports.
try {
  if (settings.rememberKey) localStorage.setItem("tusen.key", new URL(document.baseURI).pathname);
} catch {}

const socketPath = new URL("ws", document.baseURI).pathname;
const drawn = startFlutter({ routeUrlStrategy: "path", webSocketEndpoint: socketPath }, 1);
drawn.then(retry, (error) => giveUp("failed", error));
