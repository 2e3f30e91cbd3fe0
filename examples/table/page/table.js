// The connection and the controls. The page knows no rules: it offers what `view.legal` lists.
import { $, draw, legal, reach } from "./draw.js";

let socket;
let table; // the last message from the host

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  // sessionStorage outlives a reload, but each tab has its own.
  socket.onopen = () => send({ do: "hello", key: sessionStorage.getItem("key") });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    $("status").textContent = "The connection is lost. Trying again…";
    setTimeout(connect, 1000);
  };
}

function send(message) {
  $("error").textContent = "";
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function receive(message) {
  if (message.error) {
    $("error").textContent = message.error;
    return;
  }
  table = message;
  sessionStorage.setItem("key", table.key);
  draw(table);
  for (const event of table.events) {
    if (event.type === "reached") reach(event.seat);
    if (event.type === "dealt") $("error").textContent = "";
  }
}

function move(action, stealth = false) {
  if (action) send({ do: "move", game: table.game, round: table.view.round, action, stealth });
}

const sit = () => send({ do: "sit", name: $("name").value || $("name").placeholder });
const playCard = (index) => move(legal(table.view, { card: table.view.hand[index] ?? "none" }));

const controls = {
  grab: () => move(legal(table.view, { type: "grab" })),
  sneak: () => move(legal(table.view, { type: "grab" }), true),
  feint: () => move(legal(table.view, { type: "feint" })),
  stock: () => move(legal(table.view, { source: "stock" })),
  pile: () => move(legal(table.view, { source: "pile" })),
};

for (const [id, control] of Object.entries(controls)) $(id).onclick = control;
$("tokens").onclick = controls.grab;
$("leave").onclick = () => send({ do: "leave" });

$("hand").onclick = ({ target }) => {
  const button = target.closest("button");
  if (button) playCard([...$("hand").children].indexOf(button));
};

$("sit").onsubmit = (event) => {
  event.preventDefault();
  sit();
};

$("games").onclick = ({ target }) => {
  if (!target.value) return;
  if (table.seat === null) sit();
  send({ do: "start", variant: target.value });
};

document.onkeydown = (event) => {
  const isTyping = event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping || event.repeat || !table?.view) return;
  if (/^[1-9]$/.test(event.key)) playCard(event.key - 1);
  if (/^[a-z]$/i.test(event.key)) {
    document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`)?.click();
  }
};

connect();
