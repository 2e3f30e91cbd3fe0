// The shuffle and the deal in JavaScript, from docs/rules.md alone, checked against the vectors.
//
// node examples/shuffle.mjs
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const RANKS = [..."AKQJT98765432"];
const SUITS = [..."cdhs"];
const upTo = (count) => [...Array(count).keys()];

// Rule 8.1.
function shuffle(items, purpose, seed) {
  const key = (i) => createHash("sha256").update(`pens/${purpose}/${i}/${seed}`, "utf8").digest();
  const keyed = items.map((item, i) => ({ item, key: key(i) }));
  return keyed.sort((a, b) => Buffer.compare(a.key, b.key)).map(({ item }) => item);
}

// Rules 2.1, 2.2 and 8.2.
function pack({ passing, hand_size: size }, players) {
  if (passing.type === "ring") {
    const ranks = [...new Set([...passing.ranks, ...RANKS])];
    return upTo(players).flatMap((set) => upTo(size).map((i) => ranks[set % 13] + SUITS[i % 4]));
  }
  let fewest = 1;
  while (52 * fewest <= players * size || 4 * fewest < size) fewest++;
  const full = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
  return upTo(passing.packs ?? fewest).flatMap(() => full);
}

// Rules 2.3 and 2.4: seat 0 deals, so the first card goes to seat 1.
function deal(variant, players, seed, round) {
  const stock = shuffle(pack(variant, players), `deal/${round}`, seed);
  const hands = upTo(players).map(() => []);
  for (const turn of upTo(players * variant.hand_size)) hands[(turn + 1) % players].push(stock.shift());
  return { hands: hands.map((hand) => hand.join(" ")), stock: stock.join(" ") };
}

const vectors = JSON.parse(readFileSync(new URL("../docs/conformance.json", import.meta.url)));

for (const { purpose, seed, order } of vectors.shuffles) {
  assert.deepEqual(shuffle(upTo(order.length), purpose, seed), order);
}

// Every case that only deals from the seed, perhaps several times over.
const isPlainDeal = ({ type, hands, stock }) => ["deal", "redeal"].includes(type) && !hands && !stock;
const onlyDeals = ({ actions }) => actions.length > 0 && actions.every(isPlainDeal);
const deals = vectors.cases.filter((each) => each.expect?.hands && onlyDeals(each));
for (const { name, variant, players, seed, actions, expect } of deals) {
  const dealt = deal(vectors.variants[variant], players, seed, actions.length);
  assert.deepEqual(dealt.hands, expect.hands.map((hand) => hand.join(" ")), name);
  assert.ok(dealt.stock.startsWith((expect.stock_top ?? []).join(" ")), name);
}

console.log(`${vectors.shuffles.length} shuffles and ${deals.length} deals match.`);
