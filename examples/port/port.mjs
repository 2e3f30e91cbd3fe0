// The whole rules in JavaScript, as a model for a port. It needs Node 20 or later.
//
// pens conform -- node examples/port/port.mjs
import { createInterface } from "node:readline";
import { answer } from "./answer.mjs";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(line)));
}
