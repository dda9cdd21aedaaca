// The moves of the line, with the review's marks, and the variations that branch from it.

import { onChangeOfGame } from "../app.js";
import { get, make, makeButton, onClick } from "../dom.js";
import { actionInWords, counted } from "../words.js";
import { jump } from "./playback.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../game/step.js").Step} Step */

/** @type {Record<Judgement, string>} */
const MARKS = {
  safe: "safe",
  wasteful: "wasteful",
  losing: "lost the game",
  too_late: "too late",
  unknown: "not known",
};

/** What the list was last made from. @type {{ session?: Session, revision?: number }} */
let listed = {};
/**
 * Each step's item, with a summary of all that decides how it looks.
 * @type {WeakMap<Step, { item: HTMLElement, looks: string }>}
 */
const items = new WeakMap();
/** The row that is highlighted. @type {HTMLElement | undefined} */
let current;

/** @param {Step} step @param {Place[]} places */
function rowFor(step, places) {
  const { action, made, remark, by } = step;
  const number = action.moves.length > 1 ? `${made - action.moves.length + 1}–${made}` : `${made}`;
  const row = makeButton({ label: "", run: () => jump(() => step) });
  row.append(
    make("span", { className: "number" }, number),
    make("span", { className: by ?? "" }, step.parent ? actionInWords(action, places) : "Start"),
  );
  if (remark)
    row.append(make("span", { className: `mark ${remark.judgement}` }, MARKS[remark.judgement]));
  return Object.assign(row, { tabIndex: -1, className: "move" });
}

/**
 * The other moves that were tried in place of this one.
 * @param {Step} step @param {Place[]} places
 */
function variationsOf(step, places) {
  const others = step.parent?.branches.filter((other) => other !== step) ?? [];
  return others.map((other) => {
    const length = counted(other.end.made - other.made + other.action.moves.length, "move");
    const whose = other.by === "solver" ? "the solver's" : "your";
    const label = `or ${whose} ${actionInWords(other.action, places)} (${length})`;
    return Object.assign(makeButton({ label, run: () => jump(() => other) }), {
      className: "variation",
    });
  });
}

/**
 * A game may have thousands of moves, so an item is made again only if it would differ.
 * @param {Step} step @param {Place[]} places
 */
function itemFor(step, places) {
  const variations = variationsOf(step, places);
  const looks = [
    step.by,
    step.remark?.judgement,
    ...variations.map((each) => each.textContent),
  ].join();
  const known = items.get(step);
  if (known?.looks === looks) return known.item;
  const item = make("li", {}, rowFor(step, places), ...variations);
  items.set(step, { item, looks });
  return item;
}

/** @param {Session} session */
function list({ line, game }) {
  const shown = [...get("move-list").children];
  const wanted = line.map((step) => itemFor(step, game.places));
  const firstChange = wanted.findIndex((item, index) => item !== shown[index]);
  const kept = firstChange < 0 ? wanted.length : firstChange;
  for (const item of shown.slice(kept)) item.remove();
  get("move-list").append(...wanted.slice(kept));
  get("move-list").hidden = line.length === 1;
}

/** @param {HTMLElement | undefined} row */
function highlight(row) {
  if (row === current) return;
  if (current) Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
  current = row;
  if (!row) return;
  Object.assign(row, { ariaCurrent: "step", tabIndex: 0 });
  centreCurrent();
}

/** `scrollIntoView` would scroll the page too, and only the list must move. */
function centreCurrent() {
  const list = get("move-list");
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

onChangeOfGame((session) => {
  const hadFocus = get("move-list").contains(document.activeElement);
  if (listed.session !== session || listed.revision !== session.revision) list(session);
  listed = { session, revision: session.revision };
  const row = items.get(session.step)?.item.querySelector("button") ?? undefined;
  if (hadFocus && row !== current) row?.focus({ preventScroll: true });
  highlight(row);
  get("my-game").hidden = session.line.includes(session.lastPlayed);
});

onClick("my-game", () => jump(({ lastPlayed }) => lastPlayed));
onClick("show-moves", () => {
  get("show-moves").ariaExpanded = String(get("record").classList.toggle("open"));
});
new ResizeObserver(centreCurrent).observe(get("move-list"));
