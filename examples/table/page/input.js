// What the mouse, a finger and the keyboard mean, whatever the layout of the keys.
import { $, isShown } from "./dom.js";

const DOUBLE_CLICK = { milliseconds: 500, pixels: 24 };

// By the second click of two, another card or the tokens may lie under the pointer.
// Touch screens do not count clicks, so the page does.
export function ignoreDoubleClicks() {
  let last = { time: -Infinity };
  const judge = (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || event.target.closest("input, [aria-disabled='true']")) return;
    const click = { time: Date.now(), x: event.clientX, y: event.clientY };
    const isSoon = Math.abs(click.time - last.time) < DOUBLE_CLICK.milliseconds;
    if (isSoon && Math.hypot(click.x - last.x, click.y - last.y) < DOUBLE_CLICK.pixels) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = click;
    }
  };
  document.addEventListener("click", judge, { capture: true });
}

// A digit goes by its place, since AZERTY has other signs there. A Latin letter goes by what it
// types, so that Dvorak agrees with the labels, and any other letter by its place.
function shortcut({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^(?:Digit|Numpad|Key)(\w)$/.exec(code)?.[1];
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would click again
    const isForSomethingElse = event.ctrlKey || event.metaKey || event.altKey || $("question").open;
    if (event.repeat || isForSomethingElse) return;
    const button = document.querySelector(`[aria-keyshortcuts="${shortcut(event)}"]`);
    if (!button || !isShown(button) || ($("help").open && button !== $("show-help"))) return;
    event.preventDefault();
    button.click();
  });
}

// Draw, and if that takes away the element with the focus, give the focus to the next best.
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const wasOnACard = focused.parentElement === $("hand");
  draw();
  if (isShown(focused)) return;
  const places = ["hand", "status", "winners", "people-heading", "reason"].map($);
  const card = wasOnACard ? $("hand").lastElementChild : null;
  [card, ...places].find((element) => element && isShown(element))?.focus();
}
