import { ask } from "./api.js";

document.querySelector("tbody").addEventListener("click", async ({ target }) => {
  const { person } = target.dataset;
  if (!person || !confirm("The old link stops working at once. Replace it?")) return;
  try {
    const { link } = await (await ask("/api/links", { person })).json();
    const field = Object.assign(document.createElement("input"), { value: link, readOnly: true });
    field.ariaLabel = "The new link, which is shown only now";
    target.replaceWith(field);
    field.select();
  } catch (error) {
    alert(error.message);
  }
});
