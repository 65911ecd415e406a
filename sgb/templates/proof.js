const dialog = document.querySelector("dialog");
const fields = dialog.querySelector("form").elements;
let address;

function offer() {
  const action = fields.action.value;
  const extra = {role: {role: fields.role.value}, replace: {by: fields.by.value}}[action];
  // Every JSON string is a YAML string.
  const pairs = Object.entries({action, ...extra}).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  dialog.querySelector("code").textContent = `${address}, ${pairs.join(", ")}}`;
  dialog.querySelector(".copy").textContent = "Copy";
  for (const row of dialog.querySelectorAll("[data-for]")) row.hidden = row.dataset.for !== action;
}

dialog.addEventListener("input", offer);
document.addEventListener("click", async ({target}) => {
  if (target.matches(".line")) {
    address = target.dataset.address;
    document.getElementById("chosen").textContent = target.title;
    fields.action.value = target.matches(".dropped") ? "keep" : "split";
    fields.by.value = JSON.parse(address.match(/text: ("(?:[^"\\]|\\.)*")/)[1]);
    offer();
    dialog.showModal();
  } else if (target.matches(".copy")) {
    const code = target.previousElementSibling;
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    target.textContent = "Copied";
  }
});
