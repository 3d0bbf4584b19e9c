// Comforts for the curator's pages, all of which also work without them.
"use strict";

const ROW_TICKS = 'input[type="checkbox"]:not([data-tick-all], [name="everything"])';
const TYPING_PAUSE = 120;
let inUse = false;
let completing;

function reflectTicks(form) {
  const ticks = [...form.querySelectorAll(ROW_TICKS)];
  const ticked = ticks.filter((tick) => tick.checked).length;
  const typed = form.querySelector('input[name="tag"]:not([type])')?.value;
  const any = ticked || typed || form.elements.everything?.checked;
  form.querySelectorAll("[data-needs-ticks]").forEach((button) => (button.disabled = !any));
  const all = form.querySelector("[data-tick-all]");
  if (!all) return;
  all.checked = ticked === ticks.length;
  all.indeterminate = ticked > 0 && !all.checked;
  form.querySelector("[data-ticked]").textContent = ticked ? `${ticked} ticked` : "All on this page";
}

async function offerTags(input) {
  const address = document.getElementById("bench").dataset.completions;
  const reply = await fetch(`${address}?q=${encodeURIComponent(input.value)}`);
  if (!reply.ok) return;
  const options = (await reply.json()).tags.map((tag) => new Option(`${tag.photos.toLocaleString()} photos`, tag.name));
  input.list.querySelectorAll(".offered").forEach((option) => option.remove());
  options.forEach((option) => option.classList.add("offered"));
  input.list.append(...options);
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest(".bench")) return;
  inUse = true;
  if (target.matches("[data-tick-all]")) {
    target.form.querySelectorAll(ROW_TICKS).forEach((tick) => (tick.checked = target.checked));
  }
  if (target.form) reflectTicks(target.form);
  if (target.matches('[list="tag-completions"], [data-completes]')) {
    clearTimeout(completing);
    completing = setTimeout(offerTags, TYPING_PAUSE, target);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches('[data-reloads], [data-submit-on-change] :is(select, [type="checkbox"])')) target.form.submit();
});

// A form comes back to the page that it was sent from, which should not jump to its top.
document.addEventListener("submit", ({ target }) => {
  if (target.method === "post" && target.elements.next && !target.matches("[data-to-top]")) sessionStorage.place = `${scrollY} ${location.href}`;
  if (target.matches("[data-uploads]")) target.querySelector("button").after(" ", document.createElement("progress"));
});

// A picture that fails would cover its title with the browser's broken icon.
document.addEventListener("error", ({ target }) => target.matches?.(".bench img") && target.remove(), true);

// The header's sign says when the site has caught up. A page that nobody has begun to fill in then renews itself.
document.addEventListener("caught-up", () => {
  if (inUse || !document.querySelector("[data-live]") || document.querySelector(".bench :is(input:focus, [open])")) return;
  htmx.ajax("GET", location.href, { target: "#bench", select: "#bench", swap: "outerHTML" });
});

function prepare() {
  document.querySelectorAll(".bench form").forEach(reflectTicks);
  document.querySelectorAll(".bench img").forEach((image) => image.complete && !image.naturalWidth && image.remove());
}

document.addEventListener("htmx:afterSwap", prepare);
addEventListener("pageshow", prepare);
prepare();

document.querySelector(".site-tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
const [height, page] = (sessionStorage.place ?? "").split(" ");
if (page === location.href) scrollTo(0, height);
delete sessionStorage.place;

for (const message of document.querySelectorAll(".site-messages > div")) {
  const close = Object.assign(document.createElement("button"), { className: "action plain", textContent: "✕", ariaLabel: "Close" });
  close.addEventListener("click", () => message.remove());
  message.append(close);
}
