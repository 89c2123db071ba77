import { type FocusEvent, useEffect, useRef } from "react";

/** A listener for the focus. When the control that has it goes away, the focus passes to its card. */
export function useKeptFocus(): (event: FocusEvent) => void {
  const last = useRef<[control: Element, card: HTMLElement | null]>(undefined);
  useEffect(() => {
    const [control, card] = last.current ?? [];
    if (!card || control?.isConnected || document.activeElement !== document.body) return;
    card.tabIndex = -1;
    card.focus({ preventScroll: true });
  });
  return ({ target }) => {
    last.current = [target, target.closest(".card")];
  };
}
