// A group's pages: select all, show PINs, reread a list when its columns change, and print.

/** @param {HTMLFormElement} form */
function followTicks(form) {
  const ticks = [...form.querySelectorAll("input[name=member]")];
  const all = form.querySelector("[data-selects-all]");
  const pins = form.querySelector("[data-shows-pins]");
  if (!all) return;
  const show = () => {
    const count = ticks.filter((tick) => tick.checked).length;
    all.checked = count === ticks.length;
    all.indeterminate = count > 0 && !all.checked;
    form.classList.toggle("has-ticks", count > 0);
    form.classList.toggle("shows-pins", pins.checked);
    for (const button of form.querySelectorAll(".for-ticked button")) button.disabled = !count;
  };
  all.addEventListener("change", () => {
    for (const tick of ticks) tick.checked = all.checked;
  });
  form.addEventListener("change", show);
  addEventListener("pageshow", show); // going back restores the ticks
  show();
}

document.querySelectorAll("[data-selects]").forEach(followTicks);

for (const part of document.querySelectorAll("[data-rereads]")) {
  part.addEventListener("change", (event) => {
    if (event.target.type !== "number") part.querySelector("button").click();
  });
}

document.querySelector("[data-prints]")?.addEventListener("click", () => print());
