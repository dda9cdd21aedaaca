// Arrows from card to card, over the table.

import { get, makeShape } from "../dom.js";
import { size, topOf } from "./table.js";

/** @typedef {{ from: Spot, to: Spot, kind: string }} Arrow */

/** How far an arrow bends aside, in card widths, so that two between the same cards lie apart. */
const BEND = 0.25;
/** The length of an arrow's head, in card widths. */
const HEAD = 0.15;

/** Where an arrow meets a card, in pixels. It is in the part that shows. @param {Spot} spot */
function anchorOf(spot) {
  const isCovered = spot !== topOf(spot.place);
  const isSideways = isCovered && spot.place.spread !== "down";
  const [x, y] = isSideways ? [0.2, 0.62] : [0.48, isCovered ? 0.13 : 0.45];
  return { x: (spot.x + x) * size.width, y: (spot.y + y) * size.height };
}

/** @param {Arrow} arrow */
function pathOf({ from, to }) {
  const [start, end] = [anchorOf(from), anchorOf(to)];
  const [across, down] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(across, down) || 1;
  const aside = (BEND * size.width) / length;
  const bend = { x: start.x + across / 2 - aside * down, y: start.y + down / 2 + aside * across };
  const angle = Math.atan2(bend.y - end.y, bend.x - end.x);
  const [left, right] = [angle - 0.5, angle + 0.5].map(
    (each) =>
      `${end.x + HEAD * size.width * Math.cos(each)} ${end.y + HEAD * size.width * Math.sin(each)}`,
  );
  const tip = `${end.x} ${end.y}`;
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${tip}M${left}L${tip}L${right}`;
}

/** @param {Arrow[]} arrows */
export function drawArrows(arrows) {
  const shapes = arrows.map((arrow) => makeShape("path", { class: arrow.kind, d: pathOf(arrow) }));
  get("arrows").replaceChildren(...shapes);
}
