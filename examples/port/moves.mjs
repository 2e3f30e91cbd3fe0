// The moves. Each changes a copy of the game, and tells its events (rule 9.6) as it goes.
// An event with private keys is a function of who is looking: a live seat, or null.
import { hasTooFewPacks, isSet, pack, remove, shuffle } from "./cards.mjs";
import {
  after, before, firstPlayer, hasDrawn, inSeatOrder, isInPlay, isOut, isRing, leftOf, live, mayMove,
  openSources, rightOf, score, seats, spentSeats, tokensLeft,
} from "./table.mjs";

export class Refusal {
  constructor(code) {
    this.code = code;
  }
}

export function need(condition, code) {
  if (!condition) throw new Refusal(code);
}

const IN_PLAY = ["playing", "scramble"];

// 1.6 and 1.9: the refusals that come first, in their order.
function check(game, named, phases, passing = null) {
  need(named.every((seat) => seat < game.players.length), "bad_value");
  need(phases.includes(game.phase), "wrong_phase");
  need(passing === null || passing === game.variant.passing.type, "wrong_game");
  need(named.every((seat) => !isOut(game, seat)), "seat_out");
}

const seatsIn = (pairs) => pairs.map(([seat]) => seat);

// 1.8
const CONTROL = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/u;
const BLANK = /^[\p{Zs}\p{Cf}]*$/u;
const isName = (text) => [...text].length <= 200 && !CONTROL.test(text) && !BLANK.test(text);

// 1.9 and 9.2: what is wrong with an action in any game.
export function checkAlone({ name, hands = [], piles = [], cards = [], times = [] }) {
  need(name === undefined || isName(name), "bad_value");
  for (const pairs of [hands, piles, cards, times]) {
    need(new Set(seatsIn(pairs)).size === pairs.length, "bad_value");
  }
}

export function needRoomFor(name, players) {
  const look = (text) => text.replace(/^\p{Zs}+|\p{Zs}+$/gu, "").normalize("NFC");
  need(players.every((player) => look(player.name) !== look(name)), "bad_value");
  need(players.length < 256, "bad_value");
}

function endFeint(game, seat) {
  game.reaches = game.reaches.filter((other) => other !== seat);
}

function stopPlay(game) {
  Object.assign(game, { turn: null, chosen: seats(game).map(() => null), reaches: [], sets: [] });
}

function gatherUp(game) {
  stopPlay(game);
  const [hands, piles] = [seats(game).map(() => []), seats(game).map(() => [])];
  Object.assign(game, { phase: "ready", hands, piles, stock: [], reshuffles: 0, holders: [] });
}

// 2.3, 2.5 and 2.10
function dealRound(game, { hands = [], stock = [], piles = [] }, tell) {
  gatherUp(game);
  Object.assign(game, { phase: "playing", round: game.round + 1, outcome: null });
  const { hand_size: size, passing } = game.variant;
  const cards = shuffle(pack(game.variant, live(game).length), `deal/${game.round}`, game.seed);
  const take = (card) => {
    need(cards.includes(card), "bad_value");
    remove(cards, card);
    return card;
  };
  need(hands.every(([, hand]) => hand.length === size), "bad_value");
  for (const [seat, hand] of hands) game.hands[seat] = hand.map(take);
  game.stock = stock.map(take);
  for (const [seat, pile] of piles) game.piles[seat] = pile.map(take);

  const fromTheLeft = [...live(game).filter((seat) => seat > game.dealer), ...live(game)];
  const order = [...new Set(fromTheLeft)].filter((seat) => !seatsIn(hands).includes(seat));
  need(cards.length >= order.length * size, "bad_value");
  for (let i = 0; i < size; i++) for (const seat of order) game.hands[seat].push(cards.shift());
  game.stock.push(...cards);
  game.turn = passing.pace === "turns" ? firstPlayer(game) : null;
  const { round, dealer } = game;
  tell((viewer) => ({ type: "dealt", round, dealer, hand: game.hands[viewer] ?? null }));
}

// 4.8
function reshuffle(game, tell) {
  const spent = spentSeats(game).flatMap((seat) => game.piles[seat].splice(0));
  game.reshuffles += 1;
  game.stock = shuffle(spent, `reshuffle/${game.round}/${game.reshuffles}`, game.seed);
  tell({ type: "reshuffled" });
}

// 5.10
function bait({ reaches }, loser) {
  const earlier = reaches.includes(loser) ? reaches.slice(0, reaches.lastIndexOf(loser)) : reaches;
  return inSeatOrder(earlier.filter((seat) => seat !== loser));
}

// 5.3 to 5.6
function touch(game, seat, tell) {
  const baited_by = bait(game, seat);
  endFeint(game, seat);
  if (game.phase === "playing") {
    const held = live(game).map((each) => [each, [...game.hands[each]]]);
    game.sets = held.filter(([, hand]) => isSet(game.variant, hand));
    const counts = ([holder]) => holder === seat || game.variant.claim === "anyone";
    if (!game.sets.some(counts)) {
      const outcome = { loser: seat, reason: "false_grab", opener: seat, baited_by };
      return endRound(game, outcome, tell);
    }
  }
  game.phase = "scramble";
  game.holders.push(seat);
  tell({ type: "token_taken", seat });
  if (tokensLeft(game) === 0) {
    const loser = live(game).find((each) => !game.holders.includes(each));
    endRound(game, { loser, reason: "too_slow", opener: game.holders[0], baited_by: [] }, tell);
  }
}

function endRound(game, outcome, tell) {
  Object.assign(game, { phase: "round_over", outcome: { ...outcome, sets: game.sets } });
  stopPlay(game);
  tell({ type: "round_ended", outcome: game.outcome, hands: game.hands });
}

// 2.4, 2.12, 6.1 and 6.9
function charge(game, tell) {
  const { loser, opener } = game.outcome;
  const neighbours = { left: leftOf(game, game.dealer), right: rightOf(game, game.dealer) };
  const dealers = { ...neighbours, same: game.dealer, loser, opener };
  game.dealer = dealers[game.variant.next_dealer];
  gatherUp(game);
  takeLife(game, loser, tell);
  const wasLast = game.round >= (game.variant.rounds ?? Infinity);
  if (wasLast && game.phase !== "game_over") placeByLosses(game, tell);
}

// 2.4 and 2.13: who gets the deal from a seat that is out.
function heirOf(game, seat) {
  return game.variant.next_dealer === "right" ? rightOf(game, seat) : leftOf(game, seat);
}

// 6.10
function placeByLosses(game, tell) {
  const stayers = live(game).map((seat) => game.players[seat]);
  for (const player of stayers) {
    player.place = 1 + stayers.filter((other) => other.losses < player.losses).length;
  }
  if (isOut(game, game.dealer)) game.dealer = heirOf(game, game.dealer);
  endGame(game, tell);
}

function takeLife(game, seat, tell) {
  game.players[seat].losses += 1;
  tell({ type: "life_lost", seat, ...score(game, seat) });
  if (score(game, seat).lives_left === 0) dropOut(game, seat, false, tell);
}

// 2.4, 6.3 and 6.4
function dropOut(game, seat, forfeited, tell) {
  game.players[seat].place = live(game).length;
  if (game.dealer === seat) game.dealer = heirOf(game, seat);
  tell({ type: "dropped_out", seat, forfeited });
  const mostWinners = { last_one: 1, last_two: 2, first_out: Infinity }[game.variant.ending];
  if (live(game).length > mostWinners) return;
  for (const winner of live(game)) game.players[winner].place = 1;
  endGame(game, tell);
}

function endGame(game, tell) {
  game.phase = "game_over";
  tell({ type: "game_ended", winners: live(game) });
}

function secret(event, card) {
  return (viewer) => ({ ...event, card: viewer === event.seat ? card : null });
}

// 5.11 and 9.2. JavaScript compares a BigInt with a number exactly.
const exact = (time) => (typeof time === "string" ? BigInt(time) : time);
const earlier = ([, a], [, b]) => (exact(a) < exact(b) ? -1 : exact(a) > exact(b) ? 1 : 0);

const MOVES = {
  deal(game, { hands = [], stock = [], piles = [] }, tell) {
    check(game, seatsIn([...hands, ...piles]), ["ready"]);
    need(piles.length === 0 || !isRing(game), "bad_value");
    dealRound(game, { hands, stock, piles }, tell);
    const canDraw = (seat) => mayMove(game, seat) && openSources(game, seat).length > 0;
    need(isRing(game) || live(game).some(canDraw), "bad_value");
  },

  redeal(game, _, tell) {
    check(game, [], IN_PLAY);
    tell({ type: "round_voided" });
    dealRound(game, {}, tell);
  },

  choose(game, { seat, card }, tell) {
    check(game, [seat], IN_PLAY, "ring");
    need(game.hands[seat].includes(card), "not_in_hand");
    game.chosen[seat] = card;
    tell(secret({ type: "chose", seat }, card));
  },

  pass_tick(game, { cards = [] }, tell) {
    check(game, seatsIn(cards), IN_PLAY, "ring");
    need(cards.every(([seat, card]) => game.hands[seat].includes(card)), "not_in_hand");
    const gave = [...game.chosen];
    for (const [seat, card] of cards) gave[seat] = card;
    need(live(game).every((seat) => gave[seat]), "choices_missing");
    const got = seats(game).map((seat) => gave[before(game, seat)]);
    for (const seat of live(game)) {
      remove(game.hands[seat], gave[seat]);
      game.hands[seat].push(got[seat]);
    }
    game.chosen.fill(null);
    game.reaches = [];
    tell((viewer) => ({ type: "passed", gave: gave[viewer] ?? null, got: got[viewer] ?? null }));
  },

  draw(game, { seat, source: asked = null }, tell) {
    check(game, [seat], IN_PLAY, "stock");
    need(mayMove(game, seat), "not_your_turn");
    need(!hasDrawn(game, seat), "discard_first");
    const sources = openSources(game, seat).filter((open) => asked === null || open === asked);
    need(sources.length > 0, "cannot_draw");
    need(sources.length === 1, "source_needed");
    const [source] = sources;
    if (source === "stock" && game.stock.length === 0) reshuffle(game, tell);
    const pile = game.piles[before(game, seat)];
    const isTurnedOver = game.stock.length === 0 && game.variant.passing.when_empty === "oldest";
    const card = source === "stock" ? game.stock.shift() : isTurnedOver ? pile.shift() : pile.pop();
    game.hands[seat].push(card);
    endFeint(game, seat);
    tell(secret({ type: "drew", seat, source }, card));
  },

  discard(game, { seat, card }, tell) {
    check(game, [seat], IN_PLAY, "stock");
    need(mayMove(game, seat), "not_your_turn");
    need(hasDrawn(game, seat), "draw_first");
    need(game.hands[seat].includes(card), "not_in_hand");
    remove(game.hands[seat], card);
    game.piles[seat].push(card);
    if (game.turn !== null) game.turn = after(game, seat);
    endFeint(game, seat);
    tell(secret({ type: "discarded", seat }, card));
  },

  feint(game, { seat }, tell) {
    check(game, [seat], IN_PLAY);
    const first = game.reaches.indexOf(seat);
    game.reaches = [...game.reaches.filter((each, i) => each !== seat || i === first), seat];
    tell({ type: "reached", seat });
  },

  grab(game, { seat }, tell) {
    check(game, [seat], IN_PLAY);
    need(!game.holders.includes(seat), "has_token");
    touch(game, seat, tell);
  },

  race(game, { times }, tell) {
    need(times.every(([seat]) => seat < game.players.length), "bad_value");
    check(game, [], IN_PLAY);
    const ties = shuffle(seats(game), `tie/${game.round}`, game.seed);
    const byTie = (a, b) => ties.indexOf(a[0]) - ties.indexOf(b[0]);
    const order = times.toSorted((a, b) => earlier(a, b) || byTie(a, b));
    for (const [seat] of order) {
      const mayGrab = isInPlay(game) && !isOut(game, seat) && !game.holders.includes(seat);
      if (mayGrab) touch(game, seat, tell);
    }
  },

  eliminate(game, _, tell) {
    check(game, [], ["round_over"]);
    charge(game, tell);
  },

  // 6.5 and 6.6
  forfeit(game, { seat }, tell) {
    check(game, [seat], ["ready", ...IN_PLAY, "round_over"]);
    if (isInPlay(game)) tell({ type: "round_voided" });
    if (game.phase === "round_over") charge(game, tell);
    if (game.phase === "game_over" || isOut(game, seat)) return;
    gatherUp(game);
    dropOut(game, seat, true, tell);
  },

  // 1.8 and 6.7
  add_player(game, { name }, tell) {
    check(game, [], ["ready"]);
    needRoomFor(name, game.players);
    need(!hasTooFewPacks(game.variant, live(game).length + 1), "bad_value");
    const losses = Math.max(...live(game).map((seat) => game.players[seat].losses));
    for (const player of game.players) if (player.place) player.place += 1;
    game.players.push({ name, losses, place: null });
    gatherUp(game);
    tell({ type: "joined", seat: game.players.length - 1, name });
  },

  // 6.8
  penalize(game, { seat }, tell) {
    check(game, [seat], ["ready"]);
    takeLife(game, seat, tell);
  },
};

export function newGame(names, variant, seed) {
  const players = names.map((name) => ({ name, losses: 0, place: null }));
  const game = { type: "state", variant, seed, players, round: 0, dealer: 0, outcome: null };
  gatherUp(game);
  return { ...game, format: 5 };
}

// Gives the next state, and the events that a seat saw, or throws a Refusal.
export function play(state, action, round = null) {
  checkAlone(action);
  need(round === null || round === state.round, "stale_round");
  const [game, told] = [structuredClone(state), []];
  MOVES[action.type](game, action, (event) => told.push(event));
  const eventsFor = (seat) => {
    const viewer = seat === null || isOut(game, seat) ? null : seat;
    return told.map((event) => (typeof event === "function" ? event(viewer) : event));
  };
  return { state: game, eventsFor };
}
