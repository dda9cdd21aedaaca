// The light: whether the game can still be won.

import { ask } from "./api.js";
import { attempt, field, get, onClick } from "./dom.js";
import { rulesInWords, UNKNOWN } from "./words.js";

const LONGER_SECONDS = 60;

/** @type {import("./session.js").Session | undefined} */
let session;
let search = new AbortController();

/** @param {Position} position */
export const hasUnknownCards = (position) => JSON.stringify(position).includes(UNKNOWN);

/** @param {import("./session.js").Session} shown @param {number} [timeout] */
export async function showVerdict(shown, timeout) {
  session = shown;
  search.abort();
  const own = new AbortController();
  search = own;
  const { game, start, now, at } = session;
  const about = [
    game.name,
    start.deal && `deal ${start.deal}`,
    rulesInWords(start.rules),
    now.note,
  ];
  get("holds-for").textContent = about.filter(Boolean).join(" · ");
  if (now.won) return light("solvable", "Won!");
  if (!field("light").checked) return light("", "The verdict is hidden");
  if (hasUnknownCards(now.position)) return light("", "A verdict needs every card");
  const texts = {
    solvable: at > 0 ? "It can still be won" : "This deal can be won",
    unsolvable: at > 0 ? "It can no longer be won" : "This deal cannot be won",
    unknown: "Not known: the search ran out",
  };
  if (at >= session.winsFrom) return light("solvable", texts.solvable);
  light("", "Solving…");
  try {
    /** @type {{ verdict: Verdict }} */
    const { verdict } = await ask("solve", { ...session.request, timeout }, own);
    light(verdict, texts[verdict]);
  } catch (error) {
    if (search === own) light("unknown", "Not known: the search was stopped");
    throw error;
  }
}

/** @param {Verdict | ""} verdict @param {string} text */
function light(verdict, text) {
  get("verdict").dataset.verdict = verdict;
  get("verdict-text").textContent = text;
  get("longer").hidden = verdict !== "unknown";
  get("explain").hidden = verdict !== "unsolvable";
  get("watch").hidden = verdict === "unsolvable";
}

field("light").checked = localStorage.getItem("light") !== "off";
get("light").addEventListener("change", () => {
  localStorage.setItem("light", field("light").checked ? "on" : "off");
  attempt(() => session && showVerdict(session));
});
onClick("longer", () => session && showVerdict(session, LONGER_SECONDS));
