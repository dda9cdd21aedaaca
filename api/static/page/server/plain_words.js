// The server's sentences name the keys of a request and spell cards as `TD`. The page has neither.

import { cardInShort, optionInWords } from "../words.js";

/** The keys whose fields on the page have another name. @type {Record<string, string>} */
const FIELDS = {
  base: "Base rank",
  board_face_down: "Face-down cards",
  board_order: "Lines are",
  board_ranks: "Ranks are",
  cards: "These cards home",
  home: "Cards home",
  max_moves: "Move limit",
};

/** @param {string} key */
const fieldFor = (key) => `“${FIELDS[key] ?? optionInWords(key)}”`;

/** Each is replaced in turn. @type {[RegExp, (...found: string[]) => string][]} */
const REWORDINGS = [
  [/Give them in 'rules', or as in --rule .*/g, () => "Choose them under “Rules”."],
  [/needs 'face_down': .*/g, () => "needs its face-down cards marked, as in <7H> or ?."],
  [/'foundations'/g, () => "The row of foundations"],
  [/'timeout'/g, () => "The time"],
  [/'moves'/g, () => "The line"],
  [
    /(?<=[Tt]he rule |goal's |without the |needs |a |no |with |and |^)'([a-z_]+)'(?! in line)/g,
    (_, key) => fieldFor(key),
  ],
  [/'(max_moves)'/g, (_, key) => fieldFor(key)],
  [/\b([Gg])ive (?:the rule |a board with )?(?=\w+=)/g, (_, g) => (g === "G" ? "Set " : "set ")],
  [/(?<=[Ss]et )([a-z_]+)=/g, (_, key) => `${fieldFor(key)} to `],
  [/\b(board_[a-z_]+|suits)=/g, (_, key) => `${fieldFor(key)}: `],
  [/null for no limit/g, () => "nothing for no limit"],
  [/\bmax[-_](\w+)/g, (_, what) => `limit on ${what}`],
  [/(?<![\w'<-])([2-9ATJQK][CDHS])(?![\w'>])/g, (_, card) => cardInShort(card)],
  [/(?<![\w'-])t(\d+)(?![\w'-])/g, (_, number) => `column ${number}`],
  [/(?<![\w'-])f(\d+)(?![\w'-])/g, (_, number) => `foundation ${number}`],
  [/(?<![\w'-])g(\d+)(?![\w'-])/g, (_, number) => `place ${number}`],
  [/(?<=to |from )f\b/g, () => "the foundation"],
  [/(?<=to |from )(waste|stock|reserve)\b/g, (_, pile) => `the ${pile}`],
  [/\?\?/g, () => "?"],
];

/** @param {string} text */
export const inPlainWords = (text) =>
  REWORDINGS.reduce((sofar, [pattern, words]) => sofar.replace(pattern, words), text);
