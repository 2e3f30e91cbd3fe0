// The answer to one line, as docs/checking.md gives it.
import { Room } from "./clock.mjs";
import { Refusal, newGame, play } from "./moves.mjs";
import { due, seats, view } from "./table.mjs";

export function answer(line) {
  const asked = JSON.parse(line);
  const game = newGame(asked.players, asked.variant, asked.seed);
  return asked.timing ? answerMessages(game, asked) : answerMoves(game, asked);
}

function codeOf(error) {
  if (error instanceof Refusal) return error.code;
  throw error;
}

function answerMoves(game, { moves }) {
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
      return { error: codeOf(error) };
    }
  });
}

function answerMessages(game, { actions, timing, now, messages }) {
  for (const action of actions) game = play(game, action).state;
  const room = new Room(game, timing, now);
  return messages.map((message) => {
    let error = null;
    try {
      room.handle(message);
    } catch (thrown) {
      error = codeOf(thrown);
    }
    return { error, played: room.played.splice(0), covered: room.covered(), paused: room.paused() };
  });
}
