// This runs as the onload of a replay's still picture, so several replays can share a page.
const root = this.closest("[data-film]");
const start = () => {
  const { screens, pieces, parts, frames, deals } = JSON.parse(root.dataset.film);
  const find = (selector) => root.querySelector(selector);
  const [slider, output, speed, play] = ["input", "output", "select", "[name=play]"].map(find);
  const stage = document.createElement("div");
  const at = () => Number(slider.value);
  let screen, timer;

  const show = (frame) => {
    slider.value = frame;
    const [caption, , ...used] = frames[at()];
    for (const place of stage.querySelectorAll("[data-part]")) {
      place.innerHTML = (parts[used[place.dataset.part]] ?? []).map((n) => pieces[n]).join("");
    }
    output.textContent = `${at()}/${slider.max} ${caption}`;
  };

  // On a phone, take the widest screen on which names, drawn at 14 px, stay 11 px high.
  const fit = () => {
    const room = root.clientWidth;
    const best = screens.find(([wide]) => room >= 600 || room / wide >= 11 / 14) ?? screens.at(-1);
    if (best === screen) return;
    stage.innerHTML = (screen = best)[1];
    show(at());
  };

  const stop = () => {
    timer = clearInterval(timer);
    if (play) play.textContent = "Play";
  };
  const run = () => {
    if (at() === frames.length - 1) show(0);
    let [time, last] = [frames[at()][1], performance.now()];
    play.textContent = "Pause";
    timer = setInterval(() => {
      const now = performance.now();
      [time, last] = [time + ((now - last) / 1000) * speed.value, now];
      let frame = at();
      while (frames[frame + 1]?.[1] <= time) frame += 1;
      if (frame !== at()) show(frame);
      if (frame === frames.length - 1 || !root.isConnected) stop();
    }, 20);
  };

  const goesTo = {
    back: () => at() - 1,
    next: () => at() + 1,
    earlier: () => deals.findLast((deal) => deal < at()) ?? 0,
    later: () => deals.find((deal) => deal > at()) ?? frames.length - 1,
  };
  const jump = (frame) => (stop(), show(frame));
  for (const name in goesTo) find(`[name=${name}]`).onclick = () => jump(goesTo[name]());
  slider.oninput = () => jump(at());
  // JupyterLab would take the arrow keys for its own.
  slider.onkeydown = (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation();
  };
  if (play) play.onclick = () => (timer ? stop() : run());

  output.parentNode.style.display = "";
  find("p").remove();
  find("details").open = false;
  this.replaceWith(stage);
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);
};
// The picture may load before the controls that follow it have arrived.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
