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
/** @type {Map<Step, HTMLElement>} */
let rows = new Map();
/** @type {HTMLElement | undefined} */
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

/** The other moves that were tried in place of this one. @param {Step} step @param {Place[]} places */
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

/** @param {Session} session */
function list({ line, game }) {
  rows = new Map(line.map((step) => [step, rowFor(step, game.places)]));
  const items = [...rows].map(([step, row]) =>
    make("li", {}, row, ...variationsOf(step, game.places)),
  );
  get("move-list").replaceChildren(...items);
  get("move-list").hidden = line.length === 1;
  get("how-to-play").hidden = line.length > 1;
  const paragraphs = game.text.split("\n\n").map((text) => make("p", {}, text));
  get("how-to-play").replaceChildren(make("h3", {}, `How to play ${game.name}`), ...paragraphs);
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

/** Only the list scrolls, never the page. */
function centreCurrent() {
  const list = get("move-list");
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

onChangeOfGame((session) => {
  const hadFocus = get("move-list").contains(document.activeElement);
  if (listed.session !== session || listed.revision !== session.revision) list(session);
  listed = { session, revision: session.revision };
  const row = rows.get(session.step);
  if (hadFocus && row !== current) row?.focus({ preventScroll: true });
  highlight(row);
  get("my-game").hidden = rows.has(session.lastPlayed);
});

onClick("my-game", () => jump(({ lastPlayed }) => lastPlayed));
onClick("show-moves", () => {
  get("show-moves").ariaExpanded = String(get("record").classList.toggle("open"));
});
new ResizeObserver(centreCurrent).observe(get("move-list"));
