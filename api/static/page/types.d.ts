// What the page uses of the API's JSON, which /openapi.json describes in full, and its own records.

type Value = boolean | number | string | null;
type Rules = Record<string, Value>;
type Verdict = "solvable" | "unsolvable" | "unknown";
type Move = { from: string; to: string; card?: string; with?: string; copy?: number };
/** The moves of a line from `first` to `last`, counted from 1, carry one run card by card. */
type CarriedRun = { first: number; last: number; move: Move };
type Position = Record<string, any>;
/** Where a position holds a pile or a card. */
type Path = [string, ...number[]];

/** Where a pile lies on the table, and what it is dealt. */
type Place = {
  pile: string;
  name: string;
  path: Path;
  rank: string | null;
  x: number;
  y: number;
  spread: "none" | "down" | "right";
  room: number | null;
  dealt: number;
  hidden: number;
  covered_by: string[];
  takes_cards: boolean;
  starts_with: string | null;
};

type GameOption = {
  text: string;
  choices: (boolean | number | string)[];
  range: [number, number] | null;
  unlimited: boolean;
};

type GameInfo = {
  id: string;
  name: string;
  aliases: string[];
  text: string;
  rules: Rules;
  options: Record<string, GameOption>;
  presets: Record<string, { text: string; rules: Rules; scoring?: string }>;
  scorings: Record<string, unknown>;
  pack: string[];
  places: Place[];
  has_choices: boolean;
  fair_hints: boolean;
  passes: number | null;
  shuffles: boolean;
  most_home: number | null;
};

/** One thing that a player does: a move, or a run that several `moves` carry. */
type Action = { move: Move; moves: Move[] };

/** A position with what can be done in it. It is an entry of `history` or `ahead` from `deal`. */
type Moment = {
  position: Position;
  legal_moves: Move[];
  runs?: Action[];
  won: boolean;
  home?: number;
  score?: number;
  to_name?: { at: Path; start: Path }[];
};

/** An unknown card that the player has named, with where it lay then and at the start. */
type Naming = { card: string; at: Path; start: Path };

type Goal = { home?: number; cards?: string[] };

/** What is played, apart from the cards. */
type Terms = { game: string; rules: Rules; scoring?: string; goal?: Goal; max_moves?: number };
/** How a deal was chosen. `daily` is a date. */
type Label = { daily?: string; difficulty?: string };
/** The cards of a game, as one of these keys. The server turns a `board` into a `position`. */
type Cards = { deal?: string; position?: Position; board?: string };
/** All that is needed to deal a game again. */
type Start = { terms: Terms; cards: Cards; label: Label };

/** A request with its verb. It is kept with its answer, for "Copy as curl". */
type Question = { verb: string; request: object };
/** What a search has found about a position. `seconds` is its timeout, if not the default. */
type Finding = { verdict: Verdict; reason?: string; seconds?: number };

type Judgement = "safe" | "wasteful" | "losing" | "too_late" | "unknown";
/** What the review says of a step. `better` has the moves to play in its place. */
type Remark = { judgement: Judgement; text: string; better?: Move[] };

/** A button that is made as it is needed. */
type Offer = { label: string; run: () => unknown; verdict?: Verdict };

/** An answer about one position: its words, and what it marks on the table. */
type Advice = {
  step: import("./game/step.js").Step;
  text: string;
  question?: Question;
  steps?: string[];
  offers?: Offer[];
  /** A fair hint's chance to win. */
  chance?: number;
  hinted?: Move;
  options?: { move: Move; verdict: Verdict }[];
  blocking?: string[];
  /** These cards show even if they lie face down. */
  revealed?: string[];
  links?: { from: string; to: string; kind: "needs" | "blocked" }[];
};

/**
 * Something that is drawn on the table: a card, or without `card` the place itself. `x` and `y` are
 * in card sizes. `depth` counts up from the pile's lowest card, and `level` is the z-index.
 */
type Spot = {
  place: Place;
  card?: string;
  depth: number;
  x: number;
  y: number;
  level: number;
  isDown?: boolean;
  isBuried?: boolean;
  element: HTMLElement;
};

/** For the cells, the reserve and the foundations: the card on each of their places, or `--`. */
type Slots = Record<string, string[]>;

interface TableGameInfo {
  id: string;
  name: string;
  verbs: string[];
  seats: number[];
  text: string;
  source: string;
}

/** Points, or the bounds that stand in their place. */
interface Valued {
  points: number | null;
  low?: number;
  high?: number;
}

interface DeclarerAdvice {
  bid: number | null;
  highest_bid: number | null;
  trump?: string;
  lay_away?: string[];
}

interface TricksResult extends Valued {
  game: string;
  assumed?: string[];
  position: { hands: string[][]; trump?: string | null; leader?: number; trick?: string[] };
  exact: boolean;
  estimate: boolean;
  samples?: number;
  seat: number | null;
  to_play: number | null;
  options: (Valued & { card: string })[];
  advice?: DeclarerAdvice;
  outcome: "won" | "draw" | "endless" | null;
  winner: number | null;
  tricks: number | null;
  cycle: number | null;
}

interface MeldsResult {
  deadwood: number;
  melds: string[][];
  unmelded: string[];
  discard: string | null;
  can_knock: boolean;
  outs: string[];
  options: { card: string; deadwood: number }[];
  opponent_melds?: string[][];
  opponent_unmelded?: string[];
  layoffs?: string[];
  opponent_deadwood?: number;
  score?: number;
}
