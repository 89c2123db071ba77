import { useWindowEvent } from "./useWindowEvent";

/** Hands over the files that are dropped on the page while `isShown`. */
export function useDroppedFiles(isShown: boolean, onDrop: (files: File[]) => void): void {
  // Left to itself, the browser would show a dropped file in place of the page.
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    if (isShown) onDrop(files);
  });
}
