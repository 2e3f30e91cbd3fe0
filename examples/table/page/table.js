// The page as a whole: which screen shows, and what each control sends.
import { connect, rememberSeat, send } from "./connection.js";
import { drawCountdown } from "./countdown.js";
import { $, ask, notify, withdrawQuestion, write } from "./dom.js";
import { addToLog, drawGame, fitGame, legal, reach } from "./game.js";
import { ignoreDoubleClicks, keepingFocus, listenToKeys } from "./input.js";
import { drawLobby, drawMenu } from "./lobby.js";

let table; // the last update from the server
let view; // the view in its news, once there has been a game
let wantsLobby = true; // while a game is under way; at other times there is only the lobby

const isUnderWay = () => Boolean(view) && view.phase !== "game_over";
const isPlaying = () => isUnderWay() && view.live.includes(view.seat);

function show(screen) {
  for (const id of ["offline", "lobby", "game"]) $(id).hidden = id !== screen;
  document.body.dataset.screen = screen;
  $("pause").hidden = screen !== "game" || !isPlaying();
  $("switch").hidden = screen === "offline" || !isUnderWay();
  $("leave").hidden = screen === "offline" || table.name === null;
}

function draw() {
  const isAtGame = isUnderWay() && !wantsLobby;
  keepingFocus(() => {
    show(isAtGame ? "game" : "lobby");
    write($("game-name"), isAtGame ? view.variant.name : "Pens and Spoons");
    write($("round"), isAtGame && view.round ? roundOf(view) : "");
    write($("switch"), isAtGame ? "Lobby" : isPlaying() ? "Back to the game" : "Watch");
    drawLobby(table, isUnderWay());
    if (view) drawGame(table, isPlaying());
  });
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
  welcome: ({ menu }) => drawMenu(menu),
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
    if (isNewGame) $("log").replaceChildren();
    if (isNewGame || isNewRound) notify("");
    if (isNewGame || hasEnded) withdrawQuestion();
    if (table.name && table.name !== last?.name) rememberSeat();
    // Sitting down, leaving, being dealt in and a new game each turn the page.
    const hasMoved = table.name !== last?.name || view?.seat !== lastView?.seat;
    if (isNewGame || hasMoved) wantsLobby = table.name === null;
    drawCountdown(table.news);
    draw();
    addToLog(table.news?.lines ?? []);
    for (const event of table.news?.events ?? []) if (event.type === "reached") reach(event.seat);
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
  request({ do: "move", round: view.round, action, stealth });
  if (stealth) reach(view.seat, { duration: 1600, opacity: 0.35 }); // on this page alone
}

const typedName = () => $("name").value.trim() || $("name").placeholder;

$("grab").onclick = $("tokens").onclick = () => move({ type: "grab" });
$("sneak").onclick = () => move({ type: "grab" }, true);
$("feint").onclick = () => move({ type: "feint" });
$("stock").onclick = () => move({ source: "stock" });
$("pile").onclick = () => move({ source: "pile" });
$("pause").onclick = () => request({ do: table.news.paused ? "resume" : "pause" });
$("resume").onclick = () => request({ do: "resume" });

$("hand").onclick = ({ target }) => {
  const button = target.closest("button");
  if (button) move({ card: button.value });
};

$("sit").onsubmit = (event) => {
  event.preventDefault();
  const held = table.held.find(({ name }) => name === typedName());
  if (held) connect(page, held.key);
  else request({ do: "sit", name: typedName() });
};

$("held").onclick = ({ target }) => {
  if (target.value) connect(page, target.value);
};

$("menu").onclick = async ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const endsAGame = isUnderWay() && table.may_start && (isPlaying() || table.news.covered.length);
  if (endsAGame && !(await ask("End the game that is under way?", "End it"))) return;
  request({ do: "start", choice: button.value, name: typedName() });
};

$("leave").onclick = async () => {
  const question = "Leave for good? Any round in play is called off for everyone, and the game may end.";
  if (!isPlaying() || (await ask(question, "Leave the game"))) request({ do: "leave" });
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

window.onresize = fitGame;
ignoreDoubleClicks();
listenToKeys();
connect(page);
