// Drawing the lobby: the standings, the people, the link and the games.
import { $, drawEach, offer, range, write } from "./dom.js";
import { lossesOf } from "./game.js";

const GUEST = "<li><span></span><button></button></li>";

let games; // the menu, as the server sent it

export function drawMenu({ menu, levels, controls }) {
  games = menu;
  drawEach($("help-controls"), controls, "<li></li>", write);
  drawEach($("level"), levels, "<option></option>", (option, level) => {
    option.value = level;
    write(option, level);
  });
  drawEach($("menu"), menu, "<button><b></b><span></span></button>", (button, game) => {
    button.value = game.key;
    write(button.firstElementChild, `Play ${game.name}`);
    write(button.lastElementChild, game.about);
  });
  drawEach($("taught"), menu, "<option></option>", (option, game) => write(option, game.name));
  drawRules();
  $("link").value = location.href;
  $("local").hidden = !["localhost", "127.0.0.1", "0.0.0.0", "[::1]"].includes(location.hostname);
}

export function teach({ name }) {
  $("taught").selectedIndex = Math.max(0, games.findIndex((game) => game.name === name));
  drawRules();
  drawEach($("help-steps"), games[$("taught").selectedIndex].rules, "<li></li>", write);
}

export function drawRules() {
  drawEach($("steps"), games[$("taught").selectedIndex].rules, "<li></li>", write);
}

export function drawLobby(table, isUnderWay) {
  $("lobby").classList.toggle("newcomer", table.may_sit && table.guests.length > 0);
  $("sit").hidden = !table.may_sit;
  const isFull = table.name === null && !table.may_sit;
  $("under-way").hidden = !isFull && (!isUnderWay || table.name !== null || table.may_start);
  const watch = `A game is under way. Watch it, or take a seat for the next ${table.waits_for}.`;
  write($("under-way"), isFull ? `All ${table.seats} seats are taken. You can watch.` : watch);
  $("goes-on").hidden = $("help-goes-on").hidden = !table.is_playing || Boolean(table.news.paused);
  const again = table.game > 0 && !isUnderWay ? "To play again, anyone with a seat picks a game." : "";
  write($("how-to-start"), table.why_not_start ?? again);
  $("level").value = table.level;
  $("level").disabled = !table.may_start;
  $("stopped").hidden = !table.why_stopped;
  write($("stopped"), table.why_stopped ?? "");
  drawEach($("held"), table.name ? [] : table.held, "<button></button>", (button, held) => {
    button.className = "primary";
    button.value = held.key;
    write(button, `Continue as ${held.name}`);
  });
  $("name").placeholder = freeName(table);
  for (const button of $("menu").children) offer(button, table.may_start);
  drawGuests(table);
  drawStandings(table);
}

function freeName({ guests, news }) {
  const taken = [...guests, ...(news?.view.players ?? [])].map(({ name }) => name);
  const names = range(taken.length + 1).map((index) => `Guest ${index + 1}`);
  return names.find((name) => !taken.includes(name));
}

function drawGuests({ guests, seats, name: own }) {
  drawEach($("guests"), range(Math.max(seats, guests.length)), GUEST, (item, index) => {
    const [guest, [label, remove]] = [guests[index], item.children];
    item.className = guest ? "" : "free";
    remove.hidden = !guest?.may_be_removed;
    write(remove, remove.hidden ? "" : "Remove");
    if (!guest) return write(label, "free");
    write(label, guest.name + (guest.name === own ? " (you)" : guest.is_away ? " (away)" : ""));
    remove.value = guest.name;
    remove.setAttribute("aria-label", `Remove ${guest.name}`);
  });
}

const GONE = { left: "left the game", removed: "a bot finished the game" };

function drawStandings({ news, gone, verdict }) {
  $("result").hidden = news?.view.phase !== "game_over";
  if ($("result").hidden) return;
  const { players, winners, variant } = news.view;
  const byBots = winners.filter((seat) => gone[seat]).map((seat) => players[seat].name);
  write($("winners"), news.prompt + byBots.map((name) => ` A bot played for ${name}.`).join(""));
  write($("last-verdict"), verdict);
  const seats = range(players.length).sort((a, b) => players[a].place - players[b].place);
  drawEach($("standings"), seats, "<li></li>", (item, seat) => {
    const player = players[seat];
    const notes = [variant.rounds ? lossesOf(player) : player.letters, GONE[gone[seat]]].filter(Boolean);
    item.value = player.place;
    write(item, notes.length ? `${player.name} (${notes.join(", ")})` : player.name);
  });
}
