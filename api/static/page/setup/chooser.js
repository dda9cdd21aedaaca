// The dialog that chooses a game, or returns to one that was begun.

import { app } from "../app.js";
import { dialog, field, get, make, makeButton } from "../dom.js";
import { dealWinnable } from "../game/dealing.js";
import { openDeal, openPicker } from "../game/opening.js";
import { holdsWork, savedGames } from "../game/saved.js";
import { games } from "../server/catalogue.js";
import { counted, dealInWords } from "../words.js";

/** The games of the best-known apps. The others follow by name. */
const MOST_PLAYED = [
  "klondike",
  "spider",
  "freecell",
  "pyramid",
  "tripeaks",
  "golf",
  "yukon",
  "forty-thieves",
  "canfield",
  "scorpion",
];

/** Without case, spaces or punctuation. @param {string} text */
const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @param {GameInfo} game */
const fitsSearch = ({ name, id, aliases }) =>
  [name, id, ...aliases].some((each) => bare(each).includes(bare(field("search").value)));

/** @param {string} name @param {string} detail @param {() => unknown} open */
function entry(name, detail, open) {
  const run = () => {
    dialog("chooser").close();
    return open();
  };
  const button = makeButton({ label: name, run });
  if (detail) button.append(" ", make("small", {}, detail));
  return make("li", {}, button);
}

/** A game is played under the rules that it had last. @param {GameInfo} game */
function gameEntry({ id, name }) {
  const last = savedGames().find(({ start }) => start.terms.game === id)?.start.terms;
  const terms = { game: id, rules: last?.rules ?? {}, scoring: last?.scoring };
  return entry(name, "", () => (app.draft ? openPicker(terms) : dealWinnable(terms)));
}

/** @param {import("../game/saved.js").SavedGame} saved */
function savedEntry(saved) {
  const state = `${saved.isWon ? "won in " : ""}${counted(saved.made, "move")}`;
  const name = games.get(saved.start.terms.game)?.name ?? "";
  return entry(name, `${dealInWords(saved.start)} · ${state}`, () => openDeal(() => saved));
}

function showGames() {
  const found = [...games.values()].filter(fitsSearch);
  const isFound = (/** @type {string} */ id) => found.find((game) => game.id === id) ?? [];
  const others = found.filter(({ id }) => !MOST_PLAYED.includes(id));
  const begun = savedGames().filter(
    (saved) => holdsWork(saved) && (app.draft || saved.id !== app.session?.id),
  );
  const lists = {
    "most-played": MOST_PLAYED.flatMap(isFound).map(gameEntry),
    "other-games": others.sort((a, b) => a.name.localeCompare(b.name)).map(gameEntry),
    "saved-games": begun
      .filter(({ start }) => found.some(({ id }) => id === start.terms.game))
      .map(savedEntry),
  };
  for (const [id, entries] of Object.entries(lists)) get(id).replaceChildren(...entries);
  get("no-game").hidden = found.length > 0;
}

export function openChooser() {
  field("search").value = "";
  showGames();
  dialog("chooser").showModal();
  // A phone's keyboard would cover the games.
  if (matchMedia("(pointer: coarse)").matches) field("search").blur();
}

get("search").addEventListener("input", showGames);
get("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  /** @type {HTMLElement | null} */ (get("chooser").querySelector("li button"))?.click();
});
