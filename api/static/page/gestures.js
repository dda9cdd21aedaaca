// Turns clicks, keys, drags and touches on the table into one of the server's legal moves.

import { attempt, get } from "./dom.js";
import { clearMarks, offer, spots, topOf } from "./table.js";
import { turnsStock } from "./words.js";

const DRAG_PIXELS = 6;

const table = get("table");
/** @type {Move[]} */
let legal = [];
/** @type {(move: Move) => unknown} */
let play = () => {};
/** @type {Spot | undefined} */
let chosen;
/** @type {{ spot: Spot, x: number, y: number, carried?: HTMLElement[] } | undefined} */
let drag;

/** @param {Move[]} moves @param {(move: Move) => unknown} onMove */
export function allow(moves, onMove) {
  [legal, play] = [moves, onMove];
  choose(undefined);
}

/** Where a move starts. @param {Move} move */
export function sourceOf(move) {
  const pile = turnsStock(move) ? "stock" : move.from;
  return spots.findLast((s) => s.place.pile === pile && (!move.card || s.card === move.card));
}

/** Where it may end. Foundations and cells share a name, so the cards there narrow it down. */
export function targetsOf(/** @type {Move} */ move) {
  const tops = spots.filter((s) => !s.card && s.place.pile === move.to).map((s) => topOf(s.place));
  const byRank = tops.filter((top) => top.place.rank === move.card?.[0]);
  const sameSuit = tops.filter((top) => move.to === "f" && top.card?.[1] === move.card?.[1]);
  const free = tops.filter((top) => !top.card).slice(0, 1);
  return [byRank, move.card?.[0] === "A" ? free : [], sameSuit, free].find((s) => s.length) ?? tops;
}

/** A swap has no card, and can start at either end. @param {Spot} spot */
function movesFrom(spot) {
  const swaps = legal.filter((move) => !move.card && !turnsStock(move));
  const reversed = swaps.map((move) => ({ from: move.to, to: move.from }));
  return [...legal, ...reversed].filter((move) => sourceOf(move) === spot);
}

/** @param {Spot | undefined} spot */
function choose(spot) {
  chosen = spot;
  clearMarks(["chosen", "target", "movable"]);
  const movable = spots.filter((each) => movesFrom(each).length > 0);
  const targets = spot ? movesFrom(spot).flatMap(targetsOf) : [];
  for (const each of movable) each.element.classList.add("movable");
  for (const each of targets) each.element.classList.add("target");
  spot?.element.classList.add("chosen");
  offer(spot ? [spot, ...targets] : movable);
  if (spot && !drag?.carried) targets[0]?.element.focus({ preventScroll: true });
}

/** @param {EventTarget | null | undefined} element */
export const spotAt = (element) => spots.find((spot) => spot.element === element);

/** @param {Spot | undefined} from @param {Spot | undefined} to */
const moveBetween = (from, to) => from && movesFrom(from).find((m) => m.to === to?.place.pile);

/** @param {Move} move */
async function commit(move) {
  const hadFocus = table.contains(document.activeElement);
  allow([], play);
  await attempt(() => play(move));
  const isLost = document.activeElement?.getAttribute("tabindex") !== "0";
  const next = (turnsStock(move) && sourceOf(move)) || spots.find((s) => s.element.tabIndex === 0);
  if (hadFocus && isLost) next?.element.focus({ preventScroll: true });
}

table.addEventListener("click", (event) => {
  const spot = spotAt(event.target);
  if (legal.length === 0 || drag?.carried) return;
  const moves = spot && spot !== chosen ? movesFrom(spot) : [];
  const move = moveBetween(chosen, spot) ?? (moves.length === 1 ? moves[0] : undefined);
  if (move) commit(move);
  else choose(moves.length > 0 ? spot : undefined);
});

table.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !chosen) return;
  chosen.element.focus();
  choose(undefined);
});

table.addEventListener("pointerdown", (event) => {
  const spot = spotAt(event.target);
  const canDrag = spot?.card && movesFrom(spot).some((move) => !turnsStock(move));
  drag = spot && canDrag ? { spot, x: event.clientX, y: event.clientY } : undefined;
});

window.addEventListener("pointermove", (event) => {
  if (!drag || !event.buttons) return;
  const { spot } = drag;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.carried && Math.hypot(x, y) > DRAG_PIXELS) {
    const above = spots.filter((each) => each.place === spot.place && each.depth >= spot.depth);
    drag.carried = above.map((each) => each.element);
    for (const element of drag.carried) element.style.zIndex = `${500 + +element.style.zIndex}`;
    choose(spot);
  }
  for (const element of drag.carried ?? []) {
    element.classList.add("dragged");
    element.style.translate = `${x}px ${y}px`;
  }
});

/** @param {PointerEvent} event */
function drop(event) {
  if (drag?.carried) {
    const { spot, carried } = drag;
    const box = spot.element.getBoundingClientRect();
    const under = [
      ...document.elementsFromPoint(event.clientX, event.clientY),
      ...document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2),
    ];
    const move = under.map((element) => moveBetween(spot, spotAt(element))).find(Boolean);
    for (const element of carried) {
      element.classList.remove("dragged");
      Object.assign(element.style, { translate: "", zIndex: `${+element.style.zIndex - 500}` });
    }
    if (move && event.type === "pointerup") commit(move);
    else choose(undefined);
  }
  // The click that ends a drag comes first, and must still see it.
  const ended = drag;
  setTimeout(() => {
    if (drag === ended) drag = undefined;
  });
}

window.addEventListener("pointerup", drop);
window.addEventListener("pointercancel", drop);
