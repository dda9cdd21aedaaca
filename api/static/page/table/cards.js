// Draws a card's face, 60 by 84, from the shapes in index.html.

import { make, makeShape } from "../dom.js";
import { isRed, rankOf, UNKNOWN } from "../words.js";

/** For each number, the heights of its pairs of pips and of its single ones, from 0 to 1. */
const PIPS = new Map([
  ["2", [[], [0.1, 0.9]]],
  ["3", [[], [0, 0.5, 1]]],
  ["4", [[0.1, 0.9], []]],
  ["5", [[0.05, 0.95], [0.5]]],
  ["6", [[0, 0.5, 1], []]],
  ["7", [[0, 0.5, 1], [0.25]]],
  [
    "8",
    [
      [0, 0.5, 1],
      [0.25, 0.75],
    ],
  ],
  ["9", [[0, 0.33, 0.67, 1], [0.5]]],
  [
    "T",
    [
      [0, 0.33, 0.67, 1],
      [0.17, 0.83],
    ],
  ],
]);

/** @param {string} card */
export function makeCard(card) {
  const element = make("button", { type: "button", className: "card" }, face(card));
  element.classList.toggle("red", isRed(card));
  element.classList.toggle("unknown", card === UNKNOWN);
  element.dataset.card = card;
  return element;
}

/** @param {string} card */
function face(card) {
  const picture = makeShape("svg", { viewBox: "0 0 60 84", "aria-hidden": "true" });
  const index = makeShape("text", { x: 4, y: 19.5 });
  index.textContent = rankOf(card);
  const [whole, edge] = ["whole", "edge"].map((name) => makeShape("g", { class: name }));
  if (card === UNKNOWN) {
    const mark = makeShape("text", { class: "question", x: 30, y: 66 });
    mark.textContent = "?";
    whole.append(mark);
  } else {
    whole.append(pip(card[1], 47, 12, 16), ...body(card));
    edge.append(pip(card[1], 10, 32, 15));
  }
  picture.append(index, whole, edge);
  return picture;
}

/** @param {string} card */
function body([rank, suit]) {
  if (rank === "A") return [pip(suit, 30, 51, 36)];
  const [pairs, singles] = PIPS.get(rank) ?? [];
  if (!pairs) {
    return [
      makeShape("rect", { class: "frame", x: 5, y: 25, width: 50, height: 54, rx: 3 }),
      makeShape("use", { class: "crown", href: `#${rank}`, x: 13, y: 29, width: 34, height: 21 }),
      pip(suit, 30, 64, 22),
    ];
  }
  const size = pairs.length > 3 ? 11.5 : 14;
  const at = (/** @type {number} */ x, /** @type {number} */ y) => pip(suit, x, 33 + 39 * y, size);
  return [...pairs.flatMap((y) => [at(16, y), at(44, y)]), ...singles.map((y) => at(30, y))];
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const corner = { x: x - size / 2, y: y - size / 2 };
  return makeShape("use", { href: `#${suit}`, ...corner, width: size, height: size });
}
