// The second half of a double click must not decide anything: neither the same link again, nor the next one unseen.

const STORED = "last-deciding-click";
const PIXELS = 8;
const MILLISECONDS = 1200;

const before = JSON.parse(sessionStorage.getItem(STORED));
const shownAt = performance.now();
let hasDecided = false;
sessionStorage.removeItem(STORED);

addEventListener("pageshow", () => (hasDecided = false));
addEventListener("submit", (event) => (hasDecided = event.target.matches('[method="post"][action^="/review/"]')));

addEventListener("click", (event) => {
  // A key gives a click whose `detail` is 0.
  if (!event.detail || !event.target.closest('form[method="post"][action^="/review/"] button')) return;
  const hasStayed = before && Math.hypot(event.screenX - before.x, event.screenY - before.y) < PIXELS;
  if (hasDecided || (hasStayed && performance.now() - shownAt < MILLISECONDS)) {
    event.preventDefault();
  } else {
    sessionStorage.setItem(STORED, JSON.stringify({ x: event.screenX, y: event.screenY }));
  }
});
