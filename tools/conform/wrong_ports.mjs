// For wrong_ports.py. It reads games and ports, of which the first is the right one. For each of
// the others it prints the number of a game that it answers otherwise, or 0.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

const { lines: games, ports, asStored } = JSON.parse(readFileSync(0, "utf8"));

// A state is plain data, and this copies it faster than the built-in function does.
globalThis.structuredClone = function copy(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(copy);
  const copied = {};
  for (const key in value) copied[key] = copy(value[key]);
  return copied;
};

async function load(files, number) {
  const folder = join(process.argv[2], String(number));
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { answer } = await import(pathToFileURL(join(folder, "answer.mjs")));
  return (game) => JSON.stringify(asStored ? summary(answer(game)) : answer(game));
}

function summary(items) {
  const { covered, paused } = items.at(-1);
  return [items.map((item) => item.error), items.flatMap((item) => item.played), covered, paused];
}

const [right, ...wrong] = await Promise.all(ports.map(load));
const expected = games.map(right);

function differs(port, index) {
  try {
    const [ours, theirs] = [expected[index], port(games[index])];
    return ours !== theirs && !isDeepStrictEqual(JSON.parse(ours), JSON.parse(theirs));
  } catch (error) {
    if (error instanceof ReferenceError) throw error; // the mistake itself is miswritten
    return true;
  }
}

// Cheap games come first, and one that catches a mistake moves to the front: the next is often alike.
let order = [...games.keys()].sort((a, b) => expected[a].length - expected[b].length);
for (const port of wrong) {
  const found = order.find((index) => differs(port, index));
  if (found !== undefined) order = [...new Set([found, ...order])];
  console.log((found ?? -1) + 1);
}
