// The dialog that sets up a game: where its cards come from, and its rules.

import { app } from "../app.js";
import { dialog, field, get, isAbort, textOf, write } from "../dom.js";
import { dealDaily, dealWinnable } from "../game/dealing.js";
import { cancelOpening, openBoardInPicker, openDeal, openPicker } from "../game/opening.js";
import { gameCalled } from "../server/catalogue.js";
import { readStored, store } from "../stored.js";
import { chosenTerms, showTerms } from "./rules.js";

const form = /** @type {HTMLFormElement} */ (get("setup-form"));
const sources = /** @type {RadioNodeList} */ (form.elements.namedItem("source"));

/**
 * What each source of cards does with the chosen terms.
 * @type {Record<string, (terms: Terms) => Promise<unknown>>}
 */
const SOURCES = {
  same: keepCards,
  winnable: (terms) => dealWinnable(terms, terms.goal ? undefined : difficulty()),
  daily: (terms) => dealDaily(terms, difficulty()),
  number: (terms) => openDeal(() => ({ start: { terms, cards: typedDeal(), label: {} } })),
  board: readBoard,
  cards: openPicker,
};

/** Whether the form has been sent, and its deal has yet to come. */
let isWaiting = false;

const difficulty = () => field("difficulty").value || undefined;

/**
 * The game is played again under the new terms, as far as its moves are legal.
 * @param {Terms} terms
 */
function keepCards(terms) {
  const { session, draft } = app;
  if (draft || !session) return openPicker(terms);
  // A label such as "hard" or "daily" is true only under the rules that the deal was chosen for.
  const isSameGame = JSON.stringify(terms.rules) === JSON.stringify(session.start.terms.rules);
  return openDeal(() => ({
    start: { terms, cards: session.start.cards, label: isSameGame ? session.start.label : {} },
    actions: session.line.slice(1).map((step) => step.action),
    at: session.step.made,
    remark: "The new rules apply. Back returns to the game under the old ones.",
  }));
}

function typedDeal() {
  if (!field("number").value.trim()) throw new Error("Type a deal number.");
  return { deal: field("number").value };
}

/** A player who is copying a game gets to check the board, and to correct it. @param {Terms} terms */
function readBoard(terms) {
  if (!field("board").value.trim()) throw new Error("Type or paste a board.");
  if (app.draft) return openBoardInPicker(terms, pastedBoard());
  return openDeal(() => ({ start: { terms, cards: pastedBoard(), label: {} } }));
}

function pastedBoard() {
  const answers = [...get("board-answers").querySelectorAll("select")].filter((each) => each.value);
  const keys = Object.fromEntries(answers.map(({ name, value }) => [name, value]));
  return { ...keys, board: field("board").value };
}

/** @param {boolean} waits */
function showWaiting(waits) {
  isWaiting = waits;
  get("setup-busy").hidden = !waits;
}

function showSource() {
  for (const part of form.querySelectorAll("[data-sources]")) {
    part.toggleAttribute(
      "hidden",
      !part.getAttribute("data-sources")?.split(" ").includes(sources.value),
    );
  }
  /** @type {Record<string, string>} */
  const labels = { same: "Apply", cards: "Pick cards", board: "Read the board" };
  write("submit", labels[sources.value] ?? "Deal");
  write("setup-error", "");
}

/** @param {Terms} terms @param {string} source a key of `SOURCES` */
export function openSetup(terms, source = "same") {
  const game = gameCalled(terms.game);
  const { cards, label } = app.session?.start ?? {};
  write("setup-title", game.name);
  showTerms(game, terms);
  field("number").value = cards?.deal?.replace(/^pysol:/, "") ?? "1";
  field("difficulty").disabled = !game.has_choices;
  field("difficulty").value = (game.has_choices && label?.difficulty) || "";
  sources.value = source;
  showWaiting(false);
  showSource();
  dialog("setup").showModal();
  if (source === "board") field("board").focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  write("setup-error", "");
  showWaiting(true);
  try {
    await SOURCES[sources.value](chosenTerms());
    showWaiting(false);
    dialog("setup").close();
  } catch (error) {
    if (isAbort(error)) return;
    write("setup-error", textOf(error));
    showWaiting(false);
  }
});
get("setup").addEventListener("close", () => {
  if (isWaiting) cancelOpening();
});
get("sources").addEventListener("change", showSource);
field("board").value = readStored("board") ?? "";
get("board").addEventListener("input", () => store("board", field("board").value));
