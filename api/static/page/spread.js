// Where each card of a pile lies, and how much of it shows.

import { cardsOn, faceDownOn } from "./places.js";

/** How far a spread card shows, in card sizes. */
const FACE_UP = 0.29;
const FACE_DOWN = 0.12;
const SIDEWAYS = 0.4;
/** Any closer, and the next card would cut off the rank. */
const FACE_UP_CLOSEST = 0.245;
/** Small cards spread further, so that a finger can pick one from a column. */
const FINGER_PIXELS = 20;
/** The share of the window's height that the table should keep to. */
const SHARE_OF_WINDOW = 0.9;

/**
 * @param {Position} position @param {Place} place @param {Place[]} all
 * @param {{ peek: boolean, cardPixels: number }} view `cardPixels` is a card's height
 */
export function layOut(position, place, all, { peek, cardPixels }) {
  const cards = cardsOn(position, place);
  const hidden = faceDownOn(position, place, all);
  const covered = Math.max(cards.length - 1, 0);
  const steps =
    place.spread === "down"
      ? stepsDown(place, covered, peek ? 0 : Math.min(hidden, covered), cardPixels)
      : stepsSideways(place, covered);
  const sum = (/** @type {number} */ count) => steps.slice(0, count).reduce((a, b) => a + b, 0);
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

/**
 * From each covered card to the next. A long column closes up, to stay within the window.
 * @param {Place} place @param {number} covered @param {number} backs @param {number} cardPixels
 */
function stepsDown(place, covered, backs, cardPixels) {
  const room = (SHARE_OF_WINDOW * innerHeight) / cardPixels - place.y - 1 - backs * FACE_DOWN;
  const widest = Math.max(FACE_UP, FINGER_PIXELS / cardPixels);
  const step = Math.max(FACE_UP_CLOSEST, Math.min(widest, room / (covered - backs || 1)));
  return Array.from({ length: covered }, (_, depth) => (depth < backs ? FACE_DOWN : step));
}

/** A waste shows only its last three cards. @param {Place} place @param {number} covered */
function stepsSideways(place, covered) {
  const fanned = place.path[0] === "waste" ? 2 : covered;
  /** @type {(depth: number) => number} */
  const step = (depth) => (place.spread === "right" && depth >= covered - fanned ? SIDEWAYS : 0);
  return Array.from({ length: covered }, (_, depth) => step(depth));
}
