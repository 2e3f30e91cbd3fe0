// The JSON of pens-game. Do not edit: `python -m tools.schema` writes this.

/** A move, by a player or by the host. */
export type Action =
  | Choose | Draw | Discard | Feint | Grab | Deal | PassTick | Race | Eliminate | Redeal | Forfeit
  | AddPlayer | Penalize;

/** The host seats a newcomer between rounds. */
export interface AddPlayer {
  type: "add_player";
  name: string;
}

/** A rank and a suit, with `T` for the ten. The joker is `Xx`. */
export type Card =
  | "Ac" | "Ad" | "Ah" | "As" | "Kc" | "Kd" | "Kh" | "Ks" | "Qc" | "Qd" | "Qh" | "Qs" | "Jc" | "Jd"
  | "Jh" | "Js" | "Tc" | "Td" | "Th" | "Ts" | "9c" | "9d" | "9h" | "9s" | "8c" | "8d" | "8h" | "8s"
  | "7c" | "7d" | "7h" | "7s" | "6c" | "6d" | "6h" | "6s" | "5c" | "5d" | "5h" | "5s" | "4c" | "4d"
  | "4h" | "4s" | "3c" | "3d" | "3h" | "3s" | "2c" | "2d" | "2h" | "2s" | "Xx";

/** A seat picks the card that it will pass, in Pens. */
export interface Choose {
  type: "choose";
  seat: Seat;
  card: Card;
}

/** A seat picked its card for the next pass. Only that seat learns the `card`. */
export interface Chose {
  type: "chose";
  seat: Seat;
  card: Card | null;
}

/** What a client may send. It may leave out `seat`, since the host knows it. */
export type ClientAction =
  | { type: "choose"; seat?: Seat; card: Card }
  | { type: "draw"; seat?: Seat; source?: "stock" | "pile" | null }
  | { type: "discard"; seat?: Seat; card: Card }
  | { type: "feint"; seat?: Seat }
  | { type: "grab"; seat?: Seat };

/** A stand-in's charge of a player's seat. */
export interface Cover {
  /** Whether the player was idle, or the host said so. */
  cause: "idle" | "host";
  /** The game time before which the stand-in sends nothing. */
  silent_until: number;
}

/** The host shuffles and deals. Any `hands`, `stock` or `piles` stack the deal, as in `deal`. */
export interface Deal {
  type: "deal";
  hands?: [Seat, Card[]][];
  stock?: Card[];
  /** By the seat that discarded, oldest card first. */
  piles?: [Seat, Card[]][];
}

/** A round began. `hand` is the viewer's own. */
export interface Dealt {
  type: "dealt";
  round: number;
  dealer: Seat;
  hand: Card[] | null;
}

/** A seat that has drawn puts a card on its own pile, in Spoons. */
export interface Discard {
  type: "discard";
  seat: Seat;
  card: Card;
}

/** A seat discarded. Only that seat learns the `card`. */
export interface Discarded {
  type: "discarded";
  seat: Seat;
  card: Card | null;
}

/** A seat takes a card from the `"stock"` or the `"pile"`, in Spoons. */
export interface Draw {
  type: "draw";
  seat: Seat;
  source?: "stock" | "pile" | null;
}

/** A seat drew. Only that seat learns the `card`. */
export interface Drew {
  type: "drew";
  seat: Seat;
  source: "stock" | "pile";
  card: Card | null;
}

/** A seat left the game. */
export interface DroppedOut {
  type: "dropped_out";
  seat: Seat;
  forfeited: boolean;
}

/** The host charges the round's loser a life. */
export interface Eliminate {
  type: "eliminate";
}

/** Something that a seat saw happen. */
export type Event =
  | Dealt | Chose | Passed | Drew | Discarded | Reshuffled | Reached | TokenTaken | RoundEnded
  | RoundVoided | LifeLost | DroppedOut | GameEnded | Joined;

/** A seat reaches for a token without touching it. */
export interface Feint {
  type: "feint";
  seat: Seat;
}

/** The host takes a seat out of the game. */
export interface Forfeit {
  type: "forfeit";
  seat: Seat;
}

/** The game is over. */
export interface GameEnded {
  type: "game_ended";
  winners: Seat[];
}

/** A seat touches a token. A first touch with no set loses the round. */
export interface Grab {
  type: "grab";
  seat: Seat;
}

/** A newcomer took a seat between rounds. */
export interface Joined {
  type: "joined";
  seat: Seat;
  name: string;
}

/** A seat lost a life, for losing a round or as a penalty. */
export interface LifeLost {
  type: "life_lost";
  seat: Seat;
  letters: string;
  lives_left: number;
}

/** What a client sends to a room: a move for a round, or a request for its seat back. */
export type Message = { round: number; action: ClientAction; stealth?: boolean } | { resume: true };

/** All that a client draws, and safe to send whole. Get one from a room's `outbox`. */
export interface News {
  type: "news";
  format: 5;
  /** The seat's view now. Its `legal` has just the moves that the room would accept. */
  view: View;
  /** What it saw happen since the last news. */
  events: Event[];
  /** Sentences for a log. They leave out others' card moves and tokens. */
  lines: string[];
  /** What to do now. */
  prompt: string;
  /** The seat that gets this one's cards; `null` unless it is in a round in play. */
  passes_to: Seat | null;
  /** The seat whose cards this one gets, likewise. */
  takes_from: Seat | null;
  /** By seat, whose cards it gets in the round in play, or `null`. */
  givers: (Seat | null)[];
  /** Whether the seat's hand is a set. */
  has_set: boolean;
  /** The players' seats that bots now play. */
  covered: Seat[];
  /** `"host"` if the host has paused the game, or `"away"` while it waits for its idle players. */
  paused: "host" | "away" | null;
  /** When the next deal is due, from the end of a round. */
  deal_at: number | null;
  /** When a bot will stand in for this seat, while it owes a card move. */
  cover_at: number | null;
  /** When this seat's hand is back, while it is away after a bluff. */
  hand_back_at: number | null;
  /** The room's time, from which to count down. */
  now: number;
}

/** How a round ended. */
export interface Outcome {
  /** Who lost it. */
  loser: Seat;
  /** How. */
  reason: Reason;
  /** Who touched a token first. */
  opener: Seat;
  /** Pairs of seat and hand, for the sets held at the first touch. */
  sets: [Seat, Card[]][];
  /** At a false grab, the other seats that reached before the loser (rule 5.10). */
  baited_by: Seat[];
}

/** The host calls the pass, and every seat's chosen card moves on. */
export interface PassTick {
  type: "pass_tick";
  cards?: [Seat, Card][];
}

/** Everyone passed a card on. `gave` and `got` are the viewer's own. */
export interface Passed {
  type: "passed";
  gave: Card | null;
  got: Card | null;
}

/** The host takes a life from a seat between rounds. */
export interface Penalize {
  type: "penalize";
  seat: Seat;
}

/** A refused move, or any other error of the library. */
export interface PensError {
  type: "error";
  /** Why a move was refused, `"bad_value"` for a value that cannot be used, or `null`. */
  code: Refusal | "bad_value" | null;
  /** The cause, in one line of English. */
  message: string;
  /** The seat that the error is about, if any. */
  seat: Seat | null;
  /** The card that the seat does not hold, if any. */
  card: Card | null;
}

/** Where a game stands (rule 1.3). A round is in play in `playing` and `scramble`. */
export type Phase = "ready" | "playing" | "scramble" | "round_over" | "game_over";

/** One seat's name and score. */
export interface Player {
  /** As given to `new_game`. */
  name: string;
  /** Rounds lost. */
  losses: number;
  /** As much of the variant's word as the player has earned. */
  letters: string;
  /** Losses that the player has yet to take; a forfeit does not change it. */
  lives_left: number;
  /**
   * Whether the player has dropped out, by losing or by forfeit, or was not first after the
   * last of a fixed number of rounds.
   */
  out: boolean;
  /** `null` while they play; then their rank, with winners at 1 (rules 6.4 and 6.10). */
  place: number | null;
}

/** The host plays several seats' grabs in order of their `times`. */
export interface Race {
  type: "race";
  /** Pairs of seat and time. A time past 2^53, of either sign, is written as text. */
  times: [Seat, number | string][];
}

/** A feint or a grab that a seat has sent. */
export interface Reach {
  /** Which it is. A `"sneak"` is a grab by stealth. */
  kind: "bluff" | "grab" | "sneak";
  /** The round trip that came with it, in milliseconds. */
  lag: number;
}

/** A hand moved toward the tokens: a bluff, or the start of a grab (rule 7.3). */
export interface Reached {
  type: "reached";
  seat: Seat;
}

/** How a round was lost. */
export type Reason = "too_slow" | "false_grab";

/** A game, finished or not. It holds the seed, so keep it from players until the end. */
export interface Record {
  type: "record";
  format: 5;
  /** By seat. */
  players: string[];
  variant: Variant;
  /** The text from which every shuffle follows. Keep it from players. */
  seed: string;
  /** Every action in order, the host's too. */
  actions: Action[];
  /**
   * For each action, the seconds of game time since the game began, so with no pause in them
   * (rule 10.1); `null` where that is unknown.
   */
  times: (number | null)[];
  /** Each hand that set out, in order. */
  reaches: TimedReach[];
}

/** The host calls off the round in play, and deals again. */
export interface Redeal {
  type: "redeal";
}

/** Why a move was refused. Where several apply, the first is given (rule 1.6). */
export type Refusal =
  | "stale_round" | "wrong_phase" | "wrong_game" | "seat_out" | "not_your_turn" | "draw_first"
  | "discard_first" | "cannot_draw" | "source_needed" | "not_in_hand" | "choices_missing"
  | "has_token" | "hand_on_its_way" | "paused";

/** The spent cards became a new stock. */
export interface Reshuffled {
  type: "reshuffled";
}

/** As in Pens: one set for each live player, and all pass a card at once (rule 3.2). */
export interface Ring {
  type: "ring";
  /** The ranks to use first, such as `"3KJ8"`; the rest follow from the ace down. */
  ranks: string;
}

/** A round was lost, and all `hands` were shown. */
export interface RoundEnded {
  type: "round_ended";
  outcome: Outcome;
  hands: Card[][];
}

/** A round was called off, and nobody is charged. */
export interface RoundVoided {
  type: "round_voided";
}

/** One seat's name and score, as a state stores them. */
export interface SavedPlayer {
  /** As given to `new_game`. */
  name: string;
  /** Rounds lost. */
  losses: number;
  /** `null` while they play; then their rank, with winners at 1 (rules 6.4 and 6.10). */
  place: number | null;
}

/** A player's place at the table, counted from 0. */
export type Seat = number;

/** A player's move, as it stands in a view's `legal`. */
export type SeatAction = Choose | Draw | Discard | Feint | Grab;

/** A game in real time at one moment, with every secret. Get one from a room's `snapshot`. */
export interface Snapshot {
  type: "snapshot";
  format: 5;
  /** The game. */
  state: State;
  /** How long things take. */
  timing: Timing;
  /** The room's time in seconds, or `null` if it has never been told the time. */
  now: number | null;
  /** The game time that had passed by then. */
  game_time: number;
  /** Whether the host has paused the game. */
  is_paused: boolean;
  /** Whether a goal or a house rule paused it, by raising an error. */
  has_failed: boolean;
  /** When the room deals or charges the loss, if either is due. */
  due_at: number | null;
  /** When the round in play reaches its limit, if it has one. */
  limit_at: number | null;
  /** Pairs of a seat, and the passes that it has made in this round. */
  passes: [Seat, number][];
  /** The host's moves that wait for the game to be ready. */
  requests: (Forfeit | AddPlayer | Penalize)[];
  /** Pairs of a player's seat, and when a card move will be made for it. */
  deadlines: [Seat, number][];
  /** Pairs of a player's seat, and its cover. */
  covers: [Seat, Cover][];
  /** Pairs of a seat, and when its grab lands. */
  lands_at: [Seat, number][];
  /** Pairs of a seat, and when its hand is back from its latest bluff. */
  back_at: [Seat, number][];
  /** Pairs of a seat, and the reach that sets out then. */
  waiting: [Seat, Reach][];
  /** The seats that are not players'. */
  bot_seats: Seat[];
  /** All else that concerns the bots, as text that only this library reads. */
  bots: string;
  /** The game so far, if it was asked for. */
  record: Record | null;
}

/** A whole game at one moment, secrets included. */
export interface State {
  type: "state";
  format: 5;
  variant: Variant;
  /** The text from which every shuffle follows. Keep it from players. */
  seed: string;
  /** By seat. */
  players: SavedPlayer[];
  /** Where the game stands. */
  phase: Phase;
  /** Deals so far, void ones too: the first round is 1. */
  round: number;
  /** Who dealt this round, or deals the next. */
  dealer: Seat;
  /** Whose turn it is; `null` unless a round is in play at `pace="turns"`. */
  turn: Seat | null;
  /** By seat; empty between rounds. */
  hands: Card[][];
  /** By seat, the card picked for the next pass, or `null`. */
  chosen: (Card | null)[];
  /** The undealt cards, top first. */
  stock: Card[];
  /** By the seat that discarded, oldest card first. */
  piles: Card[][];
  /** How often the spent cards have become a new stock in this round. */
  reshuffles: number;
  /** The seats with a token, in the order taken. */
  holders: Seat[];
  /** The feinting seats in the order that they reached, each at its first and its latest. */
  reaches: Seat[];
  /** Pairs of seat and hand, for the sets held at the first touch. */
  sets: [Seat, Card[]][];
  /** How the round ended, from then until the next deal. */
  outcome: Outcome | null;
}

/** As in Spoons: whole packs, and each player draws a card and discards one (rule 4.1). */
export interface Stock {
  type: "stock";
  /** How many packs; `null` is the fewest that will do (rule 2.2). */
  packs: number | null;
  /**
   * Who is the first player: the dealer's `"left"` (or right, when play goes right), or the
   * `"dealer"`.
   */
  starts: "left" | "dealer";
  /** Who may draw from the stock: `"anyone"`, or the `"first"` player only. */
  draws: "anyone" | "first";
  /** In `"turns"`, or `"free"`: each seat draws whenever it has a card to take. */
  pace: "turns" | "free";
  /**
   * Once the stock is gone, take a pile's `"oldest"` card or its `"top"` one, or `"reshuffle"`
   * the spent cards.
   */
  when_empty: "oldest" | "top" | "reshuffle";
  /** How many jokers in all, from 0 to 8 (rule 2.8). */
  jokers: number;
  /** In place of whole packs, one set for each live player and the jokers (rule 2.9). */
  matched: boolean;
  /**
   * The only ranks in each pack, such as `"A234567JQK"`; empty is all thirteen. With `matched`,
   * the ranks to use first, as in a `Ring` (rule 2.11).
   */
  ranks: string;
}

/**
 * A hand that set out: its seat, its kind, how many actions had been played, its time, and when
 * it was to land, or `null` for a bluff.
 */
export type TimedReach = [Seat, "bluff" | "grab" | "sneak", number, number, number | null];

/** How long things take at a table, in seconds, and how many passes a round may have. */
export interface Timing {
  /** From a hand starting to move until it lands. */
  reach: number;
  /** The same, for a grab that shows no reach. */
  stealth: number;
  /** The most by which a slow line shortens a grab. It must be below both of those. */
  max_lag: number;
  /** The pause before each deal. */
  before_deal: number;
  /** The pause while hands are shown, before the loss is charged. */
  after_round: number;
  /**
   * How long the table waits for a player's card move, or for the end of a scramble; `null` is
   * for ever.
   */
  idle: number | null;
  /** How long a round may last before it is dealt again; `null` is for ever. */
  longest_round: number | null;
  /** How long a seat's hand is away after a bluff. With 0, a feint costs nothing. */
  recovery: number;
  /**
   * A round is dealt again once every seat has passed so many cards, from 1 to 10^9; `null` is
   * never.
   */
  most_passes: number | null;
}

/** A seat took a token. */
export interface TokenTaken {
  type: "token_taken";
  seat: Seat;
}

/** The settings of a game. The defaults are Pens. */
export interface Variant {
  type: "variant";
  format: 5;
  /** What to call the game. */
  name: string;
  /** How cards travel: a `Ring` or a `Stock`. */
  passing: Ring | Stock;
  /** Cards in a hand, from 2 to 8. */
  hand_size: number;
  /** The name of what counts as a set. */
  goal: string;
  /** Who must hold a set at the first touch: the `"toucher"`, or `"anyone"`. */
  claim: "toucher" | "anyone";
  /** A player gets one of its letters for each loss (rule 6.2). */
  word: string;
  /**
   * Losses that put a player out; `null` is one for each letter of the word, or 1 without a
   * word. With `rounds`, it is one more than their number.
   */
  lives: number | null;
  /** The game ends at the `"last_one"`, the `"last_two"`, or the `"first_out"`. */
  ending: "last_one" | "last_two" | "first_out";
  /**
   * After a scored round: the dealer's `"left"` or `"right"`, the `"same"`, the `"loser"`, or
   * the `"opener"`, who touched first.
   */
  next_dealer: "left" | "right" | "same" | "loser" | "opener";
  /** What players grab. */
  token: string;
  /** Cards pass `"left"`, `"right"`, or `"alternate"` by round (rule 1.7). */
  direction: "left" | "right" | "alternate";
  /**
   * The game also ends after so many rounds, from 1 to 999, and the fewest losses win (rules
   * 6.9 and 6.10).
   */
  rounds: number | null;
  /** The names of a user's own rules, in the order that they apply. */
  house_rules: string[];
  /** Whether the goal is a user's own, and not the built-in goal of that name. */
  own_goal: boolean;
}

/** All that a seat may know, and enough to draw its table (rule 7.1). */
export interface View {
  type: "view";
  variant: Variant;
  /** Where the game stands. */
  phase: Phase;
  /** Deals so far, void ones too: the first round is 1. */
  round: number;
  /** By seat. */
  players: Player[];
  /** The seats still in the game. */
  live: Seat[];
  /** Who dealt this round, or deals the next. */
  dealer: Seat;
  /** Whose turn it is; `null` unless a round is in play at `pace="turns"`. */
  turn: Seat | null;
  /** Tokens on the table (rule 1.2); between rounds, those of the next deal. */
  tokens_left: number;
  /** The seats with a token, in the order taken. */
  holders: Seat[];
  /** The seats that are reaching, in seat order. */
  feinting: Seat[];
  /** How the round ended, from then until the next deal. */
  outcome: Outcome | null;
  /** The live seats once the game is over; until then, none. */
  winners: Seat[];
  /** Whose view it is; `null` for a spectator. */
  seat: Seat | null;
  /** The seat's own cards; empty for a spectator. */
  hand: Card[];
  /** The card that the seat has picked to pass, if any. */
  choice: Card | null;
  /** The seats yet to choose a card to pass. */
  waiting_for: Seat[];
  /** By seat. */
  hand_sizes: number[];
  /** Cards in the stock. */
  stock_size: number;
  /** By the seat that discarded. */
  pile_sizes: number[];
  /** All hands while the round is over, else `null` (rule 7.2). */
  shown: Card[][] | null;
  /** The seat's `legal_actions`. */
  legal: SeatAction[];
}
