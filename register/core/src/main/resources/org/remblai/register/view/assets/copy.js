import { say } from "./remblai.js";

// The clipboard is offered only over HTTPS or on localhost; elsewhere the text is left selected.
for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = document.querySelector(button.dataset.copy);
    getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent);
      say("copied");
    } catch {
      say("selected; copy it with your keyboard");
    }
  });
}
