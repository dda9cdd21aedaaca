// How large the cards are, and where each lies, so that the whole table is in view.

import { UNKNOWN } from "../words.js";
import { cardsOn, faceDownOn } from "./places.js";

/** A card's height, in units of the distance from one column to the next. */
export const HEIGHT_PER_PITCH = 1.274;
const LARGEST_PITCH = 124;
/** For a very long column, the cards close up further rather than get smaller than this. */
const SMALLEST_HEIGHT = 52;

/** How far a spread card shows, in card sizes. Any closer, and the next card cuts off its rank. */
const FACE_UP = { closest: 0.245, usual: 0.29, widest: 0.5 };
const FACE_DOWN = { closest: 0.07, usual: 0.12 };
const SIDEWAYS = 0.4;
/** Small cards spread further, so that a finger can pick one from a column. */
const FINGER_PIXELS = 26;
/**
 * A column gets room to grow down to `depth`, but at least `least` and at most `most`. All are in
 * card heights.
 */
const GROWTH = { most: 2.3, least: 0.6, depth: 4.6 };
/** A revealed card is drawn out of its squared pile by so much. */
const DRAWN_OUT = { x: 0.4, y: 0.3 };

/** @typedef {{ peek: boolean, revealed: string[] }} Sight which hidden cards show */

/** @param {Position} position @param {Place} place @param {Place[]} all @param {Sight} sight */
function pileOn(position, place, all, { peek, revealed }) {
  const hidden = faceDownOn(position, place, all);
  return cardsOn(position, place).map((card, depth) => {
    const [isDown, isRevealed] = [depth < hidden, revealed.includes(card)];
    const showsFace = !isDown || isRevealed || (peek && card !== UNKNOWN);
    return { place, card, depth, isDown, isRevealed, showsFace };
  });
}

/** @param {Place[]} places */
export const widthOf = (places) =>
  Math.max(...places.map(({ x, spread, room }) => x + 1 + (spread === "right" ? (room ?? 0) : 0)));

/**
 * How deep the table must be, in card heights, if every column is closed up as far as it can be.
 * @param {Position} position @param {Place[]} all @param {Sight} sight
 */
export function depthOf(position, all, sight) {
  const bottoms = all.map((place) => {
    if (place.spread !== "down") return place.y + 1;
    const covered = pileOn(position, place, all, sight).slice(0, -1);
    const needed = sum(covered.map((card) => (card.showsFace ? FACE_UP : FACE_DOWN).closest));
    const growth = clamp(GROWTH.depth - place.y, GROWTH.least, GROWTH.most);
    const wanted = Math.max(needed, place.takes_cards ? growth : 0);
    return place.y + 1 + Math.min(place.room ?? Infinity, wanted);
  });
  return Math.max(...bottoms);
}

/**
 * The pitch is the distance from one column to the next, in pixels.
 * @param {DOMRect} box @param {Place[]} places @param {number} depth
 */
export function pitchFor(box, places, depth) {
  const withoutColumns = Math.max(...places.map(({ y }) => y + 1)) + GROWTH.least;
  const smallest = Math.min(SMALLEST_HEIGHT, box.height / withoutColumns);
  const height = Math.max(box.height / depth, smallest);
  return Math.min(box.width / widthOf(places), height / HEIGHT_PER_PITCH, LARGEST_PITCH);
}

/**
 * @param {Position} position @param {Place} place @param {Place[]} all @param {Sight} sight
 * @param {{ card: number, table: number }} heights in pixels
 */
export function layOut(position, place, all, sight, heights) {
  const cards = pileOn(position, place, all, sight);
  const faces = cards.slice(0, -1).map((card) => card.showsFace);
  const isColumn = place.spread === "down";
  const toBottom = isColumn ? heights.table / heights.card - place.y - 1 : Infinity;
  const room = Math.max(Math.min(place.room ?? Infinity, toBottom), 0);
  const steps = isColumn
    ? stepsDown(faces, room, heights.card)
    : stepsSideways(place, faces.length);
  const squeeze = Math.min(1, room / (sum(steps) || 1));
  let drawnOut = 0;
  return cards.map((card, depth) => {
    const offset = squeeze * sum(steps.slice(0, depth));
    const isDrawnOut = card.isRevealed && steps[depth] === 0;
    const shift = isDrawnOut ? { x: DRAWN_OUT.x * drawnOut++, y: DRAWN_OUT.y } : { x: 0, y: 0 };
    return {
      ...card,
      x: place.x + shift.x + (isColumn ? 0 : offset),
      y: place.y + shift.y + (isColumn ? offset : 0),
      isDrawnOut,
      isBuried: steps[depth] === 0 && !isDrawnOut,
      isEdge: isDrawnOut || (place.spread === "right" && steps[depth] > 0),
    };
  });
}

/**
 * The distance from each covered card to the next. Face-down cards are closed up first.
 * @param {boolean[]} faces @param {number} room @param {number} cardPixels
 */
function stepsDown(faces, room, cardPixels) {
  const up = faces.filter(Boolean).length;
  const down = faces.length - up;
  const widest = clamp(FINGER_PIXELS / cardPixels, FACE_UP.usual, FACE_UP.widest);
  const back = clamp((room - up * widest) / (down || 1), FACE_DOWN.closest, FACE_DOWN.usual);
  const face = clamp((room - down * back) / (up || 1), FACE_UP.closest, widest);
  return faces.map((isUp) => (isUp ? face : back));
}

/** A waste shows only its last three cards. @param {Place} place @param {number} covered */
function stepsSideways(place, covered) {
  const fanned = place.path[0] === "waste" ? 2 : covered;
  /** @type {(depth: number) => number} */
  const step = (depth) => (place.spread === "right" && depth >= covered - fanned ? SIDEWAYS : 0);
  return Array.from({ length: covered }, (_, depth) => step(depth));
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
