// Lays a position out on the places that the server describes. It knows no rules.

import { makeCard } from "./cards.js";
import { get, make } from "./dom.js";
import { isCovered, isOpenStock, overlaps } from "./places.js";
import { layOut } from "./spread.js";
import { cardInWords } from "./words.js";

const MARKS = ["chosen", "target", "hinted", "blocking", "movable"];
/** Cards that are on their way lie above the others. */
const LIFTED = 300;
const MOVE_MILLISECONDS = 260;
/** How far below the top of the stock its button lies, in card heights. */
const BUTTON_DROP = 1.07;

const table = get("table");
/** @type {Place[]} */
let places = [];
/** @type {Spot[]} */
export let spots = [];
/** Where a click on the stock picks up its top card, this draws. @type {Spot | undefined} */
export let drawButton;

/** @param {EventTarget | null | undefined} element */
export const spotAt = (element) => spots.find((spot) => spot.element === element);

/** @param {Place[]} newPlaces */
export function setPlaces(newPlaces) {
  places = newPlaces;
  drawButton = places.filter(isOpenStock).map(buttonUnder)[0];
  spots = [...(drawButton ? [drawButton] : []), ...places.map(emptySpot)];
  table.replaceChildren(...spots.map((spot) => spot.element));
  const rightEdges = places.map((p) => p.x + 1 + (p.spread === "right" ? (p.room ?? 0) : 0));
  table.style.setProperty("--across", String(Math.max(...rightEdges)));
  table.style.setProperty("--down", "0");
}

/** @param {Position} position @param {boolean} peek whether hidden cards show */
export function draw(position, peek) {
  const before = spots.filter((spot) => spot.card);
  spots = spots.filter((spot) => !spot.card);
  const view = { peek, cardPixels: topOf(places[0]).element.offsetHeight };
  const wanted = places.flatMap((place) => layOut(position, place, places, view));
  // A pile changes only at its top, so of like cards in it the lowest are those that stayed.
  const kept = wanted.map((w) => take(before, (s) => s.card === w.card && s.place === w.place));
  /** @type {Spot[]} */
  const arrivals = [];
  table.classList.toggle("peek", peek);
  for (const [index, { place, card, depth, x, y, isDown, isBuried, isEdge }] of wanted.entries()) {
    const moved = kept[index] ? undefined : take(before, (spot) => spot.card === card);
    const element = (kept[index] ?? moved)?.element ?? table.appendChild(makeCard(card));
    element.classList.toggle("down", isDown);
    element.classList.toggle("covered", isCovered(position, place, places));
    element.classList.toggle("buried", isBuried);
    element.classList.toggle("edgewise", isEdge);
    element.ariaLabel = `${isDown && !peek ? "face-down card" : cardInWords(card)}, ${place.name}`;
    element.ariaHidden = String(isBuried);
    element.dataset.pile = place.pile;
    element.dataset.height = String(depth + 1);
    put(element, x, y);
    stack(element, levelOf(place, depth), Boolean(moved));
    spots.push({ place, card, depth, element });
    if (moved && place.path[0] === "foundations") arrivals.push(topOf(place));
  }
  for (const spot of before) retire(spot, arrivals);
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

/** @param {Place} place @returns {Spot} */
function emptySpot(place) {
  const element = make("button", { type: "button", className: "place", ariaLabel: place.name });
  element.dataset.pile = place.pile;
  put(element, place.x, place.y);
  if (overlaps(place, places)) {
    element.classList.add("overlapping");
    stack(element, levelOf(place, -1), false);
  }
  return { place, depth: -1, element };
}

/** @param {Place} stock @returns {Spot} */
function buttonUnder(stock) {
  const element = make("button", { type: "button", id: "draw" });
  put(element, stock.x, stock.y + BUTTON_DROP);
  return { place: stock, depth: -1, element };
}

/** What lies higher covers what lies lower. @param {Place} place @param {number} depth */
function levelOf({ path: [key, row], rank }, depth) {
  if (key === "locked") return 0;
  // Each row of a grid has a level for its places, and one for their cards.
  const base = key === "grid" ? 2 * row : 0;
  return base + depth + 1 + (rank ? 5 : 0);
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
  if (isMoving) element.animate({ zIndex: [LIFTED + level, LIFTED + level] }, MOVE_MILLISECONDS);
}

/**
 * Takes away a card that the position no longer lists, once the moving cards have landed. A covered
 * foundation card waits where it is, and the rest of a finished suit follows its king.
 * @param {Spot} spot @param {Spot[]} arrivals the cards that have just reached a foundation
 */
function retire({ element, place, card }, arrivals) {
  const leader = arrivals.find((arrival) => arrival.card?.[1] === card?.[1]);
  element.inert = true;
  element.classList.remove(...MARKS);
  delete element.dataset.card;
  const follows = leader && place.path[0] === "tableau";
  if (follows) put(element, leader.place.x, leader.place.y);
  stack(element, 0, Boolean(follows));
  setTimeout(() => element.remove(), MOVE_MILLISECONDS + 20);
}
