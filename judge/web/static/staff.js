import { askJson, askText } from "./api.js";

const on = (selector, name, action) => {
  for (const one of document.querySelectorAll(selector)) {
    one.addEventListener(name, (event) => action(one, event).catch((error) => alert(error.message)));
  }
};

on("[data-link-of]", "click", async (button) => {
  const { linkOf: person, name } = button.dataset;
  if (button.disabled || !confirm(`Make a new link for ${name}? Any old one stops working at once.`)) return;
  button.disabled = true; // A second request would end the link that the first one shows.
  const { link } = await askJson("/api/links", { person }).finally(() => (button.disabled = false));
  const field = Object.assign(document.createElement("input"), { value: link, readOnly: true });
  field.ariaLabel = `The new link of ${name}, which is shown only now`;
  button.replaceWith(field);
  field.select();
});

on("form.adjust", "submit", async (form, event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  if (fields.change === "extension") fields.value = new Date(fields.value).toISOString();
  await askJson("/api/adjustments", fields);
  location.reload();
});

on("[data-undo]", "click", async (button) => {
  await askJson(`/api/adjustments/${button.dataset.undo}/undo`, {});
  location.reload();
});

on("[data-attempt]", "toggle", async (details) => {
  if (details.open) details.lastElementChild.innerHTML = await askText(`/staff/attempts/${details.dataset.attempt}`);
});
