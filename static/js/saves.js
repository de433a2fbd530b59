// Saves an article without leaving the page. If that fails, the form is sent as usual to show why.
"use strict";

document.getElementById("saving").addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (button.dataset.failed) return;
  event.preventDefault();
  const body = new FormData(form, button);
  body.delete("next");
  const request = { method: "POST", body, redirect: "manual", keepalive: true };
  const response = await fetch(form.action, request).catch(() => null);
  if (response?.status === 204) {
    button.name = body.has("save") ? "unsave" : "save";
  } else {
    button.dataset.failed = "yes";
    form.requestSubmit(button);
  }
});
