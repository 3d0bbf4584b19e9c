// The task bar's clock and buttons, and reports of what only a browser knows. A trial also works without this.
"use strict";

(() => {
  const bar = document.getElementById("study-bar");
  const data = (bar ?? document.getElementById("study-ended")).dataset;
  const thisTrial = `${data.whose}/${data.trial}`;
  const SEEN = "study-seen", CLICK = "study-click", DEPTH = "study-depth";
  const TICK = 250, SHORTEST_HIDING = 1000;

  const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const read = (storage, name) => JSON.parse(storage.getItem(name));
  function report(fields) {
    const body = new URLSearchParams({ csrfmiddlewaretoken: data.csrf, trial: data.trial, key: newKey(), ...fields });
    navigator.sendBeacon(data.report, body);
  }

  // Any visible tab of the trial keeps noting the time, so a gap is time away: in another tab or with the browser shut.
  const noteSeen = () => localStorage.setItem(SEEN, JSON.stringify({ trial: thisTrial, at: Date.now() }));
  function reportAbsence(until) {
    const seen = read(localStorage, SEEN), milliseconds = Math.round(until - seen?.at);
    if (seen?.trial === thisTrial && milliseconds >= SHORTEST_HIDING) {
      report({ kind: "hidden", key: `hidden-${seen.at}`, milliseconds });
    }
  }
  // Waiting for this page to load is not time away.
  if (!(bar && document.hidden)) reportAbsence(bar ? Date.now() - performance.now() : Date.now());
  if (!bar) return localStorage.removeItem(SEEN);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) reportAbsence(Date.now());
    noteSeen();
  });

  // The clock.
  const clock = document.getElementById("study-clock");
  let deadline = clock ? Date.now() + 1000 * clock.dataset.left : Infinity;
  function tick() {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    if (clock && deadline < Infinity) clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (!left) {
      deadline = Infinity;
      location.assign(data.home);
    }
    if (!document.hidden) noteSeen();
  }
  setInterval(tick, TICK);

  // Choices are sent one after the other, so that "I'm done" cannot overtake the last photo.
  const form = document.getElementById("study-act"), status = document.getElementById("study-status");
  let sending = Promise.resolve();
  function show({ chosen, basket }) {
    const collecting = document.getElementById("study-basket");
    if (collecting) collecting.innerHTML = basket;
    status.textContent = collecting ? `${chosen.length} collected` : `That is not it. Tries left: ${data.attempts - chosen.length}`;
    for (const button of document.querySelectorAll(".study-choose")) {
      const isChosen = chosen.includes(button.value);
      if (collecting) {
        Object.assign(button, { name: isChosen ? "drop" : "choose", textContent: isChosen ? "Collected" : "Collect" });
        button.setAttribute("aria-pressed", isChosen);
      } else if (isChosen) {
        Object.assign(button, { disabled: true, textContent: "Not this one" });
      }
    }
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, event.submitter));
    sending = sending.then(async () => {
      try {
        const options = { method: "POST", body, headers: { Accept: "application/json" }, keepalive: true };
        const answer = await (await fetch(form.action, options)).json();
        if (answer.go) location.assign(answer.go);
        else show(answer);
      } catch {
        status.textContent = "That did not get through. Please try again.";
      }
    });
  });

  // Where a link stands. The first that holds it names it; a facet goes by its own title.
  const GROUPS = {
    ".facet": "", ".cloud": "Cloud", ".grid": "Photos", ".cards": "Subcategories", ".related": "Related",
    ".crumbs": "Breadcrumbs", ".found": "Found", ".tags": "Tags", "#completions": "Suggestions",
    ".chip .menu": "Choices", ".chips": "Filters", ".empty .values": "Ways out",
  };
  const titleOf = (facet) => facet.querySelector("h2").textContent;
  function placeOf(link) {
    const selector = Object.keys(GROUPS).find((each) => link.closest(each));
    if (!selector) return {};
    const list = link.closest(selector);
    const items = [...list.querySelectorAll(selector === ".found" ? ":scope > li" : "li")];
    return { group: GROUPS[selector] || titleOf(list), position: items.indexOf(link.closest("li")) + 1 || "" };
  }
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]"), fold = target.closest(".facet summary")?.parentElement;
    if (link) sessionStorage.setItem(CLICK, JSON.stringify({ address: link.href, place: placeOf(link) }));
    else if (fold) report({ kind: fold.open ? "fold" : "unfold", label: titleOf(fold.closest(".facet")) });
  });

  // Each entry of the tab's history is stamped with its depth, which tells Back from Forward and from Reload.
  function reportArrival() {
    const before = read(sessionStorage, DEPTH) ?? 0, click = read(sessionStorage, CLICK);
    const travelled = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    const depth = history.state?.depth ?? before + (travelled ? -1 : 1);
    if (click?.address.replace(/\?$/, "") === location.href.replace(/\?$/, "") && !travelled) {
      report({ kind: "click", key: data.key, ...click.place });
    } else if (travelled || history.state?.depth !== undefined) {
      report({ kind: depth < before ? "back" : depth > before ? "forward" : "reload", key: data.key });
    }
    history.replaceState({ depth }, "");
    sessionStorage.setItem(DEPTH, depth);
    sessionStorage.removeItem(CLICK);
  }
  // A page out of the browser's memory would show the task as it once stood.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  tick();
  reportArrival();
})();
