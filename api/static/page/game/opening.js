// Puts a game on the table. Each game gets an entry in the browser's history, so that Back returns
// to the game before.

import { app, changed, onChangeOfGame } from "../app.js";
import { CHECK_THE_TABLE, Draft } from "../copy/draft.js";
import { isAbort, say, sayInFull, textOf } from "../dom.js";
import { ask } from "../server/api.js";
import { describe, usualScoring } from "../server/catalogue.js";
import { inPlainWords } from "../server/plain_words.js";
import { readStored, store } from "../stored.js";
import { howToMove } from "../table/instructions.js";
import { addressOf, readAddress } from "./address.js";
import { cutIllegalMoves, load } from "./positions.js";
import { restored, save, savedGames } from "./saved.js";
import { Session } from "./session.js";

/** @typedef {import("./address.js").Opening} Opening */
/** @typedef {import("./saved.js").SavedGame} SavedGame */
/**
 * A session, or a draft. With a draft, `session` is the game that closing the picker returns to.
 * @typedef {{ session?: Session, draft?: Draft, remark?: string }} Opened
 */
/** @typedef {(search: AbortController) => Promise<Opened>} Loader */

/** @type {Start} */
const FIRST_DEAL = { terms: { game: "klondike", rules: {} }, cards: { deal: "1" }, label: {} };
/** Browsers refuse to change the address more than some ten times a second. */
const RECORD_MILLISECONDS = 150;

/** The player's latest choice. An answer to any earlier one is dropped. */
let choice = new AbortController();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let recordTimer;
let recordedAt = 0;

export const cancelOpening = () => choice.abort();

/** @param {(search: AbortController) => Opening | SavedGame | Promise<Opening | SavedGame>} find */
export const openDeal = (find) =>
  open("new", async (search) => {
    const found = await find(search);
    return "id" in found ? savedSession(found) : newSession(found, search);
  });

/** @param {Terms} terms */
export const openPicker = (terms) =>
  open(app.draft ? "same" : "new", async () => {
    const draft = await draftFor(terms);
    if (app.draft?.game.id === draft.game.id) draft.takeCardsOf(app.draft);
    return { draft };
  });

/** Has the server read a board, and shows it in the picker. @param {Terms} terms @param {Cards} cards */
export const openBoardInPicker = (terms, cards) =>
  open("same", async (search) => {
    const request = { game: terms.game, rules: terms.rules, ...cards };
    const { rules, position, assumed = [] } = await ask("deal", request, search);
    const draft = await draftFor({ ...terms, rules });
    draft.fill(position);
    return { draft, remark: [...assumed.map(inPlainWords), CHECK_THE_TABLE].join(" ") };
  });

export const leavePicker = () => open("same", latestSession);

/** Shows what the history's current entry stands for. */
export async function openEntry() {
  try {
    await open("same", sessionOfEntry);
  } catch (error) {
    if (isAbort(error)) return;
    // The entry is left as it is, since it may open another time.
    await open("none", latestSession);
    say(`That link cannot be opened. ${textOf(error)}`, true);
  }
}

/**
 * @param {"new" | "same" | "none"} entry which entry of the browser's history is to stand for it
 * @param {Loader} loader
 */
async function open(entry, loader) {
  choice.abort();
  const search = new AbortController();
  choice = search;
  const opened = await loader(search).finally(() => search.signal.throwIfAborted());
  record();
  const { session = app.session, draft, remark } = opened;
  Object.assign(app, { session, draft, isPlayingBack: false });
  draft?.save();
  const state = { id: session?.id, picking: draft?.terms };
  if (entry === "new") history.pushState(state, "");
  if (entry === "same") history.replaceState(state, "");
  changed();
  record();
  if (!remark) return;
  // What was assumed about copied cards has to be checked, so none of it may be out of view.
  if (draft || session?.start.cards.position) sayInFull(remark);
  else say(remark);
}

/** @param {Opening} opening @param {AbortController} search @returns {Promise<Opened>} */
async function newSession({ start, actions = [], at = Infinity, isReviewed, remark }, search) {
  const request = { game: start.terms.game, rules: start.terms.rules, ...start.cards };
  const { game, rules, deal, position, assumed = [] } = await ask("deal", request, search);
  const terms = { ...start.terms, game, rules };
  const info = await describe(terms);
  terms.scoring ??= usualScoring(info);
  const { goal, max_moves } = terms;
  // The server checks the goal and the limit, and spells the goal's cards as the server does.
  if (goal || max_moves) terms.goal = (await ask("verify", { ...request, goal, max_moves })).goal;
  const session = new Session(info, { ...start, terms, cards: deal ? { deal } : { position } });
  session.lastPlayed = session.addLine(session.root, actions, "player");
  session.goTo(session.line.findLast((step) => step.made <= at) ?? session.root);
  session.isReviewed = Boolean(isReviewed);
  const cut = await cutIllegalMoves(session);
  await loadTable(session);
  // The notes say how other apps deal a number. A number that the server chose came from no app.
  const notes = start.cards.deal?.startsWith("pysol:") ? [] : assumed.map(inPlainWords);
  // A remark takes the place of the instructions, which a fresh deal still needs.
  if (deal && notes.length > 0 && session.shown.made === 0) notes.push(howToMove(info));
  return { session, remark: [remark, cut, ...notes].filter(Boolean).join(" ") };
}

/** @param {SavedGame} saved @returns {Promise<Opened>} */
async function savedSession(saved) {
  const session = restored(await describe(saved.start.terms), saved);
  await loadTable(session);
  return { session };
}

/** @param {Session} session */
function loadTable(session) {
  session.step.ahead = "wanted";
  return load(session, session.step);
}

/** @param {Terms} terms */
async function draftFor(terms) {
  const game = await describe(terms);
  return new Draft(game, { ...terms, rules: game.rules });
}

/** The game that was played last, or else a first one. @type {Loader} */
async function latestSession(search) {
  if (app.session) return { session: app.session };
  const [latest] = savedGames();
  const first = () => newSession({ start: FIRST_DEAL }, search);
  return latest ? savedSession(latest).catch(first) : first();
}

/** What this entry of the history showed, or what its address says. @type {Loader} */
async function sessionOfEntry(search) {
  const { id, picking } = history.state ?? {};
  const saved = savedGames().find((game) => game.id === id);
  const opening = readAddress();
  const draft = picking && (await draftFor(picking));
  if (id && id === app.session?.id) return { session: app.session, draft };
  if (saved) return { ...(await savedSession(saved)), draft };
  return { ...(await (opening ? newSession(opening, search) : latestSession(search))), draft };
}

/** Saves the game, and writes it into the address if this entry of the history is its own. */
function record() {
  clearTimeout(recordTimer);
  recordTimer = undefined;
  recordedAt = performance.now();
  const { session } = app;
  if (!session) return;
  const isOwnEntry = history.state?.id === session.id;
  save(session);
  if (isOwnEntry) {
    // Saving may have given the session a new id.
    history.replaceState({ ...history.state, id: session.id }, "", addressOf(session));
  }
}

onChangeOfGame(() => {
  recordTimer ??= setTimeout(record, recordedAt + RECORD_MILLISECONDS - performance.now());
});
window.addEventListener("pagehide", () => {
  record();
  store("entry", history.state, "sessionStorage");
});
// If the address changes while a reload is on its way, the browser drops the entry's state.
// So the state is also stored when the page is left, and is put back here.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (navigation?.type === "reload")
  history.replaceState(readStored("entry", "sessionStorage") ?? history.state, "");
