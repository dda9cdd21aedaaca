// Lays a position out on the places that the server describes. It knows no rules.

import { makeCard } from "./cards.js";
import { get, make } from "./dom.js";
import { cardInWords } from "./words.js";

/** How far a spread card shows, in card sizes. */
const FACE_UP = 0.29;
const FACE_DOWN = 0.12;
const SIDEWAYS = 0.4;
const NO_CARD = "--";
const MARKS = ["chosen", "target", "hinted", "blocking", "movable"];
/** Cards that are on their way lie above the others. */
const LIFTED = 300;

const table = get("table");
/** @type {Place[]} */
let places = [];
/** @type {Spot[]} */
export let spots = [];

/** The cards on a place, the lowest first. @param {Position} position @param {Place} place */
export function cardsOn(position, { path, rank }) {
  const found = path.reduce((/** @type {any} */ part, key) => part?.[key], position);
  const cards = /** @type {string[]} */ ([found ?? []].flat()).filter(
    (card) => card !== NO_CARD && (!rank || card[0] === rank),
  );
  return path[0] === "stock" ? cards.toReversed() : cards;
}

/** @param {Place[]} newPlaces */
export function setPlaces(newPlaces) {
  places = newPlaces;
  spots = places.map((place) => {
    const element = make("button", { type: "button", className: "place", ariaLabel: place.name });
    element.dataset.pile = place.pile;
    put(element, place.x, place.y);
    return { place, depth: -1, element };
  });
  table.replaceChildren(...spots.map((spot) => spot.element));
  const rightEdges = places.map((p) => p.x + 1 + (p.spread === "right" ? (p.room ?? 0) : 0));
  table.style.setProperty("--across", String(Math.max(...rightEdges)));
  table.style.setProperty("--down", "0");
}

/** @param {Position} position @param {boolean} peek whether hidden cards show */
export function draw(position, peek) {
  const before = spots.filter((spot) => spot.card);
  const wanted = places.flatMap((place) => layOut(position, place, peek));
  const kept = wanted.map((w) => take(before, (s) => s.card === w.card && s.place === w.place));
  table.classList.toggle("peek", peek);
  spots = spots.filter((spot) => !spot.card);
  for (const [index, { place, card, depth, x, y, isDown, isBuried, isEdge }] of wanted.entries()) {
    const moved = kept[index] ? undefined : take(before, (spot) => spot.card === card);
    const element = (kept[index] ?? moved)?.element ?? table.appendChild(makeCard(card));
    element.classList.toggle("down", isDown);
    element.classList.toggle("buried", isBuried);
    element.classList.toggle("edgewise", isEdge);
    element.ariaLabel = `${isDown && !peek ? "face-down card" : cardInWords(card)}, ${place.name}`;
    element.ariaHidden = String(isBuried);
    element.dataset.pile = place.pile;
    put(element, x, y);
    stack(
      element,
      place.path[0] === "locked" ? 0 : depth + 1 + (place.rank ? 5 : 0),
      Boolean(moved),
    );
    spots.push({ place, card, depth, element });
  }
  for (const { element } of before) retire(element);
  // The table never shrinks during a game, so that what is under it stays put.
  const bottoms = [...wanted, ...places.map((p) => ({ y: p.y + (p.spread === "down" ? 1 : 0) }))];
  const down = Number(table.style.getPropertyValue("--down"));
  table.style.setProperty("--down", String(Math.max(down, ...bottoms.map(({ y }) => y + 1))));
  clearMarks();
}

/** @param {string[]} marks */
export function clearMarks(marks = MARKS) {
  for (const { element } of spots) {
    element.classList.remove(...marks);
    if (marks.includes("hinted")) delete element.dataset.verdict;
  }
}

/** The top card of a place, or the place itself. @param {Place} place */
export const topOf = (place) => /** @type {Spot} */ (spots.findLast((s) => s.place === place));

/** Only these can be reached with the Tab key. @param {Spot[]} usable */
export function offer(usable) {
  for (const spot of spots) spot.element.tabIndex = usable.includes(spot) ? 0 : -1;
}

/** @param {Position} position @param {Place} place @param {boolean} peek */
function layOut(position, place, peek) {
  const cards = cardsOn(position, place);
  const [key, index] = place.path;
  const allHidden = key === "stock" || key === "locked" ? cards.length : 0;
  const hidden = key === "tableau" ? (position.face_down?.[index] ?? 0) : allHidden;
  const steps = cards.slice(1).map((_, depth) => {
    if (place.spread === "down") return depth < hidden && !peek ? FACE_DOWN : FACE_UP;
    const shown = key === "waste" ? 3 : cards.length;
    return place.spread === "right" && depth >= cards.length - shown ? SIDEWAYS : 0;
  });
  const sum = (/** @type {number} */ count) =>
    steps.slice(0, count).reduce((/** @type {number} */ a, b) => a + b, 0);
  const squeeze = Math.min(1, (place.room ?? Infinity) / (sum(steps.length) || 1));
  return cards.map((card, depth) => ({
    place,
    card,
    depth,
    x: place.x + (place.spread === "right" ? squeeze * sum(depth) : 0),
    y: place.y + (place.spread === "down" ? squeeze * sum(depth) : 0),
    isDown: depth < hidden,
    isBuried: steps[depth] === 0,
    isEdge: place.spread === "right" && steps[depth] > 0,
  }));
}

/** @param {Spot[]} from @param {(spot: Spot) => boolean} fits */
function take(from, fits) {
  const index = from.findIndex(fits);
  return index < 0 ? undefined : from.splice(index, 1)[0];
}

/** @param {HTMLElement} element @param {number} x @param {number} y */
function put(element, x, y) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
}

/** @param {HTMLElement} element @param {number} level @param {boolean} isMoving */
function stack(element, level, isMoving) {
  element.style.zIndex = String(level);
  if (isMoving) element.animate({ zIndex: [LIFTED + level, LIFTED + level] }, 260);
}

/** A covered foundation card stays until the card that covers it has landed. */
function retire(/** @type {HTMLElement} */ element) {
  element.inert = true;
  element.style.zIndex = "0";
  delete element.dataset.card;
  setTimeout(() => element.remove(), 280);
}
