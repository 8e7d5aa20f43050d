/** The ways in which a photo arrives: picked, taken, dropped or pasted. */

import { element } from "./dom";

export function onPick(id: string, take: (file: File) => void): void {
  const input = element(id);
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) take(file);
  };
  for (const button of document.querySelectorAll<HTMLElement>(`[data-picks="${id}"]`))
    button.onclick = () => input.click();
}

export function onPhoto(take: (file: File) => void): void {
  const first = (transfer: DataTransfer | null) => transfer?.files[0] && take(transfer.files[0]);
  onPick("photo", take);
  onPick("camera", take);
  document.onpaste = (event) => first(event.clipboardData);
  document.ondragover = document.ondragleave = (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
  };
  document.ondrop = (event) => {
    document.ondragleave?.(event);
    first(event.dataTransfer);
  };
}
