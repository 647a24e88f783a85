// Draws shorelines, dots and names. Of the dots that fall on one spot only one is drawn, which bounds a frame's work.

import { boundsOf, project } from "./map-view.js";

const MAX_NAMES = 40;
const NAMES_TRIED = 400;
const LINE_HEIGHT = 15;
const MIN_ISLAND_PIXELS = 2;
const CROWD = 2000;

export function readShorelines(polygons) {
  return polygons.map(([isLake, degrees]) => {
    const points = [];
    for (let index = 0; index < degrees.length; index += 2) points.push(project(degrees[index], degrees[index + 1]));
    return { isLake, points, ...boundsOf(points) };
  });
}

export function draw(view, shorelines, places, chosen) {
  const { canvas } = view;
  const style = getComputedStyle(canvas);
  const colour = (name) => style.getPropertyValue(`--${name}`);
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const isLake of [false, true]) {
    pen.beginPath();
    for (const shoreline of shorelines) if (shoreline.isLake === isLake) trace(pen, view, shoreline);
    pen.fillStyle = colour(isLake ? "sea" : "land");
    pen.fill();
  }
  const radius = places.length > CROWD ? 2 : 3.5;
  const dots = thinned(view, places, 1.5 * radius);
  drawDots(pen, view, dots, radius, colour("dot"));
  drawNames(pen, view, [...chosen.slice(0, 1), ...dots.slice(0, NAMES_TRIED)], colour);
  drawDots(pen, view, chosen.slice(0, 1), 7, colour("blue"));
}

// Points beyond an edge are moved onto it, so that a continent costs no more than its visible part.
function trace(pen, view, { points, left, right, top, bottom }) {
  const isOutside = view.column(right) < 0 || view.column(left) > view.width || view.row(bottom) < 0 || view.row(top) > view.height;
  if (isOutside || Math.max(right - left, bottom - top) * view.scale < MIN_ISLAND_PIXELS) return;
  const [width, height] = [view.width, view.height];
  let [lastColumn, lastRow] = [NaN, NaN];
  for (const { x, y } of points) {
    const column = Math.min(Math.max(view.column(x), -width), 2 * width);
    const row = Math.min(Math.max(view.row(y), -height), 2 * height);
    if (Math.abs(column - lastColumn) + Math.abs(row - lastRow) < 1.5) continue;
    if (Number.isNaN(lastColumn)) pen.moveTo(column, row);
    else pen.lineTo(column, row);
    lastColumn = column;
    lastRow = row;
  }
  pen.closePath();
}

function thinned(view, places, cell) {
  const columns = Math.ceil(view.width / cell) + 1;
  const isTaken = new Uint8Array(columns * (Math.ceil(view.height / cell) + 1));
  return places.filter((place) => {
    const index = Math.floor(view.row(place.y) / cell) * columns + Math.floor(view.column(place.x) / cell);
    if (isTaken[index]) return false;
    isTaken[index] = 1;
    return true;
  });
}

// A place without a quotation has Wikidata's position, and is a ring.
// Dots are copied into one layer of pixels, which is several times as quick as drawing each.
function drawDots(pen, view, dots, radius, colour) {
  if (!dots.length) return;
  const [disc, ring] = [true, false].map((isFilled) => stamp(radius, colour, isFilled));
  const side = Math.sqrt(disc.length);
  const layer = new ImageData(pen.canvas.width + side + 1, pen.canvas.height + side + 1);
  const { width } = layer;
  const pixels = new Uint32Array(layer.data.buffer);
  for (const { x, y, quote } of dots) {
    const corner = Math.round(view.row(y) * devicePixelRatio) * width + Math.round(view.column(x) * devicePixelRatio);
    const shape = quote ? disc : ring;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const index = corner + row * width + column;
        pixels[index] = Math.max(pixels[index], shape[row * side + column]); // The more opaque is the greater.
      }
    }
  }
  const sheet = new OffscreenCanvas(width, layer.height);
  sheet.getContext("2d").putImageData(layer, 0, 0);
  pen.save();
  pen.resetTransform();
  pen.drawImage(sheet, -side / 2, -side / 2);
  pen.restore();
}

function stamp(radius, colour, isFilled) {
  const side = 2 * Math.ceil((radius + 1) * devicePixelRatio);
  const pen = new OffscreenCanvas(side, side).getContext("2d");
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, globalAlpha: 0.85, lineWidth: 1.5 * devicePixelRatio });
  pen.arc(side / 2, side / 2, radius * devicePixelRatio, 0, 2 * Math.PI);
  if (isFilled) pen.fill();
  else pen.stroke();
  return new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
}

function drawNames(pen, view, places, colour) {
  Object.assign(pen, { font: `12px ${colour("sans")}`, fillStyle: colour("ink"), strokeStyle: colour("land") });
  Object.assign(pen, { lineWidth: 3, lineJoin: "round" });
  const written = [];
  for (const { x, y, headword } of places) {
    const [name] = headword.split(/[,(]/);
    const [left, row] = [view.column(x) + 8, view.row(y) + 4];
    const right = left + pen.measureText(name).width + 8;
    if (written.some((other) => Math.abs(other.row - row) < LINE_HEIGHT && other.left < right && left < other.right)) continue;
    pen.strokeText(name, left, row);
    pen.fillText(name, left, row);
    if (written.push({ left, right, row }) === MAX_NAMES) break;
  }
}
