// Play a game in Pyodide. Run it in a folder that has the npm package, with wheels as arguments.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
for (const wheel of process.argv.slice(2)) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel");
}
pyodide.runPython(`
import sys
import pens

assert str(pens.deal(pens.new_game(3, seed=7)).hands[0]) == "(Ks, Ad, As, Ah)"
bots = [pens.bots.Collector(), pens.bots.Bluffer(), pens.bots.Sneak()]
record = pens.bots.play(bots, pens.read_variant('base = "spoons"'), seed=7)
*_, last = pens.replay(pens.from_json(pens.Record, pens.to_json(record)))
assert last.state.winners and "<svg" in last.state._repr_svg_()
assert pens.bots.simulate(bots, games=5, seed=7).rounds == 10
print(sys.platform, sys.version.split()[0], last.state, sep="\\n")
`);
