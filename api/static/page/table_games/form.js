// The view for the games of several players: its form, and the requests that it makes.

import {
  attempt,
  dialog,
  field,
  get,
  isAbort,
  makeParagraphs,
  onClick,
  textOf,
  write,
} from "../dom.js";
import { ask, read } from "../server/api.js";
import { cardInShort, UNKNOWN } from "../words.js";
import { drawMelds, drawTricks } from "./results.js";

const FIRST_GAME = "whist";
const USUAL_SEATS = 4;
const DEALS = 1e9;
/** @type {Record<string, string>} */
const EXAMPLES = {
  drunkard: "6S KD 9H\nAS 7C 9D",
  "gin-rummy": "AS 2S 3S 7H 7D 7C 9C 10C JC 4D KH\nThe opponent's ten cards, to score a knock",
  tarot: "AS 2H 3D\nKH QH 2S",
  thousand: "AS 10S KS QS 9S AH JH 9H KD 9D\n??x10",
  whist: "AS KH\nQS 2H\n♠K2\n?? ??",
};

/** @type {TableGameInfo[]} */
let games = [];
/** The request that the view waits for. */
let search = new AbortController();

const chosenGame = () => games.find(({ id }) => id === field("tg-game").value) ?? games[0];
const hasPlay = () => chosenGame().verbs[0] === "tricks" && chosenGame().id !== "drunkard";

async function open() {
  if (games.length === 0) {
    games = await read("table-games");
    get("tg-game").replaceChildren(...games.map(({ id, name }) => new Option(name, id)));
    field("tg-game").value = FIRST_GAME;
    showGame();
  }
  dialog("chooser").close();
  dialog("table-games").showModal();
}

function showGame() {
  const { id, seats, text, source } = chosenGame();
  search.abort();
  get("tg-rules").replaceChildren(...makeParagraphs(`${text}\n\n${source}`));
  get("tg-seats").replaceChildren(...seats.map((count) => new Option(String(count))));
  field("tg-seats").value = String(seats.includes(USUAL_SEATS) ? USUAL_SEATS : seats[0]);
  get("tg-seats-field").hidden = seats.length === 1;
  get("tg-play").hidden = !hasPlay();
  field("tg-hands").placeholder = EXAMPLES[id] ?? "";
  for (const name of ["hands", "moves", "trump", "leader"]) field(`tg-${name}`).value = "";
  show("Enter the hands, or deal some.", []);
}

/** @param {string} text @param {Node[]} drawn */
function show(text, drawn, isError = false) {
  write("tg-message", text);
  get("tg-message").classList.toggle("error", isError);
  get("tg-result").replaceChildren(...drawn);
  get("tg-result").inert = false;
}

/**
 * Sends a request, and cancels any earlier one that is still running.
 * @param {object} keys @param {(result: any) => unknown} use
 */
async function request(keys, use) {
  search.abort();
  search = new AbortController();
  const { id, verbs } = chosenGame();
  write("tg-message", "Working…");
  get("tg-result").inert = true;
  try {
    await use(await ask(verbs[0], { game: id, ...keys }, search, false));
  } catch (error) {
    if (!isAbort(error)) show(textOf(error), [], true);
  }
}

function analyse() {
  const board = field("tg-hands").value;
  if (chosenGame().verbs[0] === "melds") {
    return request({ board }, (result) => show(...drawMelds(result)));
  }
  const play = {
    trump: field("tg-trump").value || undefined,
    leader: field("tg-leader").value || undefined,
    moves: field("tg-moves").value,
    peek: !field("tg-hide").checked,
  };
  return request({ board, ...(hasPlay() && play) }, (result) => {
    // The card that was pressed is about to go, and the keyboard's focus would go with it.
    get("tg-message").focus();
    show(...drawTricks(result, playCard));
  });
}

/** @param {string} card */
function playCard(card) {
  field("tg-moves").value = `${field("tg-moves").value} ${cardInShort(card)}`.trim();
  return analyse();
}

function undo() {
  field("tg-moves").value = field("tg-moves").value.replace(/[\s,]*[^\s,]+[\s,]*$/, "");
  return analyse();
}

function deal() {
  // Only the cards are wanted, so the search gets no budget to speak of.
  const forTricks = { seats: Number(field("tg-seats").value), max_nodes: 1 };
  const keys = {
    deal: 1 + Math.floor(Math.random() * DEALS),
    ...(chosenGame().verbs[0] === "tricks" && forTricks),
  };
  return request(keys, ({ position, hand }) => {
    const hands = /** @type {string[][]} */ (position?.hands ?? [hand]);
    const written = (/** @type {string} */ card) => (card === UNKNOWN ? card : cardInShort(card));
    field("tg-hands").value = hands.map((cards) => cards.map(written).join(" ")).join("\n");
    field("tg-trump").value = position?.trump ?? "";
    field("tg-moves").value = field("tg-leader").value = "";
    return analyse();
  });
}

onClick("open-table-games", open);
onClick("choose-table-games", open);
onClick("tg-deal", deal);
onClick("tg-undo", undo);
get("tg-game").addEventListener("change", showGame);
for (const id of ["tg-trump", "tg-leader", "tg-hide"]) {
  get(id).addEventListener("change", () => field("tg-hands").value && analyse());
}
get("tg-form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(analyse);
});
get("table-games").addEventListener("close", () => search.abort());
