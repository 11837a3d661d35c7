// Shows at once where a finger is on a game's screen, with a disc that the browser draws over Flutter.
// The pad's keys have no ripple here: Flutter paints the whole screen for each of its frames, and those
// frames delay the key's own result.
{
  const [SIZE, SLOP, LEAST_MS] = [76, 18, 90];
  const disc = Object.assign(document.createElement("div"), { id: "press", ariaHidden: "true" });
  disc.style.cssText = `position: fixed; left: ${-SIZE / 2}px; top: ${-SIZE / 2}px; width: ${SIZE}px;
    height: ${SIZE}px; border-radius: 50%; background: #80808055; opacity: 0; pointer-events: none;
    z-index: 1; will-change: transform, opacity`;
  document.body.append(disc);

  let down, hiding;
  const hide = () => (disc.style.opacity = 0);
  const on = (name, listener) => addEventListener(name, listener, { capture: true, passive: true });
  on("pointerdown", (event) => {
    if (!/\/game\/[^/]+$/.test(location.href)) return;
    down = event;
    clearTimeout(hiding);
    disc.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
    disc.style.opacity = 1;
  });
  on("pointermove", ({ clientX, clientY }) => {
    if (down && Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLOP) hide();
  });
  on("pointerup", (event) => {
    if (down) hiding = setTimeout(hide, down.timeStamp + LEAST_MS - event.timeStamp);
    down = undefined;
  });
  on("pointercancel", hide);
}
