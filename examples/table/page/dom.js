// Small helpers for drawing. Whatever came from a player goes in by `write`, so it stays text.
export const $ = (id) => document.getElementById(id);

// What an element holds may be a browser's translation, so it is not what new text is compared with.
const written = new WeakMap();

export function write(element, text) {
  if (written.get(element) !== text) element.textContent = text;
  written.set(element, text);
}

// One child for each item. Children are reused, so that focus and a half-made click survive.
export function drawEach(parent, items, html, drawOne) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  while (parent.children.length < items.length) parent.insertAdjacentHTML("beforeend", html);
  items.forEach((item, index) => drawOne(parent.children[index], item, index));
}

export const range = (length) => [...Array(length).keys()];

// Not `disabled`, which would throw the keyboard's focus away between turns.
export const offer = (button, isOn) => button.setAttribute("aria-disabled", !isOn);

// Calls `act` with the value of the button that was clicked, whatever a translator has put in it.
export function onButtons(parent, act) {
  parent.onclick = ({ target }) => {
    const button = target.closest("button");
    if (button) act(button.value);
  };
}

export const isShown = (element) => element.getClientRects().length > 0;

let fading;

export function notify(text) {
  $("notice").textContent = text;
  clearTimeout(fading);
  if (text) fading = setTimeout(notify, 6000, "");
}

export const withdrawQuestion = () => $("question").close();

export function ask(question, agreement) {
  write($("asked"), question);
  write($("agree"), agreement);
  $("question").returnValue = "no";
  $("question").showModal();
  return new Promise((resolve) => {
    $("question").onclose = () => resolve($("question").returnValue === "yes");
  });
}
