// Comforts on top of pages that work without them.
"use strict";

const byId = (id) => document.getElementById(id);
const closeCompletions = () => byId("completions")?.replaceChildren();
const closeDropdowns = (except) => {
  for (const dropdown of document.querySelectorAll(".dropdown[open]")) {
    if (!dropdown.contains(except)) dropdown.open = false;
  }
};

// Boost a link or form only as it is used: preparing a page's hundreds of links would delay its paint.
for (const [use, selector] of [["click", "a[href]"], ["submit", "form"]]) {
  document.addEventListener(use, ({ target }) => {
    const used = target.closest(`[data-boost] ${selector}`);
    if (!used || used.closest("[hx-boost]") || used.matches("[hx-get]")) return;
    used.setAttribute("hx-boost", "true");
    htmx.process(used);
  }, true);
}

// A picture that fails to load becomes a card with its title and tags.
const markBare = (image) => image.closest(".tile, .stage, .cover")?.classList.add("bare");
document.addEventListener("error", ({ target }) => target instanceof HTMLImageElement && markBare(target), true);
for (const image of document.images) {
  if (image.complete) image.decode().catch(() => markBare(image));
}

// Facets stay folded or unfolded from click to click.
const chosenFolds = JSON.parse(sessionStorage.getItem("folds") ?? "{}");
function restoreFolds() {
  for (const facet of document.querySelectorAll("[data-facet]")) {
    facet.open = chosenFolds[`facet-${facet.dataset.facet}`] ?? facet.open;
  }
}
restoreFolds();

document.addEventListener("click", ({ target }) => {
  closeDropdowns(target);
  if (!target.closest(".search")) closeCompletions();
  const facet = target.closest("[data-facet] > summary")?.parentElement;
  if (facet) {
    chosenFolds[`facet-${facet.dataset.facet}`] = !facet.open;
    sessionStorage.setItem("folds", JSON.stringify(chosenFolds));
  }
});

// "Show more" disappears when used, so hand its focus to the first value that it revealed.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".folded[open]")) target.querySelector("a").focus({ preventScroll: true });
}, true);

function stepThroughCompletions(event) {
  const stops = [byId("search"), ...byId("completions").querySelectorAll("a")];
  const step = event.key === "ArrowDown" ? 1 : -1;
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const inSearch = byId("search")?.form.contains(target);
  if (key === "Escape") {
    target.closest(".dropdown")?.querySelector("summary").focus();
    if (inSearch) byId("search").focus();
    closeDropdowns(null);
    closeCompletions();
  } else if (inSearch && (key === "ArrowDown" || key === "ArrowUp")) {
    stepThroughCompletions(event);
  } else if (target.matches("input, textarea, select")) {
    // The key is the field's own.
  } else if (key === "/" && byId("search")) {
    byId("search").focus();
    event.preventDefault();
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    document.querySelector(`[data-key=${key}]`)?.click();
  }
});

let wasFullScreen = false;
document.addEventListener("htmx:beforeSwap", () => {
  wasFullScreen = Boolean(byId("full-screen")?.matches(":popover-open"));
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== document.body) return;
  // Pictures that the browser already holds would be drawn in the same frame as the facets, and delay them.
  document.body.classList.add("facets-first");
  requestAnimationFrame(() => setTimeout(() => document.body.classList.remove("facets-first")));
  restoreFolds();
  byId("content").focus({ preventScroll: true });
  if (wasFullScreen) byId("full-screen")?.showPopover();
});
document.addEventListener("htmx:beforeHistorySave", () => {
  closeDropdowns(null);
  closeCompletions();
});

// htmx shows nothing of a failed request, so let the browser go there and show the page that explains it.
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig?.boosted) location.assign(detail.pathInfo.finalRequestPath);
  });
}
