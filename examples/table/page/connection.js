// The socket, and the keys that find this browser's seats again.
const DISMISSED = 4000; // the server has turned this page away, and says why
const MOST_HELD = 16; // a hello has to fit in one message

let socket;
let key;
let since;
let retry;

const tableId = () => new URLSearchParams(location.search).get("table");

// A browser may forbid storage. The seat is then kept until the page is reloaded.
function stored(storage, value) {
  try {
    if (value) window[storage].setItem(`pens ${tableId()}`, value);
    return window[storage].getItem(`pens ${tableId()}`);
  } catch {
    return null;
  }
}

// Each tab has its own key, so two tabs can be two players. The browser lists all that sat down.
const held = () => stored("localStorage")?.split(" ") ?? [];

export function rememberSeat() {
  const keys = [...held().filter((other) => other !== key), key];
  stored("localStorage", keys.slice(-MOST_HELD).join(" "));
}

// Called when a person asks for a seat. Of two tabs with one key, the one that asked last keeps it.
export function connect(page, wanted = key ?? stored("sessionStorage")) {
  key = wanted;
  since = new Date().getTime();
  clearTimeout(retry);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  dial(page);
}

function dial(page) {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => send({ do: "hello", table: tableId(), key, held: held(), since });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "welcome") {
      history.replaceState(null, "", `?table=${message.table}`);
      if (message.key !== key && held().includes(key)) page.unseated();
      key = message.key;
      stored("sessionStorage", key);
    }
    page[message.type](message);
  };
  socket.onclose = ({ code, reason }) => {
    if (code === DISMISSED) return page.dismissed(reason);
    page.lost();
    retry = setTimeout(dial, 1000, page);
  };
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
