// Refuses a file that is too large before it is sent. The server checks again.
const file = document.querySelector("input[type=file][data-most-bytes]");
file.addEventListener("change", () => {
  const tooLarge = file.files[0]?.size > Number(file.dataset.mostBytes);
  file.setCustomValidity(tooLarge ? file.dataset.refusal : "");
  file.reportValidity();
});
