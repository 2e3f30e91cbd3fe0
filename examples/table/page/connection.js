// The socket: it says who this page is, and dials again whenever the line closes or goes silent.
import { heldKeys, hold, keepForTab, release, tableId, tabsKey } from "./keys.js";

const PROTOCOL = 3; // as in lobby.py
const DISMISSED = 4000; // the server has turned this page away, and says why
const SILENCE = 5000; // milliseconds; the server sends a heartbeat every second
const RETRY = 1000;

let socket;
let key;
let since;
let timer; // until the line is given up, or until it is tried again

// Called when a person asks for a seat. Of two tabs with one key, the one that asked last keeps it.
export function connect(page, wanted = key ?? tabsKey()) {
  key = wanted;
  since = new Date().getTime();
  hangUp();
  dial(page);
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function dial(page) {
  const held = heldKeys();
  let lastUpdate;
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => send({ do: "hello", protocol: PROTOCOL, table: tableId(), key, held, since });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    expectAMessage(page);
    if (message.type === "welcome") {
      history.replaceState(null, "", `?table=${message.table}`);
      key = message.key;
      keepForTab(key);
    }
    page[message.type](message);
    if (message.type === "update") {
      if (!lastUpdate) releaseLostSeats(page, held, message);
      if (message.name && !lastUpdate?.name) hold(key);
      if (!message.name && lastUpdate?.name) release([key]);
      lastUpdate = message;
    }
  };
  socket.onclose = ({ code, reason }) => {
    if (code !== DISMISSED) return redial(page);
    hangUp();
    page.dismissed(reason);
  };
  expectAMessage(page);
}

function releaseLostSeats(page, held, update) {
  const lost = held.filter((one) => !update.held.some((seat) => seat.key === one));
  release(lost);
  if (lost.length && !update.name) page.unseated();
}

function expectAMessage(page) {
  clearTimeout(timer);
  timer = setTimeout(redial, SILENCE, page);
}

function redial(page) {
  hangUp();
  page.lost();
  timer = setTimeout(dial, RETRY, page);
}

// A silent line takes long to close, so nothing waits for that.
function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
}
