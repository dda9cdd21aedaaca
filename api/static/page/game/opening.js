// Puts a game on the table. Each gets an entry in the browser's history, so Back returns to the last.

import { app, changed, onChangeOfGame } from "../app.js";
import { Draft } from "../copy/draft.js";
import { isAbort, say, textOf } from "../dom.js";
import { ask } from "../server/api.js";
import { describe, usualScoring } from "../server/catalogue.js";
import { inPlainWords } from "../server/plain_words.js";
import { addressOf, readAddress } from "./address.js";
import { cutIllegalMoves, load } from "./positions.js";
import { restored, save, savedGames } from "./saved.js";
import { Session } from "./session.js";

/** @typedef {import("./address.js").Opening} Opening */
/** @typedef {(search: AbortController) => Promise<[Session | Draft, string]>} Loader */

/** @type {Start} */
const FIRST_DEAL = { terms: { game: "klondike", rules: {} }, cards: { deal: "1" }, label: {} };
/** Browsers refuse to change the address more than some ten times a second. */
const RECORD_MILLISECONDS = 150;

/** The player's latest choice. An answer to any earlier one is dropped. */
let choice = new AbortController();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let recordTimer;

export const cancelOpening = () => choice.abort();

/** @param {(search: AbortController) => Opening | Promise<Opening>} find */
export const openDeal = (find) =>
  open(async (search) => newSession(await find(search), search), true);

/** @param {import("./saved.js").SavedGame} saved */
export const openSaved = (saved) => open(() => savedSession(saved), true);

/** @param {Terms} terms */
export const openPicker = (terms) => open(() => draftFor(terms), !app.draft);

export const leavePicker = () =>
  open(async (search) => (app.session ? [app.session, ""] : latestSession(search)), false);

/** @param {Loader} loader @param {boolean} isNewEntry */
async function open(loader, isNewEntry) {
  choice.abort();
  const search = new AbortController();
  choice = search;
  const [opened, remark] = await loader(search).finally(() => search.signal.throwIfAborted());
  record();
  if (isNewEntry) history.pushState(null, "");
  app.isPlayingBack = false;
  app.draft = opened instanceof Draft ? opened : undefined;
  if (opened instanceof Session) app.session = opened;
  history.replaceState(app.draft ? { picking: app.draft.terms } : { id: app.session?.id }, "");
  changed();
  record();
  if (remark) say(remark);
}

/** @param {Opening} opening @param {AbortController} search @returns {ReturnType<Loader>} */
async function newSession({ start, actions = [], at = Infinity, isReviewed, remark }, search) {
  const request = { game: start.terms.game, rules: start.terms.rules, ...start.cards };
  const { game, rules, deal, position, assumed = [] } = await ask("deal", request, search);
  const terms = { ...start.terms, game, rules };
  const info = await describe(terms);
  terms.scoring ??= usualScoring(info);
  const { goal, max_moves } = terms;
  // This checks both, and spells the goal's cards as the server does.
  if (goal || max_moves) terms.goal = (await ask("verify", { ...request, goal, max_moves })).goal;
  const session = new Session(info, { ...start, terms, cards: deal ? { deal } : { position } });
  session.lastPlayed = session.addLine(session.root, actions, "player");
  session.goTo(session.line.findLast((step) => step.made <= at) ?? session.root);
  session.isReviewed = Boolean(isReviewed);
  const cut = await cutIllegalMoves(session);
  await loadTable(session);
  return [session, [remark, cut, ...assumed.map(inPlainWords)].filter(Boolean).join(" ")];
}

/** @param {import("./saved.js").SavedGame} saved @returns {ReturnType<Loader>} */
async function savedSession(saved) {
  const session = restored(await describe(saved.start.terms), saved);
  await loadTable(session);
  return [session, ""];
}

/** @param {Session} session */
function loadTable(session) {
  session.step.ahead = "wanted";
  return load(session, session.step);
}

/** @param {Terms} terms @returns {ReturnType<Loader>} */
async function draftFor(terms) {
  const game = await describe(terms);
  return [new Draft(game, { ...terms, rules: game.rules }), ""];
}

/** Saves the game, and writes it into the address if this entry of the history is its own. */
function record() {
  clearTimeout(recordTimer);
  recordTimer = undefined;
  const { session } = app;
  if (!session) return;
  save(session);
  if (history.state?.id === session.id) history.replaceState(history.state, "", addressOf(session));
}

/** The game that was played last, or else a first one. @type {Loader} */
function latestSession(search) {
  const [latest] = savedGames();
  const first = () => newSession({ start: FIRST_DEAL }, search);
  return latest ? savedSession(latest).catch(first) : first();
}

/** What this entry of the history showed, or what its address says. @type {Loader} */
async function sessionOfEntry(search) {
  const { id, picking } = history.state ?? {};
  const saved = savedGames().find((game) => game.id === id);
  const opening = readAddress();
  try {
    if (picking) return await draftFor(picking);
    if (id && id === app.session?.id) return [/** @type {Session} */ (app.session), ""];
    if (saved) return await savedSession(saved);
    return await (opening ? newSession(opening, search) : latestSession(search));
  } catch (error) {
    if (isAbort(error)) throw error;
    const [session] = app.session ? [app.session] : await latestSession(search);
    return [session, `That link cannot be opened. ${textOf(error)}`];
  }
}

export const openEntry = () => open(sessionOfEntry, false);

onChangeOfGame(() => {
  recordTimer ??= setTimeout(record, RECORD_MILLISECONDS);
});
window.addEventListener("pagehide", record);
