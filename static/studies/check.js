// Before a study opens: do its pictures load in a real browser? The server never fetches remote ones, so it cannot know.
"use strict";

(async () => {
  const form = document.getElementById("study-open");
  if (!form) return;
  const button = form.querySelector("button"), status = form.querySelector("[role=status]");
  const COPY_SIZE = 640, PATIENCE = 30_000;
  const loads = (image) => Promise.race([
    image.decode().then(() => true, () => false),
    new Promise((resolve) => setTimeout(resolve, PATIENCE, false)),
  ]);

  // A remote picture's address would give it away, so hand the site a copy, where the picture's host allows that.
  async function copy(task) {
    const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: task.querySelector("img").src });
    if (!(await loads(image))) return false;
    const scale = Math.min(1, COPY_SIZE / Math.max(image.width, image.height));
    const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const body = new FormData(form);
    body.set("task", task.dataset.task);
    body.set("picture", await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 }), "copy.jpg");
    return (await fetch(form.dataset.copies, { method: "POST", body })).status === 204;
  }

  async function check(task) {
    const images = [...task.querySelectorAll("img")], note = task.querySelector("small");
    const failures = (await Promise.all(images.map(loads))).filter((loaded) => !loaded).length;
    task.classList.toggle("failed", failures > 0);
    if (failures) note.textContent = `${failures} of ${images.length} did not load`;
    else if ("copy" in task.dataset && !(await copy(task).catch(() => false))) {
      note.textContent = "Its host allows no copy, so a browser’s developer tools can show its address.";
    }
    return failures ? null : images.map((image) => image.getAttribute("src"));
  }

  status.textContent = "Checking the pictures…";
  const checked = await Promise.all([...document.querySelectorAll(".study-checks li")].map(check));
  const isBlocked = "blocked" in button.dataset, hasFailed = checked.includes(null);
  form.elements.loaded.value = checked.flat().join("\n");
  button.disabled = isBlocked || hasFailed;
  if (hasFailed) status.textContent = "Some pictures do not load. Change those tasks, or hide those photos.";
  else status.textContent = isBlocked ? "First see to what step 1 names." : "All pictures load.";
})();
