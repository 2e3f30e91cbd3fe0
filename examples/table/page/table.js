// The page as a whole: which screen shows, and what each control sends.
import { connect, send } from "./connection.js";
import { drawCountdown } from "./countdown.js";
import { $, ask, notify, onButtons, withdrawQuestion, write } from "./dom.js";
import { drawGame, fitGame, legal, reach } from "./game.js";
import { ignoreDoubleClicks, keepingFocus, listenToKeys } from "./input.js";
import { drawLobby, drawMenu, drawRules, teach } from "./lobby.js";

let table; // the last update from the server
let view; // the view in its news, once there has been a game
let wantsLobby = true; // while a game is under way; at other times there is only the lobby
let wasLooking = true; // as the server has it
let chosenGame; // one to start, once this page has its old seat back

const isUnderWay = () => Boolean(view) && view.phase !== "game_over";

function show(screen) {
  for (const id of ["offline", "lobby", "game"]) $(id).hidden = id !== screen;
  document.body.dataset.screen = screen;
  $("pause").hidden = screen !== "game" || !table.is_playing;
  $("show-help").hidden = screen !== "game";
  if (screen !== "game") $("help").close();
  $("switch").hidden = screen === "offline" || !isUnderWay();
  $("leave").hidden = screen === "offline" || table.name === null;
}

function draw() {
  const isAtGame = isUnderWay() && !wantsLobby;
  keepingFocus(() => {
    show(isAtGame ? "game" : "lobby");
    write($("game-name"), isAtGame ? view.variant.name : "Pens and Spoons");
    write($("round"), isAtGame && view.round ? roundOf(view) : "");
    write($("switch"), isAtGame ? "Lobby" : table.is_playing ? "Back to the game" : "Watch");
    drawLobby(table, isUnderWay());
    if (view) drawGame(table);
  });
  tellIfLooking();
}

// The server pauses a game whose only player cannot see it.
function tellIfLooking() {
  const isLooking = !(isUnderWay() && table.is_playing && (wantsLobby || $("help").open || document.hidden));
  if (isLooking !== wasLooking) send({ do: "look", is_looking: (wasLooking = isLooking) });
}

// A last round that is called off is followed by another.
const roundOf = ({ variant: { rounds }, round }) =>
  round <= rounds ? `round ${round} of ${rounds}` : `round ${round}`;

function goOffline(reason, isForGood) {
  withdrawQuestion();
  write($("reason"), reason);
  $("ways-on").hidden = !isForGood;
  keepingFocus(() => show("offline"));
}

// One handler for each type of message, and three for what befalls the connection.
const page = {
  welcome(choices) {
    wasLooking = true;
    drawMenu(choices);
  },
  heartbeat() {},
  error: ({ message }) => notify(message),
  notice: ({ message }) => notify(message),
  unseated: () => notify("Your seat was given up while you were away."),
  lost: () => goOffline("The connection is lost. Trying again…", false),
  dismissed: (reason) => goOffline(reason, true),
  update(next) {
    const [last, lastView] = [table, view];
    [table, view] = [next, next.news?.view];
    const isNewGame = last && table.game !== last.game;
    const isNewRound = lastView?.round > 0 && view?.round !== lastView.round;
    const hasEnded = !isUnderWay() && view?.phase !== lastView?.phase;
    if (view && table.game !== last?.game) teach(view.variant);
    if (isNewGame || isNewRound) notify("");
    if (isNewGame || hasEnded) withdrawQuestion();
    // Sitting down, leaving, being dealt in and a new game each turn the page.
    const hasMoved = table.name !== last?.name || view?.seat !== lastView?.seat;
    if (isNewGame || hasMoved) wantsLobby = table.name === null;
    drawCountdown(table.news);
    draw();
    for (const event of table.news?.events ?? []) if (event.type === "reached") reach(event.seat);
    if (chosenGame && table.name && !table.is_playing) start(chosenGame);
    chosenGame = null;
  },
};

// Each request names the game that it was meant for, since another may have begun meanwhile.
function request(message) {
  notify("");
  send({ game: table.game, ...message });
}

function move(wanted, stealth = false) {
  const action = legal(table.news, wanted);
  if (!action) return;
  request({ do: "play", message: { round: view.round, action, stealth } });
  if (stealth) reach(view.seat, { duration: 1600, opacity: 0.35 }); // on this page alone
}

async function start(choice) {
  const endsAGame = table.may_start && table.guests.some((guest) => guest.is_playing);
  if (endsAGame && !(await ask("End the game that is under way?", "End it"))) return;
  request({ do: "start", choice, name: typedName() });
}

const typedName = () => $("name").value.trim() || $("name").placeholder;

$("grab").onclick = $("tokens").onclick = () => move({ type: "grab" });
$("sneak").onclick = () => move({ type: "grab" }, true);
$("feint").onclick = () => move({ type: "feint" });
$("stock").onclick = () => move({ source: "stock" });
$("pile").onclick = () => move({ source: "pile" });
onButtons($("hand"), (card) => move({ card }));
$("resume").onclick = () => request({ do: "play", message: { resume: true } });
$("pause").onclick = () => request({ do: "pause" });

$("carry-on").onclick = async () => {
  const question = "Carry on, with bots playing for those who are away?";
  if (table.is_playing || (await ask(question, "Carry on"))) request({ do: "carry_on" });
};

$("sit").onsubmit = (event) => {
  event.preventDefault();
  const held = table.held.find(({ name }) => name === typedName());
  if (held) connect(page, held.key);
  else request({ do: "sit", name: typedName() });
};

onButtons($("held"), (key) => connect(page, key));

// Someone who has a seat to continue in, and has typed no other name, plays in that seat.
onButtons($("menu"), (choice) => {
  const typed = $("name").value.trim();
  const seats = table.name ? [] : table.held.filter(({ name }) => !typed || name === typed);
  if (seats.length === 0) return start(choice);
  if (seats.length > 1) return notify("First choose whom to continue as, or type a new name.");
  chosenGame = choice;
  connect(page, seats[0].key);
});

onButtons($("guests"), async (name) => {
  const isPlaying = table.guests.some((guest) => guest.name === name && guest.is_playing);
  const question = `Remove ${name} from the table?${isPlaying ? " A bot plays out their game." : ""}`;
  if (await ask(question, "Remove")) request({ do: "remove", name });
});

$("leave").onclick = async () => {
  const question = "Leave for good? Any round in play is called off for everyone, and the game may end.";
  if (!table.is_playing || (await ask(question, "Leave the game"))) request({ do: "leave" });
};

$("switch").onclick = $("onward").onclick = () => {
  wantsLobby = !wantsLobby;
  draw();
};

$("copy").onclick = () => {
  $("link").select();
  // `navigator.clipboard` is missing from a page that came by plain HTTP, as on a home network.
  notify(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
};

$("retry").onclick = () => {
  goOffline("Connecting…", false);
  connect(page);
};

$("show-help").onclick = () => {
  if ($("help").open) $("help").close();
  else $("help").showModal();
  tellIfLooking();
};

$("help").onclose = document.onvisibilitychange = tellIfLooking;
$("level").onchange = () => request({ do: "level", level: $("level").value });
$("taught").onchange = drawRules;
$("rules").open = innerWidth >= 720; // on a phone they would push the games out of sight
window.onresize = fitGame;
ignoreDoubleClicks();
listenToKeys();
connect(page);
