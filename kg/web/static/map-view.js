// The part of the world that a canvas shows, in Mercator's projection, and the gestures that move it.
// The world is a square of side 1, with its origin in the north-west.

const MAX_LATITUDE = 84;
const MAX_SCALE = 150_000;
const MAX_FITTED_SCALE = 20_000;
const FILLED_SHARE = 0.85;
const CLICK_PIXELS = 6;
const KEY_PIXELS = 80;
const WHEEL_PIXELS_TO_DOUBLE = 250;
const PIXELS_IN_LINE = 30;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5 };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function project(longitude, latitude) {
  const radians = (clamp(latitude, -MAX_LATITUDE, MAX_LATITUDE) * Math.PI) / 180;
  return { x: longitude / 360 + 0.5, y: 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI) };
}

export function boundsOf(points) {
  const bounds = { left: 1, right: 0, top: 1, bottom: 0 };
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
}

// It sends "change" whenever it moves, and "choose" with the pixel that was clicked or tapped.
export class View extends EventTarget {
  x = 0.5;
  y = 0.5;
  scale = 1; // The world is so many pixels wide.
  #pointers = new Map();
  #travelled = 0;

  constructor(canvas) {
    super();
    this.canvas = canvas;
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("dblclick", (event) => this.zoom(2, event.offsetX, event.offsetY));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
  }

  column(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  row(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  shows({ x, y }) {
    return Math.abs(x - this.x) * this.scale < this.width / 2 && Math.abs(y - this.y) * this.scale < this.height / 2;
  }

  moveTo(x, y, scale = this.scale) {
    this.x = clamp(x, 0, 1);
    this.y = clamp(y, 0, 1);
    this.scale = this.#allowed(scale);
    this.dispatchEvent(new Event("change"));
  }

  fit(points) {
    if (!points.length) return;
    const { left, right, top, bottom } = boundsOf(points);
    const scale = FILLED_SHARE * Math.min(this.width / (right - left), this.height / (bottom - top));
    this.moveTo((left + right) / 2, (top + bottom) / 2, Math.min(scale, MAX_FITTED_SCALE));
  }

  pan(across, down) {
    this.moveTo(this.x - across / this.scale, this.y - down / this.scale);
  }

  // What stands at the given pixel stays there.
  zoom(factor, column = this.width / 2, row = this.height / 2) {
    const scale = this.#allowed(this.scale * factor);
    const shift = 1 / this.scale - 1 / scale;
    this.moveTo(this.x + (column - this.width / 2) * shift, this.y + (row - this.height / 2) * shift, scale);
  }

  #allowed(scale) {
    return clamp(scale, Math.min(this.width, this.height), MAX_SCALE);
  }

  #measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.moveTo(this.x, this.y);
  }

  #choose(column, row, reach) {
    this.dispatchEvent(new CustomEvent("choose", { detail: { column, row, reach } }));
  }

  #press(event) {
    if (event.button) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#travelled = this.#pointers.size ? Infinity : 0;
    this.#pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.offsetX, y: event.offsetY };
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    const apart = (one, another) => Math.hypot(one.x - another.x, one.y - another.y);
    this.#pointers.set(event.pointerId, now);
    this.#travelled += apart(now, before);
    this.pan((now.x - before.x) / this.#pointers.size, (now.y - before.y) / this.#pointers.size);
    if (other && apart(before, other)) {
      this.zoom(apart(now, other) / apart(before, other), (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
  }

  #release(event) {
    const wasPressed = this.#pointers.delete(event.pointerId);
    if (wasPressed && this.#travelled < CLICK_PIXELS) this.#choose(event.offsetX, event.offsetY);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_IN_LINE : 1);
    this.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), event.offsetX, event.offsetY);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.pan(...ARROWS[event.key].map((step) => step * KEY_PIXELS));
    else if (event.key in ZOOM_KEYS) this.zoom(ZOOM_KEYS[event.key]);
    else if (event.key === "Enter") this.#choose(this.width / 2, this.height / 2, Infinity);
    else return;
    event.preventDefault();
  }
}
