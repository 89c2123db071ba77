import { useEffectEvent, useLayoutEffect } from "react";

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  handle: (event: WindowEventMap[Name]) => void,
): void {
  const listener = useEffectEvent(handle);
  useLayoutEffect(() => {
    const forward = (event: WindowEventMap[Name]) => listener(event);
    addEventListener(name, forward);
    return () => removeEventListener(name, forward);
  }, [name]);
}

/** Has the browser ask before the page is closed or reloaded. */
export function useUnsavedWarning(isUnsaved: boolean): void {
  useWindowEvent("beforeunload", (event) => {
    if (isUnsaved) event.preventDefault();
  });
}
