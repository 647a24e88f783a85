// The map's page: which places are shown, the list of their articles, and an address that keeps the view.

import { draw, readShorelines } from "./map-drawing.js";
import { project, View } from "./map-view.js";

const FINE_SHORELINES_FROM = 3000; // The world is then so many pixels wide.
const MAX_LISTED = 40;
const REACH_PIXELS = 14;
const SAME_DOT_PIXELS = 5;
const SETTLING_MILLISECONDS = 150;

const byId = (name) => document.getElementById(name);
const fold = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

async function load(name) {
  const reply = await fetch(`/map/${name}.json`);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

function readPlace([longitude, latitude, edition, headword, address, quote, meridian, remark]) {
  const { x, y } = project(longitude, latitude);
  return { x, y, edition, headword, address, quote, meridian, remark };
}

function listItem({ headword, address, edition, quote, meridian, remark }) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const evidence = quote ? `“${quote}”, from ${meridian}${remark ? `; ${remark}` : ""}` : "Wikidata's position";
  const item = element("li");
  item.append(element("a", { href: address, textContent: headword }));
  item.append(element("small", { textContent: edition }), element("small", { textContent: evidence }));
  return item;
}

class Atlas {
  form = byId("map-choice");
  view = new View(byId("map"));
  selected = []; // These pass the form.
  visible = [];
  chosen = []; // These lie under the dot that was clicked.
  #frame = 0;
  #timer = 0;
  #fineShorelines = null;

  constructor(places, shorelines) {
    this.places = places;
    this.shorelines = { coarse: shorelines };
    const { form, view } = this;
    view.addEventListener("change", () => this.redraw());
    view.addEventListener("choose", ({ detail }) => this.choose(detail));
    view.canvas.addEventListener("keydown", ({ key }) => key === "0" && view.fit(this.selected));
    view.canvas.addEventListener("mousemove", (event) => this.hover(event));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => this.select(target === form.headword));
    byId("map-in").addEventListener("click", () => view.zoom(2));
    byId("map-out").addEventListener("click", () => view.zoom(0.5));
    byId("map-fit").addEventListener("click", () => view.fit(this.selected));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    this.restore();
  }

  restore() {
    this.form.headword.value = new URLSearchParams(location.search).get("headword") ?? "";
    const saved = location.hash.slice(1).split("/").map(Number);
    const isSaved = saved.length === 3 && saved.every(Number.isFinite);
    this.select(!isSaved);
    if (isSaved) this.view.moveTo(...saved);
  }

  // A change of edition keeps the view, so that editions can be compared.
  select(fits) {
    const [edition, letters] = [this.form.edition.value, fold(this.form.headword.value)];
    const isNamed = (place) => (place.letters ??= fold(place.headword)).includes(letters);
    this.selected = this.places.filter((place) => (!edition || place.edition === edition) && (!letters || isNamed(place)));
    this.chosen = [];
    if (fits) this.view.fit(this.selected);
    this.redraw();
  }

  nearest(column, row, reach = REACH_PIXELS) {
    let found = null;
    for (const place of this.visible) {
      const distance = Math.abs(this.view.column(place.x) - column) + Math.abs(this.view.row(place.y) - row);
      if (distance < reach) [found, reach] = [place, distance];
    }
    return found;
  }

  hover({ offsetX, offsetY, buttons }) {
    const place = buttons ? null : this.nearest(offsetX, offsetY);
    this.view.canvas.title = place?.headword ?? "";
    this.view.canvas.classList.toggle("over-dot", Boolean(place));
  }

  choose({ column, row, reach }) {
    const dot = this.nearest(column, row, reach);
    const isUnder = (place) => Math.hypot(place.x - dot.x, place.y - dot.y) * this.view.scale < SAME_DOT_PIXELS;
    this.chosen = dot ? [dot, ...this.visible.filter((place) => place !== dot && isUnder(place))] : [];
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.paint());
    clearTimeout(this.#timer);
  }

  paint() {
    const { view } = this;
    this.#frame = 0;
    this.visible = this.selected.filter((place) => view.shows(place));
    this.chosen = this.chosen.filter((place) => view.shows(place));
    const isClose = view.scale > FINE_SHORELINES_FROM;
    if (isClose) this.#fineShorelines ??= this.loadFineShorelines();
    draw(view, (isClose && this.shorelines.fine) || this.shorelines.coarse, this.visible, this.chosen);
    this.#timer = setTimeout(() => this.settle(), SETTLING_MILLISECONDS);
  }

  async loadFineShorelines() {
    this.shorelines.fine = readShorelines(await load("shorelines-fine"));
    this.redraw();
  }

  // The list and the address follow once the map stands still.
  settle() {
    const listed = this.chosen.length ? this.chosen : this.visible;
    const count = this.chosen.length
      ? `${counted(listed.length, "article")} at this dot`
      : `${listed.length.toLocaleString("en")} of ${counted(this.selected.length, "place")} in view`;
    byId("map-status").textContent = count + (listed.length > MAX_LISTED ? `; the ${MAX_LISTED} longest articles` : "");
    byId("map-list").replaceChildren(...listed.slice(0, MAX_LISTED).map(listItem));
    const query = new URLSearchParams([...new FormData(this.form)].filter(([, value]) => value));
    const { x, y, scale } = this.view;
    history.replaceState(null, "", `/map${query.size ? "?" : ""}${query}#${x.toFixed(6)}/${y.toFixed(6)}/${Math.round(scale)}`);
  }
}

if (byId("map")) {
  try {
    const [places, shorelines] = await Promise.all([load("points"), load("shorelines-coarse")]);
    new Atlas(places.map(readPlace), readShorelines(shorelines));
  } catch (error) {
    byId("map-status").textContent = `The places could not be loaded: ${error.message}`;
  }
}
