// The page's half of the widget. It draws the kernel's frames, and sends it the time and the moves.
const TICK = 50; // milliseconds; a steady beat, so that its timing can tell nothing
const LONGEST_TICK = 1; // seconds; a computer that slept has not been playing
const WARNING = 10; // seconds before a bot stands in

const button = (name, key, text = "", title = "") =>
  `<button data-name="${name}" aria-keyshortcuts="${key}" title="${title}">
    <span></span><kbd aria-hidden="true">${key}</kbd> ${text}</button>`;
const cards = Array.from({ length: 9 }, (_, at) => button(`card ${at}`, at + 1));
const PAGE = `<div class="pens-table"><div class="pens-picture"></div><svg class="pens-arms"></svg></div>
  <div class="pens-side">
    <div class="pens-prompt" role="status"></div>
    <div class="pens-notice"><span class="pens-refusal" role="alert"></span>
      <span class="pens-countdown"></span></div>
    <div class="pens-hand">${button("stock", "S", "stock")}${button("pile", "P", "pile")}
      ${cards.join("")}</div>
    <div class="pens-moves">${button("feint", "F", "Feint", "Reach, but do not touch")}
      ${button("grab", "G", "Grab", "Reach and touch")}
      ${button("sneak", "N", "Sneak", "Touch slowly, with no reach")}
      <button class="pens-pause"></button></div>
    <div class="pens-log" role="log"></div><div class="pens-faults" role="alert"></div>
  </div>`;

// A Latin letter goes by what it types. A digit or any other letter goes by its place.
const shortcut = ({ key, code }) =>
  /^[a-z]$/i.test(key) ? key.toUpperCase() : /^(?:Digit|Numpad|Key)(\w)$/.exec(code)?.[1];

// Writing the same text again would make a screen reader repeat it.
const write = (element, text) => element.textContent === text || (element.textContent = text);

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "pens-game mathjax_ignore tex2jax_ignore";
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab's
  root.innerHTML = PAGE;
  const $ = (name) => root.querySelector(`.pens-${name}`);
  const hasFocus = () => root.matches(":focus-within") && document.hasFocus();
  const isWaiting = () => frame.is_paused || frame.is_covered;
  let frame, now, sentAt;

  function send(message = {}) {
    const time = performance.now() / 1000;
    const isRunning = !frame.is_paused && !frame.is_over && sentAt !== undefined;
    const seconds = isRunning ? Math.min(time - sentAt, LONGEST_TICK) : 0;
    [sentAt, now] = [time, now + seconds];
    model.send({ ...message, seconds });
  }

  function tick() {
    if (frame.is_paused || frame.is_over || !hasFocus()) return void (sentAt = undefined);
    send();
    countDown();
  }

  function countDown() {
    const left = (time) => Math.max(1, Math.ceil(time - now));
    const isIdling = frame.cover_at !== null && left(frame.cover_at) <= WARNING;
    const warning = isIdling ? `A bot plays for you in ${left(frame.cover_at)} s` : "";
    write($("countdown"), frame.deal_at === null ? warning : `Next deal in ${left(frame.deal_at)} s`);
  }

  function draw() {
    frame = model.get("_frame");
    now = frame.now;
    $("picture").innerHTML = frame.picture;
    $("arms").setAttribute("viewBox", $("picture").firstChild.getAttribute("viewBox"));
    root.classList.toggle("pens-waiting", isWaiting() && !frame.is_over);
    root.classList.toggle("pens-has-set", frame.has_set);
    for (const element of root.querySelectorAll("[data-name]")) drawButton(element);
    write($("pause"), !isWaiting() ? "Pause" : frame.round ? "Carry on" : "Start");
    $("pause").setAttribute("aria-disabled", frame.is_over);
    const isNew = frame.is_paused && !frame.round;
    write($("prompt"), isNew ? "Click to start. Space pauses." : frame.prompt);
    write($("refusal"), frame.refusal);
    write($("faults"), frame.faults.join("\n"));
    write($("log"), frame.log.join("\n"));
    $("log").scrollTop = $("log").scrollHeight;
    countDown();
  }

  function drawButton(element) {
    const { face = "", label, is_chosen, move } = frame.buttons[element.dataset.name] ?? {};
    const isGone = move === undefined;
    if (isGone && element.matches(":focus")) root.focus({ preventScroll: true }); // or it pauses
    element.hidden = isGone;
    element.firstElementChild.innerHTML = face;
    element.setAttribute("aria-disabled", !move || frame.is_paused);
    if (label) Object.assign(element, { ariaLabel: label, ariaPressed: is_chosen });
  }

  function choose(name) {
    const move = frame.buttons[name]?.move;
    if (move && !frame.is_paused) send({ wish: name, move, round: frame.round });
  }

  function toggle() {
    if (!frame.is_over) send({ wish: isWaiting() ? "play" : "pause" });
  }

  // The picture is replaced so often that a click on it might never be completed.
  $("table").addEventListener("mousedown", (event) => {
    event.preventDefault();
    root.focus({ preventScroll: true });
    if (event.button || event.detail > 1) return; // or a double click to start could grab
    if (isWaiting()) toggle();
    else choose(event.target.dataset.spot);
  });
  $("side").addEventListener("click", ({ target }) => {
    if (target === $("pause") || (frame.is_paused && !$("faults").contains(target))) toggle();
    else choose(target.dataset.name);
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    if (event.key === "Enter" && !event.repeat) return; // it presses the button with the focus
    event.preventDefault();
    if (event.repeat) return;
    if (event.key === " ") toggle();
    else if (event.key === "Escape") send({ wish: "pause" });
    else choose(root.querySelector(`[aria-keyshortcuts="${shortcut(event)}"]`)?.dataset.name);
  });
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (!root.contains(relatedTarget)) send({ wish: "pause" });
  });
  $("arms").addEventListener("animationend", ({ target }) => target.remove());

  function update() {
    draw();
    $("arms").insertAdjacentHTML("beforeend", frame.arms);
  }

  draw();
  if (!frame.is_paused) send({ wish: "pause" }); // the page was reloaded in mid-game
  model.on("change:_frame", update);
  const beat = setInterval(tick, TICK);
  return () => {
    clearInterval(beat);
    model.off("change:_frame", update);
  };
}

export default { render };
