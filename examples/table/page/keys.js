// The keys that find this browser's seats again. Each tab has its own, so two tabs can be two
// players, and the browser lists all that have sat down.
const MOST_HELD = 16; // a hello has to fit in one message

export const tableId = () => new URLSearchParams(location.search).get("table");

// A browser may forbid storage. The seat is then kept until the page is reloaded.
function stored(storage, value) {
  try {
    if (value !== undefined) window[storage].setItem(`pens ${tableId()}`, value);
    return window[storage].getItem(`pens ${tableId()}`);
  } catch {
    return null;
  }
}

export const tabsKey = () => stored("sessionStorage");
export const keepForTab = (key) => stored("sessionStorage", key);

export const heldKeys = () => stored("localStorage")?.match(/\S+/g) ?? [];
const keepHeld = (keys) => stored("localStorage", keys.slice(-MOST_HELD).join(" "));
export const hold = (key) => keepHeld([...heldKeys().filter((other) => other !== key), key]);
export const release = (keys) => keepHeld(heldKeys().filter((key) => !keys.includes(key)));
