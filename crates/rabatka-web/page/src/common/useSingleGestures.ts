import { useEffect } from "react";

const CONTROLS =
  "button:not([data-repeats]), select, label, summary, [type=radio], [type=checkbox]";

/**
 * A press acts once. It often puts another control under the pointer, such as the next question's
 * answer, which the second half of a double click or a held key would then press unseen.
 */
export function useSingleGestures(): void {
  useEffect(() => {
    function swallow(event: MouseEvent | KeyboardEvent): void {
      const isRepeat =
        event instanceof KeyboardEvent
          ? event.repeat && [" ", "Enter"].includes(event.key)
          : event.detail > 1;
      if (!isRepeat || !(event.target instanceof Element && event.target.closest(CONTROLS))) return;
      event.preventDefault();
      event.stopPropagation();
    }
    const listening = new AbortController();
    for (const name of ["mousedown", "click", "keydown"] as const)
      addEventListener(name, swallow, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
