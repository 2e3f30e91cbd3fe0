// What can be read off a state. The state is kept just as rule 9.3 stores it.
import { upTo } from "./cards.mjs";

export const seats = (game) => upTo(game.players.length);
export const isOut = (game, seat) => game.players[seat].place > 1;
export const live = (game) => seats(game).filter((seat) => !isOut(game, seat));
export const isInPlay = (game) => game.phase === "playing" || game.phase === "scramble";
export const isRing = (game) => game.variant.passing.type === "ring";
export const hasDrawn = (game, seat) => game.hands[seat].length > game.variant.hand_size;
export const mayMove = (game, seat) => game.turn === null || game.turn === seat;
export const tokensLeft = (game) => live(game).length - 1 - game.holders.length;
export const inSeatOrder = (some) => [...new Set(some)].sort((a, b) => a - b);

// 1.1
export const leftOf = (game, seat) => live(game).find((other) => other > seat) ?? live(game)[0];
export const rightOf = (game, seat) =>
  live(game).findLast((other) => other < seat) ?? live(game).at(-1);

// 1.7
function goesLeft({ variant: { direction }, round }) {
  return direction === "alternate" ? round % 2 === 1 : direction === "left";
}
export const after = (game, seat) => (goesLeft(game) ? leftOf : rightOf)(game, seat);
export const before = (game, seat) => (goesLeft(game) ? rightOf : leftOf)(game, seat);

// 4.3
export function firstPlayer(game) {
  return game.variant.passing.starts === "dealer" ? game.dealer : after(game, game.dealer);
}

// 4.8
export function spentSeats(game) {
  const { when_empty, draws } = game.variant.passing;
  if (when_empty !== "reshuffle") return [];
  return draws === "anyone" ? live(game) : [before(game, firstPlayer(game))];
}

// 4.1, 4.5 and 4.8
export function openSources(game, seat) {
  const hasSpentCards = spentSeats(game).some((s) => game.piles[s].length > 0);
  const stockLasts = game.stock.length > 0 || hasSpentCards;
  const pile = game.piles[before(game, seat)].length > 0 ? ["pile"] : [];
  if (!stockLasts) return pile;
  if (game.variant.passing.draws === "anyone") return ["stock", ...pile];
  return seat === firstPlayer(game) ? ["stock"] : pile;
}

// 6.2 and 6.9. A letter is a code point, with any marks that follow it.
export function score(game, seat) {
  const [letters, { losses }] = [game.variant.word.match(/.\p{M}*/gsu) ?? [], game.players[seat]];
  const { rounds } = game.variant;
  const lives = game.variant.lives ?? (rounds ? rounds + 1 : Math.max(letters.length, 1));
  return { letters: letters.slice(0, losses).join(""), lives_left: lives - losses };
}

function waitingFor(game) {
  return isRing(game) && isInPlay(game) ? live(game).filter((seat) => !game.chosen[seat]) : [];
}

// 1.10
export function due(game) {
  if (game.phase === "ready") return { type: "deal", hands: [], stock: [], piles: [] };
  if (game.phase === "round_over") return { type: "eliminate" };
  const allHaveChosen = isRing(game) && isInPlay(game) && waitingFor(game).length === 0;
  return allHaveChosen ? { type: "pass_tick", cards: [] } : null;
}

// 1.11
export function legalActions(game, seat) {
  if (seat === null || !isInPlay(game) || isOut(game, seat)) return [];
  const eachCard = (type) => [...new Set(game.hands[seat])].map((card) => ({ type, seat, card }));
  const draws = () => openSources(game, seat).map((source) => ({ type: "draw", seat, source }));
  let cardMoves = [];
  if (isRing(game)) cardMoves = eachCard("choose");
  else if (hasDrawn(game, seat)) cardMoves = eachCard("discard");
  else if (mayMove(game, seat)) cardMoves = draws();
  const grab = game.holders.includes(seat) ? [] : [{ type: "grab", seat }];
  return [...cardMoves, { type: "feint", seat }, ...grab];
}

// 9.5
export function view(game, seat) {
  const { variant, phase, round, dealer, turn, holders, outcome } = game;
  return {
    type: "view", variant, phase, round, dealer, turn, holders, outcome, seat,
    feinting: inSeatOrder(game.reaches),
    players: game.players.map(({ name, losses, place }, s) => (
      { name, losses, place, out: isOut(game, s), ...score(game, s) }
    )),
    live: live(game),
    winners: phase === "game_over" ? live(game) : [],
    tokens_left: tokensLeft(game),
    waiting_for: waitingFor(game),
    hand_sizes: game.hands.map((hand) => hand.length),
    pile_sizes: game.piles.map((pile) => pile.length),
    stock_size: game.stock.length,
    shown: phase === "round_over" ? game.hands : null,
    hand: seat === null ? [] : game.hands[seat],
    choice: seat === null ? null : game.chosen[seat],
    legal: legalActions(game, seat),
  };
}
