// Drawing the lobby: the standings, the people, the link and the games.
import { $, drawEach, offer, range, write } from "./dom.js";
import { lossesOf } from "./game.js";

const GUEST = "<li><span></span><button></button></li>";

let games; // the menu, as the server sent it

export function drawMenu(menu) {
  games = menu;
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
}

export function drawRules() {
  drawEach($("steps"), games[$("taught").selectedIndex].rules, "<li></li>", write);
}

export function drawLobby(table, isUnderWay) {
  $("sit").hidden = table.name !== null;
  $("under-way").hidden = !isUnderWay || table.name !== null || table.may_start;
  const seat = `take a seat for the next ${table.waits_for}`;
  write($("under-way"), `A game is under way. Watch it, or ${seat}.`);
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

function drawStandings({ news }) {
  $("result").hidden = news?.view.phase !== "game_over";
  if ($("result").hidden) return;
  write($("winners"), news.prompt);
  const standings = [...news.view.players].sort((a, b) => a.place - b.place);
  drawEach($("standings"), standings, "<li></li>", (item, player) => {
    const score = news.view.variant.rounds ? lossesOf(player) : player.letters;
    item.value = player.place;
    write(item, score ? `${player.name} (${score})` : player.name);
  });
}
