// Shows a schedule's next runs while its form is being filled in.
addEventListener("DOMContentLoaded", () => {
  const preview = document.querySelector("[data-preview]");
  const form = preview?.closest("form");
  if (!form?.elements.repeat) return;
  let latest = 0;

  async function update() {
    form.querySelector(".field-weekdays").hidden = form.elements.repeat.value !== "weekly";
    const query = new URLSearchParams(new FormData(form));
    query.delete("csrfmiddlewaretoken");
    const asked = ++latest;
    const runs = await (await fetch(`${preview.dataset.preview}?${query}`)).text();
    if (asked === latest) preview.innerHTML = runs;
  }

  form.addEventListener("change", update);
  update();
});
