// Buttons that need a script are hidden until it runs.
"use strict";

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => print());
  button.hidden = false;
}

for (const field of document.querySelectorAll("input[readonly]")) {
  field.addEventListener("focus", () => field.select());
}

// A page served over plain HTTP has no clipboard, and its reader copies the selected field.
for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.parentElement.querySelector("input").value);
    button.textContent = button.dataset.copy;
  });
  button.hidden = false;
}

// A report's Print button loads the whole list, at an address that ends in #print.
async function printWhenAsked() {
  if (location.hash !== "#print") return;
  history.replaceState(null, "", location.pathname + location.search);
  await document.fonts.ready;
  while (document.querySelector("figure.chart:not(.drawn) .plot:not(.failed)")) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
  print();
}
addEventListener("hashchange", printWhenAsked);
printWhenAsked();
