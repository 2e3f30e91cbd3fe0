// Part 10 of the rules, for a table of players with no stand-ins. Every timer holds a game time,
// in milliseconds. One that is not set is missing, or NEVER.
import { isSet } from "./cards.mjs";
import { Refusal, checkAlone, need, needRoomFor, play } from "./moves.mjs";
import { due, isInPlay, isOut, legalActions, live, seats } from "./table.mjs";

const NEVER = Infinity;
const CARD_MOVES = ["choose", "draw", "discard"];
const MAY_WAIT = ["forfeit", "add_player", "penalize"];
const REQUESTS = [...MAY_WAIT, "redeal", "deal"];

// 10.1
const ms = (seconds) => (seconds === null ? NEVER : Math.floor(seconds * 1000 + 0.5));

export class Room {
  played = []; // pairs of the host's time, in seconds, and an action
  covers = new Map(); // by seat: "idle" or "host"
  deadlines = new Map(); // by seat: a time
  landings = new Map(); // by seat: when its grab lands
  backs = new Map(); // by seat: when its hand is back from its bluff
  waiting = new Map(); // by seat: the message of its waiting reach
  passes = new Map(); // by seat: how many it has made since the deal
  requests = [];
  isPaused = false;
  time = 0; // game time, where `now` is the host's

  constructor(game, { most_passes, ...timing }, now) {
    this.game = game;
    this.mostPasses = most_passes ?? Infinity;
    this.now = ms(now);
    this.timing = Object.fromEntries(Object.entries(timing).map(([key, s]) => [key, ms(s)]));
    this.limit = this.timing.longest_round;
    this.beginPhase();
    this.setDeadlines(seats(game));
    this.runTo(this.now);
  }

  // 10.1
  handle(message) {
    need(Math.abs(message.now) <= 1e11, "bad_value");
    const now = Math.max(ms(message.now), this.now);
    this.runTo(now);
    this[message.call](message);
    this.runTo(now);
  }

  runTo(now) {
    for (;;) {
      const next = this.nextDue();
      if (next) {
        next();
      } else if (this.now === now || this.paused()) {
        this.now = now;
        return;
      } else {
        const passing = Math.min(now - this.now, ...this.timers().map(([at]) => at - this.time));
        this.now += passing;
        this.time += passing;
      }
    }
  }

  nextDue() {
    return this.timers().find(([at]) => at <= this.time)?.[1];
  }

  // 10.2: each timer, with what it does, in the order for one moment.
  timers() {
    const bySeat = (map) => seats(this.game).filter((seat) => map.has(seat));
    const lands = [[Math.min(...this.landings.values()), () => this.land()]];
    const isRequestDue = this.game.phase === "ready" && this.requests.length > 0;
    const requests = isRequestDue ? [[this.time, () => this.playRequest()]] : [];
    const hostAt = isInPlay(this.game) ? this.time : this.hostAt;
    const host = due(this.game) ? [[hostAt, () => this.play(due(this.game))]] : [];
    const reaches = bySeat(this.waiting).map((s) => [this.backs.get(s), () => this.stopWaiting(s)]);
    const idlers = bySeat(this.deadlines).map((s) => [this.deadlines.get(s), () => this.playFor(s)]);
    const limit = [[this.limit, () => this.passLimit()]];
    return [...lands, ...requests, ...host, ...reaches, ...idlers, ...limit];
  }

  play(action) {
    const phaseBefore = this.game.phase;
    this.game = play(this.game, action).state;
    this.played.push([this.now / 1000, action]);
    const isNewRound = action.type === "deal" || action.type === "redeal";
    if (isNewRound || !isInPlay(this.game)) this.dropHands();
    if (isNewRound) this.limit = this.time + this.timing.longest_round;
    if (isNewRound) this.passes.clear();
    if (action.type === "discard") this.countPass([action.seat]);
    if (action.type === "pass_tick") this.countPass(live(this.game));
    if (this.game.phase !== phaseBefore) this.beginPhase();
    const mover = CARD_MOVES.includes(action.type) ? [action.seat] : [];
    this.setDeadlines(isNewRound ? seats(this.game) : mover);
    for (const seat of this.covered()) if (isOut(this.game, seat)) this.covers.delete(seat);
  }

  // 10.6
  dropHands() {
    this.landings.clear();
    this.waiting.clear();
    this.backs.clear();
  }

  // 10.10
  beginPhase() {
    const [{ phase }, { before_deal, after_round, idle }] = [this.game, this.timing];
    this.hostAt = this.time + (phase === "ready" ? before_deal : after_round);
    if (phase === "scramble" && idle !== NEVER) this.limit = this.time + idle;
    if (!isInPlay(this.game)) this.limit = NEVER;
  }

  withNoToken() {
    return live(this.game).filter((seat) => !this.game.holders.includes(seat));
  }

  countPass(passers) {
    for (const seat of passers) this.passes.set(seat, (this.passes.get(seat) ?? 0) + 1);
    const isReplaced = this.game.phase === "scramble" && this.timing.idle !== NEVER;
    const hasMadeMost = (seat) => this.passes.get(seat) >= this.mostPasses;
    if (!isReplaced && this.withNoToken().every(hasMadeMost)) this.limit = this.time;
  }

  passLimit() {
    if (this.game.phase === "playing") return this.play({ type: "redeal" });
    const racers = this.withNoToken();
    this.play({ type: "race", times: racers.map((seat) => [seat, this.isGrabbing(seat) ? 0 : 1]) });
  }

  playRequest() {
    try {
      this.play(this.requests.shift());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  // 10.3, 10.4 and 10.11
  setOut({ action: { type, seat }, stealth = false, lag = 0 }) {
    const { timing } = this;
    const isStealthy = stealth && type === "grab";
    if (!isStealthy) this.play({ type: "feint", seat });
    if (type === "feint") return this.backs.set(seat, this.time + timing.recovery);
    const gain = Math.min(ms(lag), timing.max_lag);
    this.landings.set(seat, this.time + (isStealthy ? timing.stealth : timing.reach) - gain);
  }

  // 10.5
  land() {
    const landed = seats(this.game).filter((seat) => this.landings.get(seat) <= this.time);
    for (const seat of landed) this.landings.delete(seat);
    if (landed.length === 1) this.play({ type: "grab", seat: landed[0] });
    else this.play({ type: "race", times: landed.map((seat) => [seat, 0]) });
  }

  // 10.12
  stopWaiting(seat) {
    const message = this.waiting.get(seat);
    this.waiting.delete(seat);
    this.setOut(message);
  }

  isGrabbing(seat) {
    return this.landings.has(seat) || this.waiting.get(seat)?.action.type === "grab";
  }

  // 10.7
  cardMoves(seat) {
    return legalActions(this.game, seat).filter(({ type }) => CARD_MOVES.includes(type));
  }

  owes(seat) {
    const { holders, chosen } = this.game;
    return !holders.includes(seat) && !chosen[seat] && this.cardMoves(seat).length > 0;
  }

  setDeadlines(renewed) {
    for (const seat of seats(this.game)) {
      const isNew = renewed.includes(seat) || !this.deadlines.has(seat);
      if (!this.owes(seat)) this.deadlines.delete(seat);
      else if (isNew) this.deadlines.set(seat, this.time + this.timing.idle);
    }
  }

  playFor(seat) {
    if (!this.covers.has(seat)) this.covers.set(seat, "idle");
    const hand = this.game.hands[seat];
    if (isSet(this.game.variant, hand)) {
      this.landings.delete(seat);
      this.waiting.delete(seat);
      return this.play({ type: "grab", seat });
    }
    const [first] = this.cardMoves(seat);
    const spare = hand.findLast((_, at) => isSet(this.game.variant, hand.toSpliced(at, 1)));
    this.play(first.type === "draw" ? first : { ...first, card: spare ?? hand.at(-1) });
  }

  covered() {
    return seats(this.game).filter((seat) => this.covers.has(seat));
  }

  // 10.9 and 10.14
  paused() {
    if (this.isPaused) return "host";
    const covers = live(this.game).map((seat) => this.covers.get(seat));
    const allAreAway = covers.every(Boolean) && covers.includes("idle");
    return allAreAway && this.game.phase !== "game_over" ? "away" : null;
  }

  needSeat(seat) {
    need(seat < this.game.players.length, "bad_value");
  }

  // The calls that a message may make. Rule 10.15 gives the order of the refusals.
  submit(message) {
    const { action, round = null, lag = 0 } = message;
    const isCardMove = CARD_MOVES.includes(action.type);
    const isAway = this.time < this.backs.get(action.seat);
    this.needSeat(action.seat);
    need(lag >= 0, "bad_value");
    need(round === null || round === this.game.round, "stale_round");
    need(!this.isPaused, "paused");
    need(!this.isGrabbing(action.seat) && !(isAway && isCardMove), "hand_on_its_way");
    play(this.game, action); // only to see if the rules refuse it
    this.covers.delete(action.seat);
    if (isCardMove) this.play(action);
    else if (isAway) this.waiting.set(action.seat, message);
    else this.setOut(message);
  }

  host({ action, wait = false }) {
    need((wait ? MAY_WAIT : REQUESTS).includes(action.type), "bad_value");
    checkAlone(action);
    if (!wait) return this.play(action);
    const isOver = this.game.phase === "game_over";
    const newcomers = isOver ? [] : this.requests.filter(({ type }) => type === "add_player");
    const table = [...this.game.players, ...newcomers];
    if (action.type === "add_player") needRoomFor(action.name, table);
    else need(action.seat < table.length, "bad_value");
    this.requests.push(action);
  }

  // 10.8
  cover({ seat }) {
    this.needSeat(seat);
    if (!isOut(this.game, seat)) this.covers.set(seat, "host");
  }

  resume({ seat }) {
    this.needSeat(seat);
    this.covers.delete(seat);
  }

  pause() {
    this.isPaused = true;
  }

  unpause() {
    this.isPaused = false;
  }

  advance() {}
}
