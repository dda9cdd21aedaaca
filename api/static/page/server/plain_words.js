// Rewords the server's messages for a player. They name the keys of a request and spell cards as
// `TD`, where the page has labelled fields and shows `10♦`.

import { cardInShort, optionInWords } from "../words.js";

/** What the page calls the keys that an error may name. @type {Record<string, string>} */
const KEYS = {
  base: "“Base rank”",
  board_face_down: "“Face-down cards”",
  board_order: "“Lines are”",
  board_ranks: "“Ranks are”",
  cards: "“These cards home”",
  deal: "“Deal number”",
  face_down: "its face-down cards marked",
  foundations: "The row of foundations",
  goal: "the goal",
  grid: "grid",
  home: "“Cards home”",
  locked: "The row of locked cards",
  max_moves: "“Move limit”",
  moves: "The line of moves",
  pass: "The number of the pass",
  timeout: "The time asked for",
};
/** A quoted key, or quoted text of the user's. An apostrophe within a word opens no quotation. */
const QUOTATION = /((?<!\w)'.*?'(?!\w))/;

/** A key that is not in `KEYS` is the name of a rule. @param {string} key */
const keyInWords = (key) => KEYS[key] ?? `“${optionInWords(key)}”`;

/**
 * These replacements are made in order, but not within quotations.
 * @type {[RegExp, (...found: string[]) => string][]}
 */
const REWORDINGS = [
  [/\b([Gg])ive (?:the rule |a board with )?(?=\w+=)/g, (_, g) => (g === "G" ? "Set " : "set ")],
  [/(?<=[Ss]et |or )([a-z_]+)=/g, (_, key) => `${keyInWords(key)} to `],
  [/\b([a-z_]+)=/g, (_, key) => `${keyInWords(key)} set to `],
  [/null for no limit/g, () => "nothing for no limit"],
  [/\bmax[-_](\w+)/g, (_, what) => `limit on ${what.replace("timeout", "seconds")}`],
  [/(?<![\w<])([2-9ATJQK][CDHS])\b/g, (_, card) => cardInShort(card)],
  [/\bt(\d+)\b/g, (_, number) => `column ${number}`],
  [/\bf(\d+)\b/g, (_, number) => `foundation ${number}`],
  [/\bg(\d+)\b/g, (_, number) => `place ${number}`],
  [/(?<=to |from )f\b/g, () => "the foundation"],
  [/(?<=to |from )(waste|stock|reserve)\b/g, (_, pile) => `the ${pile}`],
  [/(?<=to |from )cell\b/g, () => "a cell"],
  [/\?\?/g, () => "?"],
];

/** @param {string} text */
export function inPlainWords(text) {
  const parts = text.replace(/Give them in 'rules'.*/, "Choose them under Rules.").split(QUOTATION);
  const reworded = parts.map((part, index) => {
    // Splitting at a pattern with a group puts the quotations at the odd indexes.
    if (index % 2 === 0) return REWORDINGS.reduce((sofar, each) => sofar.replace(...each), part);
    const key = part.slice(1, -1);
    const isUsers = /(not |at |game )$/.test(parts[index - 1]) || /^ in /.test(parts[index + 1]);
    const isKey = parts[index - 1].endsWith("rule ") || (Object.hasOwn(KEYS, key) && !isUsers);
    return isKey ? keyInWords(key) : part;
  });
  return reworded.join("");
}
