// Shows only the fields that the chosen kind of rule uses.
const form = document.getElementById("rule");

function showFields() {
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(form.elements.kind.value);
  }
}

form.addEventListener("change", showFields);
showFields();
