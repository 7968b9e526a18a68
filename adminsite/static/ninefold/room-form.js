// Shows only those of a room's settings that apply to its mode, and to who plays in it.
addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("room_form");
  if (!form?.elements.mode) return;

  function update() {
    const players = form.elements.group?.value ? "members" : "guests";
    for (const input of form.querySelectorAll("[data-modes], [data-for]")) {
      const fitsMode = input.dataset.modes?.split(" ").includes(form.elements.mode.value) ?? true;
      const fitsPlayers = (input.dataset.for ?? players) === players;
      const isSettled = input === form.elements.teams && form.elements.teams_by.value === "kept";
      const row = input.closest(".form-row");
      row.hidden = (!fitsMode || !fitsPlayers || isSettled) && !row.matches(".errors");
    }
    for (const part of form.querySelectorAll("fieldset")) {
      part.hidden = !part.querySelector(".form-row:not([hidden])");
    }
  }

  form.addEventListener("change", update);
  update();
});
