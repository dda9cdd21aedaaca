// Turns clicks, keys, drags and touches on the table into one of the server's legal moves.

import { attempt, get } from "./dom.js";
import { reversed, sourceOf, targetsOf } from "./ends.js";
import { clearMarks, offer, spotAt, spots, topOf } from "./table.js";
import { turnsStock } from "./words.js";

const DRAG_PIXELS = 6;
/** A shorter drag, in card widths, may be a click that slipped onto a neighbour. */
const PAIRING_DRAG = 0.4;

const table = get("table");
/** @type {Move[]} */
let legal = [];
/** @type {(move: Move) => unknown} */
let play = () => {};
/** @type {Spot | undefined} */
let chosen;
/** @type {Place | undefined} */
let lastClicked;
/** @type {{ spot: Spot, x: number, y: number, carried?: HTMLElement[] } | undefined} */
let drag;

/** @param {Move[]} moves @param {(move: Move) => unknown} onMove */
export function allow(moves, onMove) {
  legal = [...moves, ...moves.flatMap((move) => reversed(move) ?? [])];
  play = onMove;
  choose(undefined);
}

/** An empty stock redeals, even if there is a button for that too. @param {Spot} spot */
function movesFrom(spot) {
  const isEmptyStock = spot.place.pile === "stock" && !topOf(spot.place).card;
  return legal.filter((move) => (isEmptyStock ? turnsStock(move) : sourceOf(move) === spot));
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

/** A pair ends on its other card. @param {Spot | undefined} from @param {Spot | undefined} to */
const moveBetween = (from, to) =>
  from && movesFrom(from).find((m) => (m.with ? m.with === to?.card : m.to === to?.place.pile));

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
  // The second half of a double click must not take the card that the first half has uncovered.
  const isMouse = Reflect.get(event, "pointerType") === "mouse";
  const isStray = isMouse && event.detail > 1 && spot?.place !== lastClicked;
  lastClicked = spot?.place;
  if (legal.length === 0 || drag?.carried || isStray) return;
  const moves = spot && spot !== chosen ? movesFrom(spot) : [];
  // A pair waits for both of its cards, even if there is no other.
  const onlyMove = moves.length === 1 && !moves[0].with ? moves[0] : undefined;
  const move = moveBetween(chosen, spot) ?? onlyMove;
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

/**
 * The move that dropping a card at this point would make. A partner counts only where it shows.
 * @param {Spot} spot @param {number} x @param {number} y
 */
function moveAt(spot, x, y) {
  const under = document.elementsFromPoint(x, y).flatMap((element) => spotAt(element) ?? []);
  const showing = under.find((each) => each !== spot);
  return under
    .map((each) => moveBetween(spot, each))
    .find((move) => move && (!move.with || move.with === showing?.card));
}

/** @param {PointerEvent} event */
function drop(event) {
  if (drag?.carried) {
    const { spot, carried } = drag;
    const box = spot.element.getBoundingClientRect();
    const move =
      moveAt(spot, event.clientX, event.clientY) ??
      moveAt(spot, box.x + box.width / 2, box.y + box.height / 2);
    const distance = Math.hypot(event.clientX - drag.x, event.clientY - drag.y);
    const isSlip = move?.with && distance < PAIRING_DRAG * box.width;
    for (const element of carried) {
      element.classList.remove("dragged");
      Object.assign(element.style, { translate: "", zIndex: `${+element.style.zIndex - 500}` });
    }
    if (move && !isSlip && event.type === "pointerup") commit(move);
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
