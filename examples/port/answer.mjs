// The answer to one game, as docs/checking.md gives it.
import { Refusal, newGame, play } from "./moves.mjs";
import { due, seats, view } from "./table.mjs";

export function answer(line) {
  const { players, variant, seed, moves } = JSON.parse(line);
  let game = newGame(players, variant, seed);
  return moves.map(({ action, round }) => {
    try {
      const { state, eventsFor } = play(game, action, round);
      const viewers = [...seats(state), null];
      game = state;
      return {
        state,
        due: due(state),
        views: viewers.map((seat) => view(state, seat)),
        events: viewers.map(eventsFor),
      };
    } catch (error) {
      if (error instanceof Refusal) return { error: error.code };
      throw error;
    }
  });
}
