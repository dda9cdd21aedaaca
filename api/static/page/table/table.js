// Lays a position out on the places that the server describes. It knows no rules.

import { get, make } from "../dom.js";
import { cardInWords, rankOf } from "../words.js";
import { makeCard } from "./cards.js";
import { isCovered, overlaps } from "./places.js";
import { depthOf, HEIGHT_PER_PITCH, layOut, pitchFor, widthOf } from "./spread.js";

/** These are added to the level of a card that is moving, or is drawn out of its pile. */
const LIFTED = 300;
const DRAWN_OUT = 200;
const MOVE_MILLISECONDS = 220;
/**
 * What an empty place is called, by where a position holds its cards.
 * @type {Record<string, string>}
 */
const CAPTIONS = { cells: "cell", foundations: "home", waste: "waste", reserve: "reserve" };

const table = get("table");
/** @type {Place[]} */
let places = [];
/** @type {Spot[]} */
export let spots = [];
/** The table's depth never shrinks during a game, so that the cards do not grow and shrink. */
let depthNeeded = 0;
/** The classes that `mark` has given. @type {Set<string>} */
const marks = new Set();
/** A card's size with the gap beside it, in pixels. */
export const size = { width: 0, height: 0 };

/** The top card of a place, or the place itself. @param {Place} place */
export const topOf = (place) => /** @type {Spot} */ (spots.findLast((s) => s.place === place));

/** @param {EventTarget | null | undefined} element */
export const spotOf = (element) => spots.find((spot) => spot.element === element);

/**
 * What lies at a point of the window once all cards have landed, so a card that is still on its way
 * catches no click. The felt below a column belongs to that column.
 * @param {number} left @param {number} top @param {(spot: Spot) => boolean} counts
 */
export function spotAt(left, top, counts = () => true) {
  const box = table.getBoundingClientRect();
  const [x, y] = [(left - box.left) / size.width, (top - box.top) / size.height];
  const above = spots.filter(
    (spot) => counts(spot) && x >= spot.x && x < spot.x + 1 && y >= spot.y,
  );
  const isThere = (/** @type {Spot} */ { card, place }) =>
    card || !overlaps(place, places) || table.classList.contains("picking");
  const hit = above
    .filter((spot) => y < spot.y + 1 && isThere(spot))
    .sort((a, b) => a.level - b.level);
  const columns = above.filter(({ place }) => place.spread === "down").sort((a, b) => a.y - b.y);
  return hit.at(-1) ?? columns.at(-1);
}

/** Clears the table. @param {Place[]} newPlaces */
export function setPlaces(newPlaces) {
  places = newPlaces;
  depthNeeded = 0;
  for (const element of table.querySelectorAll(".card, .place")) element.remove();
  spots = places.map(emptySpot);
  table.append(...spots.map((spot) => spot.element));
}

/** @param {Position} position @param {import("./spread.js").Sight} sight */
export function draw(position, sight) {
  const heights = fit(position, sight);
  const before = spots.filter((spot) => spot.card);
  spots = spots.filter((spot) => !spot.card);
  for (const { place, element } of spots) {
    const rank = place.starts_with === "base" ? position.base : place.starts_with;
    element.dataset.rank = rank ? rankOf(rank) : "";
  }
  const wanted = places.flatMap((place) => layOut(position, place, places, sight, heights));
  // A pile changes only at its top, so of like cards in it the lowest are those that stayed.
  const kept = wanted.map((w) => take(before, (s) => s.card === w.card && s.place === w.place));
  /** @type {Spot[]} */
  const arrivals = [];
  for (const [index, laid] of wanted.entries()) {
    const { place, card, depth, x, y, isDown, isBuried } = laid;
    const moved = kept[index] ? undefined : take(before, (spot) => spot.card === card);
    const element = (kept[index] ?? moved)?.element ?? table.appendChild(makeCard(card));
    const level = levelOf(place, depth) + (laid.isDrawnOut ? DRAWN_OUT : 0);
    const spot = { place, card, depth, x, y, level, isDown, isBuried, element };
    dress(laid, element);
    element.classList.toggle("covered", isCovered(position, place, places));
    put(spot, Boolean(moved));
    spots.push(spot);
    if (moved && place.path[0] === "foundations") arrivals.push(spot);
  }
  for (const spot of before) retire(spot, arrivals);
}

/**
 * Gives the class to these spots, and to no others.
 * @param {string} name @param {(Spot | undefined)[]} marked
 */
export function mark(name, marked) {
  marks.add(name);
  for (const spot of spots) spot.element.classList.toggle(name, marked.includes(spot));
}

/** Lets the keyboard reach these spots, and no others. @param {Spot[]} usable */
export function offer(usable) {
  for (const spot of spots) spot.element.tabIndex = usable.includes(spot) ? 0 : -1;
}

/** @param {HTMLElement} element @param {number} x @param {number} y */
export function putAt(element, x, y) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
}

/**
 * Sizes the cards to the room that there is.
 * @param {Position} position @param {import("./spread.js").Sight} sight
 */
function fit(position, sight) {
  const box = get("room").getBoundingClientRect();
  depthNeeded = Math.max(depthNeeded, depthOf(position, places, { peek: false, revealed: [] }));
  size.width = pitchFor(box, places, Math.max(depthNeeded, depthOf(position, places, sight)));
  size.height = size.width * HEIGHT_PER_PITCH;
  table.style.setProperty("--pitch", `${size.width}px`);
  table.style.setProperty("--across", String(widthOf(places)));
  return { card: size.height, table: box.height };
}

/** @param {ReturnType<typeof layOut>[number]} laid @param {HTMLElement} element */
function dress({ place, card, depth, isDown, showsFace, isBuried, isEdge }, element) {
  element.classList.toggle("down", isDown);
  element.classList.toggle("back", !showsFace);
  element.classList.toggle("buried", isBuried);
  element.classList.toggle("edgewise", isEdge);
  element.classList.toggle("counted", place.spread === "none" && place.dealt > 1);
  element.ariaLabel = `${showsFace ? cardInWords(card) : "face-down card"}, ${place.name}`;
  element.ariaHidden = String(isBuried);
  element.dataset.pile = place.pile;
  element.dataset.height = String(depth + 1);
}

/** @param {Place} place @returns {Spot} */
function emptySpot(place) {
  const element = make("button", { type: "button", className: "place", ariaLabel: place.name });
  element.dataset.pile = place.pile;
  element.dataset.caption = CAPTIONS[place.path[0]] ?? "";
  element.classList.toggle("half-hidden", Boolean(place.rank));
  const isOverlapping = overlaps(place, places);
  element.classList.toggle("overlapping", isOverlapping);
  const level = isOverlapping ? levelOf(place, -1) : -1;
  const spot = { place, depth: -1, x: place.x, y: place.y, level, element };
  put(spot, false);
  return spot;
}

/** The z-index of a card. Depth -1 is its place. @param {Place} place @param {number} depth */
function levelOf({ path: [key, row], rank }, depth) {
  if (key === "locked") return 0;
  // Each row of a grid has a level for its places, and one for their cards.
  const base = key === "grid" ? 2 * row : 0;
  return base + depth + 1 + (rank ? 5 : 0);
}

/** Removes the first spot that fits. @param {Spot[]} from @param {(spot: Spot) => boolean} fits */
function take(from, fits) {
  const index = from.findIndex(fits);
  return index < 0 ? undefined : from.splice(index, 1)[0];
}

/** @param {Spot} spot @param {boolean} isMoving */
function put({ element, x, y, level }, isMoving) {
  putAt(element, x, y);
  element.style.setProperty("--level", String(level));
  if (isMoving) element.animate({ zIndex: [LIFTED + level, LIFTED + level] }, MOVE_MILLISECONDS);
}

/**
 * Takes away a card that the position no longer lists, once the moving cards have landed. A covered
 * foundation card waits where it is, and the rest of a finished suit follows its king.
 * @param {Spot} spot @param {Spot[]} arrivals the cards that have just reached a foundation
 */
function retire(spot, arrivals) {
  const { element, place, card } = spot;
  const leader = arrivals.find((arrival) => arrival.card?.[1] === card?.[1]);
  const follows = leader && place.path[0] === "tableau";
  element.inert = true;
  element.classList.remove(...marks);
  delete element.dataset.card;
  put({ ...spot, ...(follows && { x: leader.x, y: leader.y }), level: 0 }, Boolean(follows));
  setTimeout(() => element.remove(), MOVE_MILLISECONDS + 20);
}
