// Turns clicks, touches and drags on the table into calls of `hand.js`.

import { changed, playing } from "../app.js";
import { get } from "../dom.js";
import { onTable } from "../game/input.js";
import { UNKNOWN } from "../words.js";
import { click, drop, turnsOnClick } from "./hand.js";
import { onlyTarget } from "./places.js";
import { size, spotAt, spotOf, spots } from "./table.js";

const DRAG_PIXELS = 6;
/** A shorter drag, in card widths, is a click that slipped. */
const SHORTEST_DRAG = 0.4;

const felt = get("room");
/** @type {{ spot: Spot, x: number, y: number, carried?: HTMLElement[] } | undefined} */
let drag;
/** Whether the click that comes next only ends a drag. */
let endsDrag = false;
/** @type {Place | undefined} */
let lastClicked;

/** The card that is being dragged. */
export const draggedSpot = () => (drag?.carried ? spotOf(drag.spot.element) : undefined);

/** A click by the keyboard or a screen reader has no coordinates. @param {MouseEvent} event */
export const clickedSpot = (event) =>
  event.detail === 0 ? spotOf(event.target) : spotAt(event.clientX, event.clientY);

felt.addEventListener("click", (event) => {
  const session = playing();
  if (!session || (endsDrag && event.detail > 0) || event.target === get("turn")) return;
  const spot = clickedSpot(event);
  // Where one click plays, the second half of a double click must not take the uncovered card.
  const isMouse = Reflect.get(event, "pointerType") !== "touch";
  const isRepeat = isMouse && event.detail > 1 && onlyTarget(session.game.places);
  const isStray = isRepeat && spot?.place !== lastClicked;
  lastClicked = spot?.place;
  if (!isStray) onTable(() => click(session, spot, event.timeStamp));
});

// A click must not give the table the focus. The arrow keys would then go from card to card, where
// a player with a mouse expects them to undo and redo.
felt.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

felt.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  const spot = spotAt(event.clientX, event.clientY);
  const isLoose = spot?.card && spot.card !== UNKNOWN && !spot.isDown && !turnsOnClick(spot);
  drag = playing() && isLoose ? { spot, x: event.clientX, y: event.clientY } : undefined;
  endsDrag = false;
});

window.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const { spot } = drag;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.carried && Math.hypot(x, y) > DRAG_PIXELS) {
    const above = spots.filter((each) => each.place === spot.place && each.depth >= spot.depth);
    drag.carried = above.map((each) => each.element);
    changed();
  }
  for (const element of drag.carried ?? []) {
    element.classList.add("dragged");
    element.style.translate = `${x}px ${y}px`;
  }
});

/** @param {PointerEvent} event */
function release(event) {
  if (!drag || !event.isPrimary) return;
  const { spot, carried, x, y } = drag;
  drag = undefined;
  if (!carried) return;
  endsDrag = true;
  const box = spot.element.getBoundingClientRect();
  for (const element of carried) {
    element.classList.remove("dragged");
    element.style.translate = "";
  }
  const isOther = (/** @type {Spot} */ each) => !carried.includes(each.element);
  const points = [
    spotAt(event.clientX, event.clientY, isOther),
    spotAt(box.x + box.width / 2, box.y + box.height / 2, isOther),
  ];
  const under = points.flatMap((each) => (each && each.place !== spot.place ? [each] : []));
  const isSlip = Math.hypot(event.clientX - x, event.clientY - y) < SHORTEST_DRAG * size.width;
  const isPutBack = under.length === 0 && points.some(Boolean);
  if (event.type === "pointercancel" || (isPutBack && !isSlip)) changed();
  else if (isSlip) onTable((session) => click(session, spot, event.timeStamp));
  else onTable((session) => drop(session, spot, under));
}

// Chromium would take a quick drag for a fling, and spend the next tap on ending that.
felt.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
window.addEventListener("pointerup", release);
window.addEventListener("pointercancel", release);
