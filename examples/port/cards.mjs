// Packs, the shuffle and the goals. Numbers in comments are those of docs/rules.md.
import { createHash } from "node:crypto";

const RANKS = [..."AKQJT98765432"];
const SUITS = [..."cdhs"];
const FULL_PACK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
const JOKER = "Xx";

export const upTo = (count) => [...Array(count).keys()];

// 8.1
export function shuffle(items, purpose, seed) {
  const key = (i) => createHash("sha256").update(`pens/${purpose}/${i}/${seed}`, "utf8").digest();
  const keyed = items.map((item, i) => ({ item, key: key(i) }));
  return keyed.sort((a, b) => Buffer.compare(a.key, b.key)).map(({ item }) => item);
}

// 2.11
function onePack({ ranks }) {
  return FULL_PACK.filter((card) => !ranks || ranks.includes(rankOf(card)));
}

// 2.1, 2.2, 2.8, 2.9 and 8.2
export function pack({ passing, hand_size: size }, seats) {
  const jokers = Array(passing.jokers ?? 0).fill(JOKER);
  if (passing.type === "ring" || passing.matched) {
    const ranks = [...new Set([...(passing.ranks ?? ""), ...RANKS])];
    const set = (number) => upTo(size).map((i) => ranks[number % 13] + SUITS[i % 4]);
    return [...upTo(seats).flatMap(set), ...jokers];
  }
  const cards = onePack(passing);
  let fewest = 1;
  while (cards.length * fewest <= seats * size || 4 * fewest < size) fewest++;
  return [...upTo(passing.packs ?? fewest).flatMap(() => cards), ...jokers];
}

// 2.2
export function hasTooFewPacks({ passing, hand_size: size }, seats) {
  return Boolean(passing.packs) && onePack(passing).length * passing.packs <= seats * size;
}

// 2.7: of two like cards, the earlier leaves.
export function remove(cards, card) {
  cards.splice(cards.indexOf(card), 1);
}

const rankOf = (card) => card[0];
const suitOf = (card) => card[1];
const allAlike = (cards, mark) => new Set(cards.map(mark)).size <= 1;

function isRun(hand, order) {
  const places = hand.map((card) => order.indexOf(rankOf(card))).sort((a, b) => a - b);
  return places.every((place, i) => place === places[0] + i);
}

// 2.8, 5.1, 5.2 and 5.12 to 5.14
export function isSet({ goal, hand_size: size }, hand) {
  if (hand.length !== size) return false;
  const natural = hand.filter((card) => card !== JOKER);
  if (goal === "jokers wild") return allAlike(natural, rankOf);
  if (goal === "twos wild") return allAlike(natural.filter((card) => rankOf(card) !== "2"), rankOf);
  if (natural.length < size) return false;
  if (goal === "one suit") return allAlike(hand, suitOf);
  if (goal === "in sequence") return isRun(hand, "A23456789TJQK") || isRun(hand, "23456789TJQKA");
  return allAlike(hand, rankOf);
}
